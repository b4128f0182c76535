import { posix } from 'node:path';
import type { Importer } from '../importer';
import { imageImporter, subMetasOf } from './image';
import { atlasAsset } from './picture-assets';

/** A `.pac` is an atlas of the frames below its folder. They keep their own textures. */
export const autoAtlasImporter: Importer = {
  names: ['auto-atlas'],
  extensions: ['.pac'],
  import(file, context) {
    const folder = posix.dirname(file.path);
    const files = context.filesIn(folder);
    const otherAtlases = files
      .filter(({ path }) => path.endsWith('.pac') && posix.dirname(path) !== folder)
      .map(({ path }) => `${posix.dirname(path)}/`);
    const frames = files
      .filter(({ path }) => !otherAtlases.some((start) => path.startsWith(start)))
      .filter(({ path, meta, hasMeta }) =>
        hasMeta
          ? meta.importer === 'image'
          : imageImporter.extensions.includes(posix.extname(path)),
      )
      .flatMap((picture) =>
        subMetasOf(picture)
          .filter((sub) => sub.importer === 'sprite-frame' && sub.userData.packable !== false)
          .map(({ uuid }) => ({ uuid, name: picture.name })),
      );
    return [atlasAsset({ uuid: file.meta.uuid, name: file.name }, frames)];
  },
};
