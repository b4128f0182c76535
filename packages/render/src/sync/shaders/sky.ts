import { OUTPUT, SKY } from './common';

/** Writes one face of a cube in linear light. With an empty `cell`, the picture is a panorama. */
export const FACE_FRAGMENT = `
uniform sampler2D picture;
uniform int face;
uniform vec4 cell;
uniform bool isRGBE;
in vec2 v_clip;
void main() {
  float s = v_clip.x, t = v_clip.y;
  vec3 d = normalize(vec3[6](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1))[face]);
  vec2 at = vec2(0.5 + atan(d.x, d.z) / 6.2831853, acos(d.y) / 3.1415927);
  if (cell.z != 0.0) at = cell.xy + v_clip * 0.5 * cell.zw;
  vec4 texel = textureLod(picture, at, 0.0);
  gl_FragColor = vec4(isRGBE ? min(texel.rgb * pow(1.1, texel.a * 255.0 - 128.0), 6e4) : texel.rgb * texel.rgb, 1.0);
}
`;

export const SKY_FRAGMENT = `
${OUTPUT}${SKY}
uniform mat4 projectionMatrix;
in vec2 v_clip;
void main() {
  // An orthographic camera has one direction only, so it shows the sky as a lens of 45 degrees does.
  vec2 zoom = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  if (projectionMatrix[3][3] == 1.0) zoom *= 2.414 / zoom.y;
  gl_FragColor = vec4(shown(skyLight(vec3(v_clip / zoom, -1.0) * mat3(viewMatrix), 0.0)), 1.0);
}
`;
