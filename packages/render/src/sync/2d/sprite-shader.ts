import { isCocosProject } from '@copra/core/internal';

/** The slot of vertices that have no texture. */
export const NO_TEXTURE = 255;

/** The locations of the vertex store's arrays. */
export const enum Attribute {
  Position,
  Depth,
  Uv,
  Color,
  Style,
}

/** The bits of a vertex's `style.y`. `style.x` is its texture slot, and `style.z` its coverage. */
export const enum VertexFlag {
  Grayscale = 1,
  SnapToPixels = 2,
  ClipSpace = 4,
}

/** What the shader must do to a texel, for a texture that was made for three.js. */
export const enum Conversion {
  Flip = 1,
  Premultiply = 2,
  Encode = 4,
}

/** What holds for a whole draw call. */
export const enum BatchFlag {
  /** Neither the textures nor the result are premultiplied. */
  Straight = 1,
  Grayscale = 2,
  /** The call has `ROUNDS` instances, and each draws pixels of less coverage than the one before. */
  InRounds = 4,
}

export const ROUNDS = 8;

export const VERTEX_SHADER = `
uniform mat4 viewProjection;
uniform vec2 halfViewport;
uniform highp int flags;
layout(location=${Attribute.Position}) in vec2 position;
layout(location=${Attribute.Depth}) in float depth;
layout(location=${Attribute.Uv}) in vec2 uv;
layout(location=${Attribute.Color}) in vec4 color;
layout(location=${Attribute.Style}) in vec4 style;
out vec2 vUv;
out vec4 vColor;
out float vCoverage;
flat out ivec3 vStyle;
void main() {
  vUv = uv;
  vColor = (flags & ${BatchFlag.Straight}) == 0 ? vec4(color.rgb * color.a, color.a) : color;
  vCoverage = style.z;
  vStyle = ivec3(style.xy * 255. + .5, gl_InstanceID);
  vec4 at = vec4(position, depth, 1);
  if ((vStyle.y & ${VertexFlag.ClipSpace}) == 0) at = viewProjection * at;
  if ((vStyle.y & ${VertexFlag.SnapToPixels}) != 0) {
    at.xy = floor((at.xy + 1.) * halfViewport + .51) / halfViewport - 1.;
  }
  gl_Position = at;
}`;

/** GLSL can index samplers only by constants, so the slot is found by halving the range. */
function sampling(first: number, count: number): string {
  if (count === 1) return `texel = texture(maps[${first}], uv);`;
  const middle = first + count / 2;
  return `if (vStyle.x < ${middle}) {${sampling(first, count / 2)}} else {${sampling(middle, count / 2)}}`;
}

/**
 * Colours stay in sRGB from texture to screen: that is how a browser blends, and Cocos too. Weak and
 * software GPUs pay for branches that are not taken, so a batch gets the least that it needs.
 *
 * @param slots A power of two.
 * @param isGeneral Whether it reads `conversions` and `cutoff`.
 */
export function fragmentShader(slots: number, isGeneral: boolean): string {
  const tintsGray = isCocosProject();
  return `
#define GENERAL ${+isGeneral}
precision highp float;
precision highp int;
uniform sampler2D maps[${slots}];
uniform int conversions[${slots}], flags;
uniform float cutoff;
in vec2 vUv;
in vec4 vColor;
in float vCoverage;
flat in ivec3 vStyle;
out vec4 result;
void main() {
  vec4 texel = vec4(1);
  bool straight = (flags & ${BatchFlag.Straight}) != 0;
  if (vStyle.x != ${NO_TEXTURE}) {
    vec2 uv = vUv;
#if GENERAL
    int conversion = conversions[vStyle.x];
    if ((conversion & ${Conversion.Flip}) != 0) uv.y = 1. - uv.y;
#endif
    ${sampling(0, slots)}
#if GENERAL
    if ((conversion & ${Conversion.Encode}) != 0) {
      vec3 curved = 1.055 * pow(texel.rgb, vec3(1. / 2.4)) - .055;
      texel.rgb = mix(12.92 * texel.rgb, curved, step(.0031308, texel.rgb));
    }
    if ((conversion & ${Conversion.Premultiply}) != 0 && !straight) texel.rgb *= texel.a;
#endif
  }
  texel *= clamp(vCoverage, 0., 1.);
#if GENERAL
  if (texel.a <= cutoff) discard;
  if ((flags & ${BatchFlag.InRounds}) != 0 && texel.a * ${ROUNDS}. < float(${ROUNDS - 1} - vStyle.z)) discard;
#endif
  result = texel${tintsGray ? '' : ' * vColor'};
  if ((vStyle.y & ${VertexFlag.Grayscale}) != 0 || (flags & ${BatchFlag.Grayscale}) != 0) {
    result.rgb = vec3(dot(result.rgb, vec3(.2126, .7152, .0722)));
  }
  ${tintsGray ? 'result *= vColor;' : ''}
}`;
}
