import { unescape } from 'node:querystring';
import type { ModelImage } from '@copra/core/internal';
import { asArray, asObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import type { ImportedAsset } from '../importer';
import { webPicture } from '../pictures/image';
import { imageAsset, textureAsset } from '../pictures/picture-assets';
import type { AssetName } from '../pictures/picture-assets';
import { decodePixels, encodePng, formatOf } from '../pictures/pixels';
import { findPicture } from './linked-files';
import type { ModelImport } from './source-model';

/** Imports a model's textures and embedded images. A picture that cannot be had is white. */
export class ModelTextures {
  readonly assets = new Map<string, ImportedAsset>();
  /** By the model's texture index. */
  readonly uuids: string[] = [];
  private readonly imageMetas: Fields[];

  constructor(private readonly job: ModelImport) {
    this.imageMetas = asArray(job.file.meta.userData.imageMetas).map(asObject);
  }

  async import(): Promise<void> {
    const { model, subAssets } = this.job;
    const images = subAssets.assign('image', model.images);
    const textures = subAssets.assign('texture', model.textures);
    const used = new Set(
      model.materials.flatMap(({ maps }) => Object.values(maps).map(({ texture }) => texture)),
    );
    for (const [index, { id, saved, target }] of textures.entries()) {
      this.uuids.push(target);
      if (!saved && !used.has(index)) continue;
      const { image, sampler } = model.textures[index];
      const address =
        saved?.userData.imageUuidOrDatabaseUri ?? this.imageMetas[images[image]?.index]?.uri;
      await this.addTexture(
        id,
        saved?.userData ?? sampler,
        address,
        model.images[image],
        images[image]?.id,
      );
    }
    // Scenes may use what no material of the model does.
    for (const { id, saved } of images) {
      if (saved && !this.assets.has(id.uuid))
        await this.addImage(id, model.images[images.findIndex((each) => each.id === id)]);
    }
    for (const sub of subAssets.saved('texture')) {
      if (this.assets.has(sub.uuid)) continue;
      await this.addTexture(subAssets.idOf(sub), sub.userData, sub.userData.imageUuidOrDatabaseUri);
    }
  }

  /** Only a picture inside the model's file counts. */
  async hasClearPixels(texture: number): Promise<boolean> {
    const { images, textures } = this.job.model;
    const { bytes = new Uint8Array() } = images[textures[texture].image];
    // A damaged picture was reported when it was imported.
    const pixels = await formatOf(bytes)
      .then(({ type }) => (type === 'jpg' ? undefined : decodePixels(bytes, type)))
      .catch(() => undefined);
    return !!pixels && pixels.data.some((value, i) => i % 4 === 3 && value < 255);
  }

  /** @param address The image that the `.meta` names, which counts more than the model's own. */
  private async addTexture(
    id: AssetName,
    settings: Fields,
    address: unknown,
    source?: ModelImage,
    ownId?: AssetName,
  ): Promise<void> {
    const { file, context, subAssets } = this.job;
    const remap = address && this.imageMetas.find(({ uri }) => uri === address)?.remap;
    const named = [remap, address].map((each) => context.find(valueOr(each, '')));
    const embedded = subAssets.saved('image').find(({ uuid }) => uuid === address);
    let picture = named.find((each) => each && each.path !== file.path);
    if (!picture && !embedded && source?.uri && !source.bytes)
      picture = findPicture(source.uri, file, context);
    const imageId = embedded
      ? subAssets.idOf(embedded)
      : (ownId ?? subAssets.derive('image', [id.uuid])[0]);
    if (!picture && !this.assets.has(imageId.uuid)) await this.addImage(imageId, source);
    this.assets.set(id.uuid, textureAsset(id, picture?.meta.uuid ?? imageId.uuid, settings));
  }

  private async addImage(id: AssetName, source: ModelImage | undefined): Promise<void> {
    const { file, context, subAssets } = this.job;
    try {
      const bytes =
        source?.bytes ??
        (source?.uri ? findPicture(source.uri, file, context)?.bytes() : undefined);
      if (bytes) {
        const picture = await webPicture(bytes, {}, context);
        return void this.assets.set(id.uuid, imageAsset(id, picture.format, picture.bytes));
      }
      // Creator lists a picture that it did not find either as an embedded one, and says nothing.
      if (!subAssets.saved('image').some(({ uuid }) => uuid === id.uuid)) {
        throw new Error(`The picture ${unescape(source?.uri ?? id.name)} is missing.`);
      }
    } catch (error) {
      const cause = (error as Error).message;
      context.report({
        kind: 'broken',
        where: `image ${id.name}`,
        cause,
        effect: 'Its textures are white.',
      });
    }
    const white = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
    this.assets.set(id.uuid, imageAsset(id, { ...white, type: 'png' }, await encodePng(white)));
  }
}
