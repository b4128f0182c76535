import * as THREE from 'three';

/** How many textures one draw call can use. */
export const TEXTURE_SLOTS = 8;
/** The slot of vertices that have no texture. */
export const NO_TEXTURE = 255;

/** The bits of a vertex's `style.y`. `style.x` is its texture slot, and `style.z` its coverage. */
export const enum VertexFlag {
  Grayscale = 1,
  SnapToPixels = 2,
  ClipSpace = 4,
}

/** What the shader must do to a texel, for a texture that was made for three.js. */
const enum Conversion {
  Flip = 1,
  Premultiply = 2,
  Encode = 4,
}

/** What a draw call does to the pixels whose stencil value is its level. */
export const enum StencilMode {
  Paint,
  /** Paints and raises, so that the same call cannot paint the pixel again. */
  PaintOnce,
  Raise,
  Lower,
}

const vertexShader = `
uniform mat4 projectionMatrix, viewMatrix;
uniform vec2 halfViewport;
in vec2 position, uv;
in float depth;
in vec4 color, style;
out vec2 vUv;
out vec4 vColor;
out float vCoverage;
flat out ivec2 vStyle;
void main() {
  vUv = uv;
  vColor = vec4(color.rgb * color.a, color.a);
  vCoverage = style.z;
  vStyle = ivec2(style.xy * 255. + .5);
  vec4 at = vec4(position, depth, 1);
  if ((vStyle.y & ${VertexFlag.ClipSpace}) == 0) at = projectionMatrix * viewMatrix * at;
  if ((vStyle.y & ${VertexFlag.SnapToPixels}) != 0) {
    at.xy = floor((at.xy + 1.) * halfViewport + .51) / halfViewport - 1.;
  }
  gl_Position = at;
}`;

// GLSL can index samplers only by constants.
const sampling = /* @__PURE__ */ Array.from(
  { length: TEXTURE_SLOTS },
  (_, slot) => `if (vStyle.x == ${slot}) texel = texture(maps[${slot}], uv);`,
).join(' else ');

// Colours stay in sRGB, premultiplied, from texture to screen: that is how a browser blends.
const fragmentShader = `
precision highp float;
precision highp int;
uniform sampler2D maps[${TEXTURE_SLOTS}];
uniform int conversions[${TEXTURE_SLOTS}];
uniform float cutoff;
in vec2 vUv;
in vec4 vColor;
in float vCoverage;
flat in ivec2 vStyle;
out vec4 result;
void main() {
  vec4 texel = vec4(1);
  if (vStyle.x != ${NO_TEXTURE}) {
    int conversion = conversions[vStyle.x];
    vec2 uv = (conversion & ${Conversion.Flip}) == 0 ? vUv : vec2(vUv.x, 1. - vUv.y);
    ${sampling}
    if ((conversion & ${Conversion.Encode}) != 0) {
      vec3 curved = 1.055 * pow(texel.rgb, vec3(1. / 2.4)) - .055;
      texel.rgb = mix(12.92 * texel.rgb, curved, step(.0031308, texel.rgb));
    }
    if ((conversion & ${Conversion.Premultiply}) != 0) texel.rgb *= texel.a;
  }
  texel *= clamp(vCoverage, 0., 1.);
  if (texel.a <= cutoff) discard;
  result = texel * vColor;
  if ((vStyle.y & ${VertexFlag.Grayscale}) != 0) {
    result.rgb = vec3(dot(result.rgb, vec3(.2126, .7152, .0722)));
  }
}`;

function conversionFor(texture: THREE.Texture): number {
  const { isRenderTargetTexture, flipY, premultiplyAlpha, colorSpace } = texture;
  return (
    (isRenderTargetTexture || flipY ? Conversion.Flip : 0) |
    (isRenderTargetTexture || premultiplyAlpha ? 0 : Conversion.Premultiply) |
    (isRenderTargetTexture || colorSpace !== THREE.NoColorSpace ? Conversion.Encode : 0)
  );
}

const STENCIL_OPS = [
  THREE.KeepStencilOp,
  THREE.IncrementStencilOp,
  THREE.IncrementStencilOp,
  THREE.DecrementStencilOp,
];

/** One draw call: a range of the index buffer, its textures and its stencil state. */
export class Batch2D {
  readonly group: THREE.GeometryGroup;
  readonly material: THREE.RawShaderMaterial;
  private readonly textures = new Array<THREE.Texture | null>(TEXTURE_SLOTS).fill(null);
  private readonly conversions = new Int32Array(TEXTURE_SLOTS);
  private readonly cutoff = { value: 0 };

  constructor(materialIndex: number, halfViewport: THREE.Vector2) {
    this.group = { start: 0, count: 0, materialIndex };
    this.material = new THREE.RawShaderMaterial({
      name: 'Copra 2D',
      glslVersion: THREE.GLSL3,
      vertexShader,
      fragmentShader,
      uniforms: {
        maps: { value: this.textures },
        conversions: { value: this.conversions },
        cutoff: this.cutoff,
        halfViewport: { value: halfViewport },
      },
      transparent: true,
      premultipliedAlpha: true,
      depthTest: false,
      depthWrite: false,
      side: THREE.DoubleSide,
      forceSinglePass: true,
      stencilFunc: THREE.EqualStencilFunc,
    });
  }

  /** Empties the batch. It will touch only the pixels that are inside `level` masks. */
  reset(start: number, effect: StencilMode, level: number, cutoff: number): void {
    const { material } = this;
    this.group.start = start;
    this.group.count = 0;
    this.textures.fill(null);
    this.cutoff.value = cutoff;
    material.colorWrite = effect < StencilMode.Raise;
    material.stencilWrite = effect !== StencilMode.Paint || level > 0;
    material.stencilRef = level;
    material.stencilZPass = STENCIL_OPS[effect];
  }

  /** The slot that holds the texture from now on, or -1 if all are taken. */
  slotFor(texture: THREE.Texture | null): number {
    if (texture === null) return NO_TEXTURE;
    for (let slot = 0; slot < TEXTURE_SLOTS; slot++) {
      if (this.textures[slot] === null) {
        this.textures[slot] = texture;
        this.conversions[slot] = conversionFor(texture);
      }
      if (this.textures[slot] === texture) return slot;
    }
    return -1;
  }
}
