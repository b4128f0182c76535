import { director, game, Mat4 } from '@copra/core';
import type { EffectProgram as EffectSource } from '@copra/core/internal';
import { lengthOfType } from '../../effects/effect-inputs';
import type { GlState } from '../gl/gl-state';
import { createProgram } from '../gl/program';
import type { ViewMatrices } from '../gl/view-matrices';
import { Attribute } from './sprite-shader';

const INPUTS = `layout(location=${Attribute.Position}) in vec2 cc_inPosition;
layout(location=${Attribute.Depth}) in float cc_inDepth;
layout(location=${Attribute.Uv}) in vec2 cc_inUv;
layout(location=${Attribute.Color}) in vec4 cc_inColor;
layout(location=${Attribute.Style}) in vec4 cc_inStyle;
`;

/** Cocos's attributes, in terms of the vertex store's. */
const ATTRIBUTES: Record<string, string | undefined> = {
  a_position: 'vec4(cc_inPosition, cc_inDepth, 1)',
  a_texCoord: 'vec4(cc_inUv, 0, 0)',
  a_color: 'vec4(cc_inColor.rgb, cc_inColor.a * cc_inStyle.z)',
  a_normal: 'vec4(0, 0, 1, 0)',
};

const matrix = /* @__PURE__ */ new Mat4();
const numbers = /* @__PURE__ */ new Float32Array(16);

interface Uniform {
  readonly name: string;
  readonly location: WebGLUniformLocation;
  /** For one of the effect's own, what sends its numbers. */
  readonly send: ((values: Float32Array) => void) | undefined;
}

function senderOf(
  gl: WebGL2RenderingContext,
  at: WebGLUniformLocation,
  type = '',
): Uniform['send'] {
  const size = (/[234]$/.exec(type)?.[0] ?? '1') as '2';
  if (type.startsWith('mat')) return (values) => gl[`uniformMatrix${size}fv`](at, false, values);
  if (/^(float|vec|bool|bvec)/.test(type)) return gl[`uniform${size}fv`].bind(gl, at);
  if (type.startsWith('i')) return (values) => gl[`uniform${size}iv`](at, Int32Array.from(values));
  return undefined;
}

/** A project's effect, compiled for the 2D pass. Its vertices are in world space already. */
export class EffectProgram {
  readonly handle: WebGLProgram;
  /** The effect's own samplers, which take the units from 1 on. `cc_spriteTexture` takes unit 0. */
  readonly samplers: string[] = [];
  /** How many numbers each of the effect's own uniforms holds. */
  readonly lengths = new Map<string, number>();
  private readonly uniforms: Uniform[] = [];

  /** @throws With the compiler's message. */
  constructor(
    private readonly gpu: GlState,
    source: EffectSource,
    defines: string,
  ) {
    const { gl } = gpu;
    const vertex = source.vertex.replace(
      /\bin\s+(\w+)\s+(a_\w+)\s*;/g,
      (_, type: string, name: string) => `\n#define ${name} ${type}(${ATTRIBUTES[name] ?? 0})\n`,
    );
    const handle = (this.handle = createProgram(
      gl,
      defines + INPUTS + vertex,
      defines + source.fragment,
    ));
    const count = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number;
    for (let i = 0; i < count; i++) {
      const active = gl.getActiveUniform(handle, i) as WebGLActiveInfo;
      const name = active.name.replace('[0]', '');
      const location = gl.getUniformLocation(handle, name) as WebGLUniformLocation;
      const type = source.uniforms[name] as string | undefined;
      if (type?.startsWith('sampler')) {
        if (type !== 'sampler2D') throw new Error(`2D nodes cannot use the ${type} ${name}.`);
        this.samplers.push(name);
      } else if (type) this.lengths.set(name, active.size * lengthOfType(type));
      this.uniforms.push({ name, location, send: senderOf(gl, location, type) });
    }
  }

  use(values: Record<string, Float32Array>, matrices: ViewMatrices): void {
    const { gpu, uniforms } = this;
    gpu.useProgram(this.handle);
    for (let i = 0; i < uniforms.length; i++) {
      const { name, location, send } = uniforms[i];
      if (send) send(values[name]);
      else if (name.startsWith('cc_')) this.sendEngineUniform(name, location, matrices);
      else if (this.samplers.includes(name))
        gpu.gl.uniform1i(location, this.samplers.indexOf(name) + 1);
    }
  }

  private sendEngineUniform(name: string, at: WebGLUniformLocation, matrices: ViewMatrices): void {
    const { gl } = this.gpu;
    const { viewProjection, view, projection, lens } = matrices;
    const { position, width, height } = lens;
    if (name === 'cc_matViewProj') gl.uniformMatrix4fv(at, false, viewProjection);
    else if (name.startsWith('cc_mat')) {
      let value: Readonly<Mat4> = name === 'cc_matProj' ? projection : Mat4.IDENTITY;
      if (name.startsWith('cc_matView'))
        value = name === 'cc_matView' ? view : Mat4.invert(matrix, view);
      gl.uniformMatrix4fv(at, false, Mat4.toArray(numbers, value));
    } else if (name === 'cc_time') {
      gl.uniform4f(at, game.totalTime / 1000, game.deltaTime, director.getTotalFrames(), 0);
    } else if (name === 'cc_screenSize') gl.uniform4f(at, width, height, 1 / width, 1 / height);
    else if (name === 'cc_cameraPos') gl.uniform4f(at, position.x, position.y, position.z, 1);
  }
}
