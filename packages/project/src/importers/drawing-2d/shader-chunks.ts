// What an effect gets for `#include`, by the chunk's last name. Only unlit shading is covered.

const GLOBAL = `uniform mat4 cc_matView, cc_matViewInv, cc_matProj, cc_matViewProj;
uniform vec4 cc_cameraPos, cc_time, cc_screenSize, cc_mainLitDir, cc_mainLitColor;
#define cc_nativeSize cc_screenSize`;

const WORLD_MATRIX = `#include <cc-local>
void CCGetWorldMatrix(out mat4 world) { world = cc_matWorld; }
void CCGetWorldMatrixFull(out mat4 world, out mat4 normal) { world = cc_matWorld; normal = cc_matWorldIT; }`;

const ATTRIBUTES = `in vec3 a_position;
in vec3 a_normal;
in vec2 a_texCoord;
in vec4 a_tangent;
struct StandardVertInput { vec4 position; vec3 normal; vec4 tangent; };`;

const CONSTANTS = `#define PI 3.14159265359
#define PI2 6.28318530718
#define PI4 12.5663706144
#define HALF_PI 1.57079632679
#define QUATER_PI 0.78539816340
#define INV_PI 0.31830988618
#define INV_PI2 0.15915494309
#define EPSILON 1e-6
#define EPSILON_LOWP 1e-4
#define GRAY_VECTOR vec3(0.299, 0.587, 0.114)
#define saturate(x) clamp(x, 0.0, 1.0)`;

/** The vertex program that Creator's template of an unlit effect names. */
const GENERAL_VERTEX = `#include <cc-global>
#include <local-batch>
#include <input-standard>
in vec4 a_color;
out vec3 v_position, v_normal, v_tangent, v_bitangent;
out vec2 v_uv, v_uv1;
out vec4 v_color;
vec4 vert() {
  vec4 world = cc_matWorld * vec4(a_position, 1);
  v_position = world.xyz;
  v_normal = normalize(mat3(cc_matWorldIT) * a_normal);
  v_tangent = mat3(cc_matWorld) * a_tangent.xyz;
  v_bitangent = cross(v_normal, v_tangent) * a_tangent.w;
  v_uv = v_uv1 = a_texCoord;
  v_color = a_color;
  return cc_matViewProj * world;
}`;

const CHUNKS: Record<string, string> = {
  'cc-global': GLOBAL,
  'cc-local': 'uniform mat4 cc_matWorld, cc_matWorldIT;',
  'local-batch': WORLD_MATRIX,
  'decode-base': ATTRIBUTES,
  input: `#include <decode-base>
void CCVertInput(out vec4 position) { position = vec4(a_position, 1); }
#define CCDecode CCVertInput`,
  'input-standard': `#include <input>
void CCVertInput(out StandardVertInput vertex) {
  vertex = StandardVertInput(vec4(a_position, 1), a_normal, a_tangent);
}`,
  'general-vs': GENERAL_VERTEX,
  'common-define': CONSTANTS,
  gamma: `vec3 SRGBToLinear(vec3 color) { return color * color; }
vec3 LinearToSRGB(vec3 color) { return sqrt(max(color, 0.)); }`,
  aces: `vec3 ACESToneMap(vec3 color) {
  vec3 x = min(color, 8.);
  return x * (2.51 * x + .03) / (x * (2.43 * x + .59) + .14);
}`,
  output: 'vec4 CCFragOutput(vec4 color) { return color; }',
  'output-standard': `#include <cc-global>
#include <gamma>
#include <aces>
vec4 CCFragOutput(vec4 color) { return vec4(LinearToSRGB(ACESToneMap(color.rgb)), color.a); }`,
  'cc-sprite-texture': 'uniform sampler2D cc_spriteTexture;',
  'embedded-alpha':
    'vec4 CCSampleWithAlphaSeparated(sampler2D map, vec2 uv) { return texture(map, uv); }',
  'alpha-test': `#if USE_ALPHA_TEST
uniform float alphaThreshold;
void ALPHA_TEST(float alpha) { if (alpha < alphaThreshold) discard; }
#else
void ALPHA_TEST(float alpha) {}
#endif
void ALPHA_TEST(vec4 color) { ALPHA_TEST(color.a); }`,
  'fog-vs': '#include <cc-global>\nvoid CC_TRANSFER_FOG(vec4 position) {}',
  'fog-fs': `#include <cc-global>
void CC_APPLY_FOG(inout vec4 color) {}
void CC_APPLY_FOG(inout vec4 color, vec3 position) {}`,
  'shadow-map-vs': '#define CC_TRANSFER_SHADOW(position)',
};

const ALIASES: Record<string, string> = {
  'cc-local-batch': 'local-batch',
  'cc-fog-vs': 'fog-vs',
  'cc-fog-fs': 'fog-fs',
  'cc-shadow-map-vs': 'shadow-map-vs',
  'sprite-texture': 'cc-sprite-texture',
  common: 'common-define',
  decode: 'input',
  'decode-standard': 'input-standard',
  'tone-mapping': 'aces',
};

/** @returns The chunk, and a name that is the same for all its spellings. */
export function findBuiltInChunk(path: string): { name: string; source: string } | undefined {
  const last = path.split('/').pop() as string;
  const name = Object.hasOwn(ALIASES, last) ? ALIASES[last] : last;
  return Object.hasOwn(CHUNKS, name)
    ? { name: `built-in ${name}`, source: CHUNKS[name] }
    : undefined;
}
