import { PLACEMENT } from './common';

/** For a shadow map. With `PLANAR`, it instead flattens the mesh onto a plane, along the sunlight. */
export const SHADOW_VERTEX = `
${PLACEMENT}
uniform vec4 tilingOffset, shadowPlane, cc_mainLitDir;
varying vec2 v_uv;
void main() {
  v_uv = uv * tilingOffset.xy + tilingOffset.zw;
  vec4 point = worldMatrix() * vec4(position, 1.0);
#ifdef PLANAR
  float height = dot(point.xyz, shadowPlane.xyz) - shadowPlane.w;
  point.xyz -= cc_mainLitDir.xyz * height / dot(cc_mainLitDir.xyz, shadowPlane.xyz);
#endif
  gl_Position = projectionMatrix * (viewMatrix * point);
}
`;

export const SHADOW_FRAGMENT = `
uniform sampler2D mainTexture;
uniform vec4 shadowColor;
uniform float cutoff;
varying vec2 v_uv;
void main() {
#ifdef CUT_OUT
  if (texture(mainTexture, v_uv).CUT_OUT < cutoff) discard;
#endif
  gl_FragColor = shadowColor;
}
`;
