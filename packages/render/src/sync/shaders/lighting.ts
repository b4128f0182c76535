// The lights are three's, in view space. A local light's `decay` holds its size.

const SHADOW_FIELDS =
  'float shadowIntensity; float shadowBias; float shadowNormalBias; float shadowRadius; vec2 shadowMapSize;';

/**
 * Gives `sunlight`, which is linear, and `shownLocalLight`. Both call the shading's
 * `vec3 reflected(vec3 toLight, float shadow)`.
 */
export const LIGHTS = `
uniform bool receiveShadow;
struct Shadow { ${SHADOW_FIELDS} };
float shadowOf(highp sampler2DShadow map, mat4 matrix, Shadow shadow) {
  if (!receiveShadow) return 1.0;
  vec4 at = matrix * vec4(v_position + normalize(v_normal) * shadow.shadowNormalBias, 1.0);
  vec3 p = at.xyz / at.w;
  p.z += shadow.shadowBias;
  if (any(greaterThan(abs(p - 0.5), vec3(0.5)))) return 1.0;
  vec3 d = vec3(shadow.shadowRadius / shadow.shadowMapSize.x * vec2(1.0, -1.0), 0.0);
  float lit = texture(map, p + d.xxz) + texture(map, p + d.xyz) + texture(map, p + d.yxz) + texture(map, p + d.yyz);
  return mix(1.0, lit / 4.0, shadow.shadowIntensity);
}

#if NUM_DIR_LIGHTS > 0
  struct DirectionalLight { vec3 direction; vec3 color; };
  uniform DirectionalLight directionalLights[NUM_DIR_LIGHTS];
#endif
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  uniform highp sampler2DShadow directionalShadowMap[NUM_DIR_LIGHT_SHADOWS];
  uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
  uniform Shadow directionalLightShadows[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHTS > 0
  struct PointLight { vec3 position; vec3 color; float distance; float decay; };
  uniform PointLight pointLights[NUM_POINT_LIGHTS];
#endif
#if NUM_SPOT_LIGHTS > 0
  struct SpotLight { vec3 position; vec3 direction; vec3 color; float distance; float decay; float coneCos; float penumbraCos; };
  uniform SpotLight spotLights[NUM_SPOT_LIGHTS];
#endif
#if defined(USE_SHADOWMAP) && NUM_SPOT_LIGHT_SHADOWS > 0
  uniform highp sampler2DShadow spotShadowMap[NUM_SPOT_LIGHT_SHADOWS];
  uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
  uniform Shadow spotLightShadows[NUM_SPOT_LIGHT_SHADOWS];
#endif

vec3 sunlight() {
#if NUM_DIR_LIGHTS > 0
  float shadow = 1.0;
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    shadow = shadowOf(directionalShadowMap[0], directionalShadowMatrix[0], directionalLightShadows[0]);
  #endif
  return directionalLights[0].color * exposure.x * reflected(directionalLights[0].direction * mat3(viewMatrix), shadow);
#else
  return vec3(0.0);
#endif
}

vec3 shownBulb(vec3 toLight, vec3 color, float range, float size, float shadow) {
  float d2 = dot(toLight, toLight);
  float edge = d2 / (range * range);
  if (!(edge < 1.0)) return vec3(0.0);
  float fade = 1.0 - edge * edge;
  float strength = size * size / max(size * size, d2) / max(d2, 1e-4) * fade * fade;
  return shown(color * exposure.x * strength * reflected(normalize(toLight) * mat3(viewMatrix), shadow));
}

// Cocos draws each of these lights in a pass of its own, so they add up after tone mapping.
vec3 shownLocalLight() {
  vec3 sum = vec3(0.0);
  vec3 here = (viewMatrix * vec4(v_position, 1.0)).xyz;
  vec3 toLight;
  float cone, shadow;
#if NUM_POINT_LIGHTS > 0
  for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
    sum += shownBulb(pointLights[i].position - here, pointLights[i].color, pointLights[i].distance, pointLights[i].decay, 1.0);
  }
#endif
#if NUM_SPOT_LIGHTS > 0
  #pragma unroll_loop_start
  for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
    toLight = spotLights[i].position - here;
    cone = smoothstep(spotLights[i].coneCos, spotLights[i].penumbraCos + 1e-3, dot(normalize(toLight), spotLights[i].direction));
    shadow = 1.0;
    #if defined(USE_SHADOWMAP) && UNROLLED_LOOP_INDEX < NUM_SPOT_LIGHT_SHADOWS
      shadow = shadowOf(spotShadowMap[i], spotLightMatrix[i], spotLightShadows[i]);
    #endif
    if (cone > 0.0) sum += shownBulb(toLight, spotLights[i].color * cone, spotLights[i].distance, spotLights[i].decay, shadow);
  }
  #pragma unroll_loop_end
#endif
  return sum;
}
`;

/** Gives `surfaceNormal`. Without tangents, the normal map's axes come from how the uvs change. */
export const NORMAL = `
#ifdef HAS_normalMap
  uniform sampler2D normalMap;
  uniform float normalStrength;
#endif
vec3 surfaceNormal() {
  vec3 n = normalize(v_normal);
#ifdef TWO_SIDED
  if (!gl_FrontFacing) n = -n;
#endif
#ifdef HAS_normalMap
  vec3 bump = texture(normalMap, NORMAL_UV).xyz - 0.5;
  #ifdef TANGENTS
    vec3 t = normalize(v_tangent.xyz);
    vec3 b = cross(n, t) * sign(v_tangent.w);
  #else
    vec3 across = cross(dFdy(v_position), n), up = cross(n, dFdx(v_position));
    vec3 t = across * dFdx(NORMAL_UV.x) + up * dFdy(NORMAL_UV.x);
    vec3 b = -(across * dFdx(NORMAL_UV.y) + up * dFdy(NORMAL_UV.y));
    t *= inversesqrt(max(dot(t, t), 1e-30));
    b *= inversesqrt(max(dot(b, b), 1e-30));
  #endif
  n = normalize((t * bump.x + b * bump.y) * normalStrength + n * bump.z);
#endif
  return n;
}
`;
