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
      const plain = { ...plainMaterial('DefaultMaterial'), metallic: 0.2, roughness: 0.8 };
      this.indices.set(source, this.materials.push(source ? this.read(source) : plain) - 1);
    }
    return this.indices.get(source);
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
    const colorOf = (name: string, usual: number) =>
      source
        .vector(`${name}Color`, usual)
        .map((value) => value * source.number(`${name}Factor`, 1));
    const isLambert = /lambert/i.test(textOf(source.record, 'ShadingModel'));
    const shininess = Math.max(
      0,
      source.number('ShininessExponent', source.number('Shininess', 20)),
    );
    const opacity = Math.min(1, Math.max(0, opacityOf(source)));
    return {
      ...plainMaterial(source.name),
      color: maps.color ? [1, 1, 1, 1] : [...colorOf('Diffuse', 0.8), opacity],
      alphaMode: opacity < 1 && !maps.color ? 'BLEND' : 'OPAQUE',
      emissive: maps.emissive ? [1, 1, 1] : colorOf('Emissive', 0),
      metallic: this.isLegacy ? (isLambert ? 0.2 : 0.4) : 0,
      roughness: isLambert ? 0.8 : Math.sqrt(2 / (2 + shininess)),
      maps,
      phong: {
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
