// Parts of the shaders that draw as Cocos does. Gamma is 2: inputs are squared, and the square root
// of the result is shown.
import { SKIN_SHADER } from '../joint-texture';

/** Gives `worldMatrix()`, for a single mesh, an instance or a skinned mesh. */
export const PLACEMENT = `
#ifdef SKINNED
${SKIN_SHADER}
#endif
mat4 worldMatrix() {
#if defined(SKINNED)
  return modelMatrix * skinMatrix();
#elif defined(USE_INSTANCING)
  return modelMatrix * instanceMatrix;
#else
  return modelMatrix;
#endif
}
`;

/** Gives `clearness`: how much of a point the fog leaves. */
export const FOG = `
uniform vec4 fogColor, fogBase, fogLayer;
float clearness(vec3 point) {
  if (fogColor.w < 0.0) return 1.0;
  float far = distance(cameraPosition, point);
  if (fogColor.w < 0.5) return clamp((fogBase.y - far) / (fogBase.y - fogBase.x), 0.0, 1.0);
  float k = 4.0 * fogBase.z * max(far - fogBase.x, 0.0) / fogLayer.z;
  if (fogColor.w < 2.5) return exp(fogColor.w < 1.5 ? -k : -k * k);
  // Layered fog thickens evenly with depth, so a ray meets the mean of the densities at its ends.
  vec2 depths = max(fogLayer.x - vec2(cameraPosition.y, point.y), 0.0) / fogLayer.y;
  float across = distance(cameraPosition.xz, point.xz) / fogLayer.z;
  return exp(-2.0 * length(vec2(depths.x - depths.y, across)) * (depths.x + depths.y));
}
`;

/** Gives `shown`, which maps tones with Narkowicz's fit of ACES and applies the gamma. */
export const OUTPUT = `
uniform vec3 exposure;
vec3 shown(vec3 color) {
  vec3 x = clamp(color, 0.0, 8.0);
  if (exposure.z > 0.5) x = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
  return sqrt(x);
}
`;

/** Gives `skyLight`: the sky's linear colour in a direction, blurred by a mip level. */
export const SKY = `
uniform samplerCube skyMap;
uniform vec4 skyInfo;
vec3 skyLight(vec3 d, float level) {
  vec3 turned = vec3(d.x * skyInfo.y - d.z * skyInfo.x, d.y, d.x * skyInfo.x + d.z * skyInfo.y);
  return textureLod(skyMap, turned, level).rgb * exposure.y;
}
`;

/** One triangle that covers the viewport, at the far plane. */
export const FULL_VIEW_VERTEX = `
out vec2 v_clip;
void main() {
  v_clip = position.xy;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`;
