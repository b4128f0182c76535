import { Color, Vec3, Vec4 } from '@copra/core';
import { describeUrl, plainMaterial, toSrgbByte } from '@copra/core/internal';
import type { ModelData, ModelMap, ModelMaterial } from '@copra/core/internal';
import { toThree } from '../../sync/three-textures';
import { decodeImage } from '../decode-image';
import { ImageAsset } from '../image-asset';
import { Material } from '../material';
import { TextureFilter, WrapMode } from '../picture';
import { Texture2D } from '../texture-2d';
import type { ModelFiles } from './model-files';

const MAP_PROPERTIES: Record<string, string> = {
  color: 'mainTexture',
  metallicRoughness: 'pbrMap',
  normal: 'normalMap',
  occlusion: 'occlusionMap',
  emissive: 'emissiveMap',
};

const toColor = ([r, g, b, a = 1]: number[]): Color =>
  new Color(toSrgbByte(r), toSrgbByte(g), toSrgbByte(b), Math.round(255 * a));

/** Turns a name such as `clamp-to-edge` into that of an enum's member. */
const memberName = <T>(name: string) => name.toUpperCase().replaceAll('-', '_') as keyof T;

const placementOf = ({ uvSet, offset, scale, rotation }: ModelMap): string =>
  [uvSet, offset, scale, rotation].join();

/** A material has one `tilingOffset`, with no rotation. Any other placement is stored in the texture. */
function placeTexture(
  texture: Texture2D,
  { uvSet, offset, scale: [x, y], rotation }: ModelMap,
): void {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const three = Object.assign(toThree(texture), {
    matrixAutoUpdate: false,
    channel: Math.min(uvSet, 1),
  });
  three.matrix.set(x * cos, y * sin, offset[0], -x * sin, y * cos, offset[1], 0, 0, 1);
}

/** Makes the materials of a model on demand. Each image is read once. */
export class ModelMaterials {
  private readonly materials = new Map<number, Promise<Material>>();
  private readonly textures = new Map<string, Promise<Texture2D>>();
  private readonly images = new Map<number, Promise<ImageAsset>>();

  constructor(
    private readonly model: ModelData,
    private readonly files: ModelFiles,
  ) {}

  get(index = -1): Promise<Material> {
    return once(this.materials, index, () =>
      this.makeMaterial(this.model.materials[index] ?? plainMaterial()),
    );
  }

  private async makeMaterial(source: ModelMaterial): Promise<Material> {
    const material = new Material(source.name);
    material.initialize({
      effectName: source.unlit ? 'builtin-unlit' : 'builtin-standard',
      technique: source.alphaMode === 'BLEND' ? 1 : 0,
      defines: {
        USE_VERTEX_COLOR: true,
        USE_ALPHA_TEST: source.alphaMode === 'MASK',
        USE_TWOSIDE: source.twoSided,
      },
    });
    material.setProperty('mainColor', toColor(source.color));
    material.setProperty('alphaThreshold', source.alphaCutoff);
    if (!source.unlit) {
      const glow = source.emissiveStrength;
      material.setProperty('emissive', toColor(source.emissive));
      material.setProperty('emissiveScale', new Vec3(glow, glow, glow));
      for (const name of ['roughness', 'metallic', 'normalStrength', 'occlusion'] as const) {
        material.setProperty(name, source[name]);
      }
    }
    const maps = Object.values(source.maps);
    const isTiled = maps.every(
      (map) => !map.rotation && !map.uvSet && placementOf(map) === placementOf(maps[0]),
    );
    if (isTiled && maps[0]) {
      const { scale, offset } = maps[0];
      material.setProperty('tilingOffset', new Vec4(scale[0], scale[1], offset[0], offset[1]));
    }
    await Promise.all(
      Object.entries(source.maps).map(async ([use, map]) => {
        const key = `${map.texture} ${isTiled || placementOf(map)}`;
        const texture = await once(this.textures, key, () => this.makeTexture(map, !isTiled));
        material.setProperty(MAP_PROPERTIES[use], texture);
      }),
    );
    return material;
  }

  private async makeTexture(map: ModelMap, isPlaced: boolean): Promise<Texture2D> {
    const { image, sampler } = this.model.textures[map.texture];
    const texture = Texture2D.fromImage(
      await once(this.images, image, () => this.readImage(image)),
    );
    texture.name = texture.image!.name;
    const filter = (name: string) => TextureFilter[memberName<typeof TextureFilter>(name)];
    const wrapMode = (name: string) => WrapMode[memberName<typeof WrapMode>(name)];
    texture.setFilters(filter(sampler.minfilter), filter(sampler.magfilter));
    texture.setMipFilter(filter(sampler.mipfilter));
    texture.setWrapMode(wrapMode(sampler.wrapModeS), wrapMode(sampler.wrapModeT));
    if (isPlaced) placeTexture(texture, map);
    return texture;
  }

  private async readImage(index: number): Promise<ImageAsset> {
    const source = this.model.images[index];
    if (!source) throw new Error(`it refers to image ${index}, which it does not have`);
    const bytes = source.bytes ?? (await this.files.readLinked(source.uri!));
    const name = describeUrl(source.uri ?? `${index}`);
    try {
      return Object.assign(new ImageAsset(await decodeImage(bytes)), { name });
    } catch (cause) {
      throw new Error(`its image ${name} is damaged or of an unknown kind`, { cause });
    }
  }
}

/** Makes each item once, however many others refer to it. */
export function once<K, V>(made: Map<K, V>, key: K, make: () => V): V {
  if (!made.has(key)) made.set(key, make());
  return made.get(key)!;
}
