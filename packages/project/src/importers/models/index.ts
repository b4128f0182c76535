import { readGltf } from '@copra/core/internal';
import { asObject } from '../../files/json';
import type { ImportContext, Importer, ImportSupport, SourceFile } from '../importer';
import { findLinked } from './linked-files';
import { modelAssets } from './model-assets';
import { isLegacyFbx } from './source-model';
import type { SourceModel } from './source-model';
import { SubAssets } from './sub-assets';

type ModelReader = (
  bytes: Uint8Array,
  file: SourceFile,
  context: ImportContext,
) => Promise<SourceModel>;

function modelImporter(name: 'gltf' | 'fbx', extensions: string[], read: ModelReader): Importer {
  const isConverted = name === 'fbx';
  return {
    names: [name],
    extensions,
    async import(file, context) {
      const bytes = file.bytes();
      try {
        const model = await read(bytes, file, context);
        const subAssets = new SubAssets(file, isConverted);
        return await modelAssets({ file, context, model, subAssets, isConverted });
      } catch (error) {
        const failure = error as Error & { isUnsupported?: boolean };
        failure.message = `The model cannot be imported: ${failure.message}`;
        if (!failure.isUnsupported) throw failure;
        const effect = 'The file cannot be loaded, and references to it are null.';
        context.report({ kind: 'unsupported', cause: `${failure.message}.`, effect });
        return [];
      }
    },
  };
}

const gltfImporter = modelImporter('gltf', ['.gltf', '.glb'], async (bytes, file, context) =>
  readGltf(await import('@gltf-transform/core'), bytes, (uri) => {
    const linked = findLinked(uri, file, context);
    if (linked) return linked.bytes();
    const effect = 'The model keeps its nodes and materials, but its meshes and clips are empty.';
    context.report({ kind: 'broken', cause: `The model's file ${uri} is missing.`, effect });
    return undefined;
  }),
);

const fbxImporter = modelImporter('fbx', ['.fbx'], async (bytes, { meta }) => {
  const { readFbx } = await import('./fbx/read-fbx');
  return readFbx(bytes, { ...asObject(meta.userData.fbx), isLegacy: isLegacyFbx(meta) });
});

export const modelsSupport: ImportSupport = { importers: [gltfImporter, fbxImporter] };
