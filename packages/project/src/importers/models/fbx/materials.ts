import { plainMaterial } from '@copra/core/internal';
import type { ModelImage, ModelMap, ModelMaterial, ModelTexture } from '@copra/core/internal';
import type { SourceMaterial } from '../source-model';
import { childOf, textOf } from './fbx-file';
import type { FbxFile, FbxObject } from './fbx-file';

/** The properties that a map can be connected to: FBX's own, then those of 3ds Max and Maya. */
const MAP_PROPERTIES: [keyof ModelMaterial['maps'], RegExp][] = [
  ['color', /^DiffuseColor$|\|(base_color_map|baseColor|TEX_color_map)$/],
  ['normal', /^NormalMap$|\|(norm_map|normalCamera|TEX_normal_map)$/],
  ['emissive', /^EmissiveColor$|\|(emit_color_map|emissionColor|TEX_emissive_map)$/],
];

/** The roughness and the metalness of the physical materials of 3ds Max and Maya. */
const PHYSICAL_PROPERTIES = [
  ['3dsMax|Parameters|roughness', '3dsMax|Parameters|metalness'],
  ['3dsMax|Parameters|specular_roughness', '3dsMax|Parameters|base_metalness'],
  ['Maya|specularRoughness', 'Maya|metalness'],
  ['Maya|roughness', 'Maya|metallic'],
];

const WHITE = [1, 1, 1];

const pathOf = ({ record }: FbxObject): string =>
  (textOf(record, 'RelativeFilename') || textOf(record, 'FileName')).replaceAll('\\', '/');

function contentOf(video: FbxObject): Uint8Array | undefined {
  const parts = childOf(video.record, 'Content')?.props ?? [];
  const bytes = Array.isArray(parts[0])
    ? Uint8Array.from(parts[0] as number[])
    : Buffer.from(parts.join(''), 'base64');
  return bytes.length > 0 ? bytes : undefined;
}

function opacityOf(source: FbxObject): number {
  const [r, g, b] = source.vector('TransparentColor');
  return source.number('Opacity', 1 - (source.number('TransparencyFactor', 0) * (r + g + b)) / 3);
}

/** Lists materials, textures and images in the order of their first use, as the converters do. */
export class FbxMaterials {
  readonly materials: SourceMaterial[] = [];
  readonly textures: ModelTexture[] = [];
  readonly images: ModelImage[] = [];
  private readonly indices = new Map<FbxObject | undefined, number>();

  constructor(
    private readonly file: FbxFile,
    private readonly isLegacy: boolean,
  ) {}

  /** Only the legacy converter makes a material for a mesh that has none. */
  indexOf(source: FbxObject | undefined): number | undefined {
    if (!source && !this.isLegacy) return undefined;
    if (!this.indices.has(source)) {
      const plain = {
        ...plainMaterial('DefaultMaterial'),
        color: [0.5, 0.5, 0.5, 1],
        metallic: 0.2,
        roughness: 0.8,
      };
      this.indices.set(source, this.materials.push(source ? this.read(source) : plain) - 1);
    }
    return this.indices.get(source);
  }

  /** Adds the textures that no supported map uses. A `.meta` may list them, so scenes may use them. */
  addOtherTextures(): void {
    for (const object of this.file.objects) {
      if (object.type === 'Texture' && !this.indices.has(object)) this.addTexture(object);
    }
  }

  private read(source: FbxObject): SourceMaterial {
    const maps: ModelMaterial['maps'] = {};
    for (const [use, pattern] of MAP_PROPERTIES) {
      const [texture] = source.inputs
        .filter(({ property = '' }) => pattern.test(property))
        .flatMap(({ object }) => (object.type === 'Texture' ? object : object.all('Texture')))
        .filter(pathOf);
      if (texture) maps[use] = this.mapOf(texture);
    }
    return { ...plainMaterial(source.name), ...this.valuesOf(source, maps), maps };
  }

  private valuesOf(source: FbxObject, maps: ModelMaterial['maps']): Partial<SourceMaterial> {
    const scaled = (color: number[], factor: string) =>
      color.map((value) => value * source.number(factor, 1));
    const diffuse = source.vector('DiffuseColor', 0.8);
    const opacity = maps.color ? 1 : Math.min(1, Math.max(0, opacityOf(source)));
    const shared = {
      color: [...scaled(maps.color ? WHITE : diffuse, 'DiffuseFactor'), opacity],
      alphaMode: opacity < 1 ? 'BLEND' : 'OPAQUE',
      emissive: scaled(maps.emissive ? WHITE : source.vector('EmissiveColor'), 'EmissiveFactor'),
    };
    const [roughness, metallic] =
      PHYSICAL_PROPERTIES.map((names) => names.map((name) => source.number(name, NaN))).find(
        ([value]) => value >= 0,
      ) ?? [];
    if (roughness !== undefined) {
      const isGlossiness = source.number('3dsMax|Parameters|roughness_inv', 0);
      return {
        ...shared,
        roughness: isGlossiness ? 1 - roughness : roughness,
        metallic: metallic || 0,
      };
    }
    const isLambert = /lambert/i.test(textOf(source.record, 'ShadingModel'));
    const shininess = Math.max(
      0,
      source.number('ShininessExponent', source.number('Shininess', 20)),
    );
    return {
      ...shared,
      metallic: this.isLegacy ? (isLambert ? 0.2 : 0.4) : 0,
      roughness: isLambert ? 0.8 : Math.sqrt(2 / (2 + shininess)),
      phong: {
        diffuse,
        diffuseFactor: source.number('DiffuseFactor', 1),
        shininess,
        specular: isLambert ? 0 : source.number('SpecularFactor', 1),
        reflection: source.number('ReflectionFactor', 0),
        isFromBlender: this.file.isFromBlender,
      },
    };
  }

  private mapOf(source: FbxObject): ModelMap {
    if (!this.indices.has(source)) this.indices.set(source, this.addTexture(source));
    const [x, y] = source.vector('Translation');
    const scale = source.vector('Scaling', 1).slice(0, 2);
    // The offset is for a flipped v.
    const offset = [x, 1 - scale[1] - y];
    return { texture: this.indices.get(source)!, uvSet: 0, offset, scale, rotation: 0 };
  }

  private addTexture(source: FbxObject): number {
    const path = pathOf(source);
    // A picture that several textures use is embedded only once.
    const videos = this.file.objects.filter(
      (each) => each.type === 'Video' && pathOf(each) === path,
    );
    const bytes = [...source.all('Video'), ...videos].map(contentOf).find(Boolean);
    const name = this.isLegacy ? path.split('/').at(-1)! : source.name;
    const image = this.images.push({ name, bytes, uri: encodeURIComponent(path) }) - 1;
    const wrap = (axis: string) =>
      source.number(`WrapMode${axis}`, 0) ? 'clamp-to-edge' : 'repeat';
    const filters = { minfilter: 'linear', magfilter: 'linear', mipfilter: 'none' };
    const sampler = { wrapModeS: wrap('U'), wrapModeT: wrap('V'), ...filters };
    return this.textures.push({ name: source.name, image, sampler }) - 1;
  }
}
