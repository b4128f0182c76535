import type { IUniform, Material, WebGLProgramParametersWithUniforms } from 'three';
import { SKIN_SHADER } from '../joint-texture';

/** Several materials may tile one texture differently, which three's texture matrix cannot do. */
const TILED_UV = `
vec2 tiledUv = uv * tilingOffset.xy + tilingOffset.zw;
#define uv tiledUv
#include <uv_vertex>
#undef uv`;

/** three's instanced normals are wrong under shear, which a scaled parent gives a turned child. */
const SHEARED_NORMAL = `
#ifdef USE_INSTANCING
  mat3 axes = mat3(instanceMatrix);
  objectNormal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * objectNormal;
#endif
vec3 transformedNormal = normalMatrix * objectNormal;
#ifdef FLIP_SIDED
  transformedNormal = -transformedNormal;
#endif`;

/** Without an environment map, metal would be black. It reflects the ambient light instead. */
const AMBIENT_REFLECTION = `
#include <lights_fragment_maps>
#if NUM_HEMI_LIGHTS > 0 && !defined(USE_ENVMAP)
  vec3 mirrored = mix(reflect(-geometryViewDir, geometryNormal), geometryNormal, material.roughness);
  radiance += getHemisphereLightIrradiance(hemisphereLights[0], mirrored) * RECIPROCAL_PI;
#endif`;

/** From here on, the joints' matrix stands in for the instance's. */
const SKINNED_MAIN = `${SKIN_SHADER}
void main() {
  mat4 posed = skinMatrix();
  #define instanceMatrix posed`;

/** Adds Copra's features to one of three's materials. A skinned mesh brings its `jointTexture`. */
export function extendShader(
  material: Material,
  uniforms: { tilingOffset: IUniform; jointTexture?: IUniform },
): void {
  material.customProgramCacheKey = () => `copra ${!!uniforms.jointTexture}`;
  material.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = `uniform vec4 tilingOffset;\n${shader.vertexShader}`
      .replace('void main() {', uniforms.jointTexture ? SKINNED_MAIN : '$&')
      .replace('#include <uv_vertex>', TILED_UV)
      .replace('#include <defaultnormal_vertex>', SHEARED_NORMAL);
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <lights_fragment_maps>',
      AMBIENT_REFLECTION,
    );
  };
}
