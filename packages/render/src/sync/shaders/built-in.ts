// The shaders of Cocos's built-in effects. A uniform has the name of its property, and `HAS_name`
// is defined for each map that counts.
import type { Shading } from '../../assets/built-in-effects';
import { FOG, OUTPUT, PLACEMENT, SKY } from './common';
import { LIGHTS, NORMAL } from './lighting';

const VARYINGS = `
varying vec3 v_position, v_normal;
varying vec4 v_tangent, v_color;
varying vec2 v_uv;
varying float v_clearness;
#ifdef SECOND_UV
  varying vec2 v_uv1;
#endif
`;

export const MESH_VERTEX = `
${VARYINGS}${PLACEMENT}${FOG}
in vec4 a_color, a_tangent;
in vec2 a_texCoord1;
uniform vec4 tilingOffset, mainTiling_Offset, mainColor;
uniform vec3 albedoScale;
uniform float lineWidth, depthBias;
void main() {
  mat4 world = worldMatrix();
  vec3 local = position;
#ifdef SHADING_outline
  local += normal * lineWidth * 0.001;
#endif
  v_position = (world * vec4(local, 1.0)).xyz;
  mat3 axes = mat3(world);
  mat3 turn = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  v_normal = normalize(turn * normal) * sign(dot(axes[0], turn[0]));
#ifdef TANGENTS
  v_tangent = vec4(normalize(axes * a_tangent.xyz), a_tangent.w);
#endif
#if defined(SHADING_particle)
  v_uv = uv * mainTiling_Offset.xy + mainTiling_Offset.zw;
#elif defined(SHADING_outline) || defined(SHADING_sprite)
  v_uv = uv;
#else
  v_uv = uv * tilingOffset.xy + tilingOffset.zw;
#endif
#ifdef SECOND_UV
  v_uv1 = a_texCoord1 * tilingOffset.xy + tilingOffset.zw;
#endif
#ifdef FLIP_UV
  v_uv.y = 1.0 - v_uv.y;
#endif
  v_color = vec4(1.0);
#ifdef VERTEX_COLORS
  v_color = a_color;
#endif
#if defined(SHADING_standard) || defined(SHADING_unlit)
  v_color.rgb *= v_color.rgb;
  v_color.a *= mainColor.a;
  #ifdef USE_INSTANCING_COLOR
    v_color.rgb *= instanceColor;
  #else
    v_color.rgb *= mainColor.rgb * albedoScale;
  #endif
#endif
  v_clearness = clearness(v_position);
  gl_Position = projectionMatrix * (viewMatrix * vec4(v_position, 1.0));
#ifdef SHADING_outline
  gl_Position.z -= depthBias * 0.002;
#endif
}
`;

const SURFACE = `
${VARYINGS}${FOG}${OUTPUT}
uniform sampler2D mainTexture;
uniform float alphaThreshold;
vec4 squared(sampler2D map, vec2 at) {
  vec4 texel = texture(map, at);
  return vec4(texel.rgb * texel.rgb, texel.a);
}
vec4 mainTexel() {
#ifdef HAS_mainTexture
  return squared(mainTexture, ALBEDO_UV);
#else
  return vec4(1.0);
#endif
}
void testAlpha(vec4 color) {
#ifdef ALPHA_CHANNEL
  if (color.ALPHA_CHANNEL < alphaThreshold) discard;
#endif
}
vec4 finish(vec3 color, vec3 shownLight, float alpha) {
  float clear = fogBase.w > 0.5 ? clearness(v_position) : v_clearness;
  return vec4(shown(mix(fogColor.rgb, color, clear)) + shownLight, alpha);
}
`;

const LIT = `
${SURFACE}${NORMAL}
uniform vec4 emissive;
uniform vec3 emissiveScale;
uniform sampler2D emissiveMap;
vec3 N, V;
vec3 emitted() {
#ifdef HAS_emissiveMap
  return squared(emissiveMap, EMISSIVE_UV).rgb * emissiveScale;
#else
  return emissive.rgb * emissiveScale;
#endif
}
`;

// The specular terms are those of Karis, "Physically Based Shading on Mobile".
const STANDARD = `
${LIT}
#ifdef REFLECTS_SKY
${SKY}
#endif
uniform vec3 ambientSky, ambientGround;
uniform float roughness, metallic, specularIntensity, occlusion;
uniform sampler2D pbrMap, occlusionMap, roughnessMap, metallicMap;
vec3 diffuse, specular;
float rough;
vec3 reflected(vec3 L, float shadow) {
  vec3 H = normalize(L + V), side = cross(N, H);
  float a = rough * rough, n = max(dot(N, H), 0.0) * a;
  float p = a / max(dot(side, side) + n * n, 1e-6);
  return max(dot(N, L), 0.0) * shadow * (diffuse / 3.14159265 + specular * (rough * 0.25 + 0.25) * p * p);
}
${LIGHTS}
void main() {
  vec4 albedo = v_color * mainTexel();
  testAlpha(albedo);
  vec3 pbr = vec3(1.0, roughness, metallic);
#ifdef HAS_pbrMap
  vec3 texel = texture(pbrMap, PBR_UV).rgb;
  pbr.yz *= texel.gb;
  #ifdef PBR_OCCLUDES
    pbr.x = mix(1.0, texel.r, occlusion);
  #endif
#endif
#ifdef HAS_occlusionMap
  pbr.x = mix(1.0, texture(occlusionMap, OCCLUSION_UV).r, occlusion);
#endif
#ifdef HAS_roughnessMap
  pbr.y *= texture(roughnessMap, PBR_UV).g;
#endif
#ifdef HAS_metallicMap
  pbr.z *= texture(metallicMap, PBR_UV).b;
#endif
  N = surfaceNormal();
  V = normalize(cameraPosition - v_position);
  rough = clamp(pbr.y, 0.0, 1.0);
  float metal = clamp(pbr.z, 0.0, 1.0);
  diffuse = albedo.rgb * (1.0 - metal);
  specular = mix(vec3(0.08 * specularIntensity), albedo.rgb, metal);
  vec4 r = rough * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * abs(dot(N, V)))) * r.x + r.y) + r.zw;
  specular = max(specular * fit.x + fit.y * min(50.0 * specular.g, 1.0), 0.0);

  vec3 ambient = diffuse * mix(ambientGround, ambientSky, 0.5 + 0.5 * N.y);
#ifdef REFLECTS_SKY
  if (skyInfo.w > 0.5) ambient = diffuse * skyLight(N, skyInfo.z - 1.0);
  // A small smooth object mirrors much of the sky in each pixel, so it too needs a blurred level.
  vec3 R = reflect(-V, N);
  ambient += specular * skyLight(R, max(rough * skyInfo.z, skyInfo.z + log2(length(fwidth(R)) * 0.5 + 1e-6)));
#endif
  gl_FragColor = finish(sunlight() + ambient * pbr.x + emitted(), shownLocalLight(), albedo.a);
}
`;

const TOON = `
${LIT}
uniform vec4 mainColor, shadeColor1, shadeColor2, specular;
uniform vec3 albedoScale;
uniform float baseStep, baseFeather, shadeStep, shadeFeather, shadowCover;
uniform sampler2D shadeMap1, shadeMap2, specularMap;
vec3 base, shade1, shade2, shine;
float below(float h, float edge, float feather) {
  return clamp((edge - h) / max(feather, 1e-5), 0.0, 1.0);
}
vec3 reflected(vec3 L, float shadow) {
  float h = 0.5 * dot(N, L) + 0.5;
  vec3 color = mix(mix(base, shade1, below(h, baseStep, baseFeather)), shade2, below(h, shadeStep, shadeFeather));
  color += shine * step(1.0 - pow(specular.a, 5.0) + 1e-6, 0.5 * dot(N, normalize(L + V)) + 0.5);
  return color * baseStep * (h < shadowCover ? 1.0 : shadow);
}
${LIGHTS}
void main() {
  vec4 texel = mainTexel(), color = mainColor * texel;
  testAlpha(color);
  base = color.rgb * albedoScale;
  shade1 = shadeColor1.rgb * albedoScale;
  shade2 = shadeColor2.rgb * albedoScale;
  shine = specular.rgb;
#ifdef HAS_shadeMap1
  shade1 *= squared(shadeMap1, v_uv).rgb;
#endif
#ifdef HAS_shadeMap2
  shade2 *= squared(shadeMap2, v_uv).rgb;
#endif
#ifdef BASE_COLOR_MAP_AS_SHADE_MAP_1
  shade1 *= texel.rgb;
#endif
#ifdef BASE_COLOR_MAP_AS_SHADE_MAP_2
  shade2 *= texel.rgb;
#endif
#ifdef HAS_specularMap
  shine *= squared(specularMap, v_uv).rgb;
#endif
  N = surfaceNormal();
  V = normalize(cameraPosition - v_position);
  gl_FragColor = finish(sunlight() + emitted(), shownLocalLight(), color.a);
}
`;

const OUTLINE = `
${SURFACE}
uniform vec4 baseColor, cc_mainLitColor;
uniform sampler2D baseColorMap;
void main() {
  vec3 color = baseColor.rgb * cc_mainLitColor.rgb;
#ifdef HAS_baseColorMap
  color *= squared(baseColorMap, v_uv).rgb;
#endif
  gl_FragColor = finish(color, vec3(0.0), 1.0);
}
`;

const UNLIT = `
${SURFACE}
void main() {
  vec4 color = v_color * mainTexel();
  testAlpha(color);
  gl_FragColor = finish(color.rgb, vec3(0.0), color.a);
}
`;

// Particles and sprites have no gamma step and no tone mapping.
const PLAIN = `
varying vec4 v_color;
varying vec2 v_uv;
uniform sampler2D mainTexture;
uniform vec4 tintColor;
uniform float alphaThreshold;
void main() {
  vec4 color = v_color * texture(mainTexture, v_uv);
#if defined(SHADING_sprite)
  #ifdef IS_GRAY
    color.rgb = vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
  #endif
  #ifdef ALPHA_CHANNEL
    if (color.a < alphaThreshold) discard;
  #endif
#elif TECHNIQUE == 3
  color.rgb *= color.a;
#elif TECHNIQUE == 4
  color *= v_color.a;
#elif defined(SHADING_particle)
  color *= 2.0 * tintColor;
#endif
  gl_FragColor = color;
}
`;

export const FRAGMENTS: Record<Shading, string> = {
  standard: STANDARD,
  unlit: UNLIT,
  toon: TOON,
  outline: OUTLINE,
  particle: PLAIN,
  sprite: PLAIN,
};
