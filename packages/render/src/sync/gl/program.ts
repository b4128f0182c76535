const HEADER = '#version 300 es\n';

/**
 * Compiles and links two GLSL ES 3 shaders that have no `#version` line.
 *
 * @throws With the compiler's message.
 */
export function createProgram(
  gl: WebGL2RenderingContext,
  vertex: string,
  fragment: string,
): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, index) => {
    const shader = gl.createShader(
      index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER,
    ) as WebGLShader;
    gl.shaderSource(shader, HEADER + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const failed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const logs = failed ? shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') : '';
  for (const shader of shaders) gl.deleteShader(shader);
  if (!failed) return program;
  const cause = logs || gl.getProgramInfoLog(program);
  gl.deleteProgram(program);
  throw new Error(cause?.replaceAll('\0', '').trim());
}
