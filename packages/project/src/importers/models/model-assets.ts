import type { MeshData } from '@copra/core';
import { computeNormals, encodeMesh, morphOf } from '@copra/core/internal';
import { asObject } from '../../files/json';
import type { Fields } from '../../files/json';
import type { ImportedAsset } from '../importer';
import { importClips } from './clips';
import { packStillModel, usesGltfpack } from './gltfpack';
import { importMaterials } from './materials';
import { savePrefab } from './prefab';
import { isLegacyFbx } from './source-model';
import type { ModelImport, SourceModel } from './source-model';
import type { SubAsset } from './sub-assets';
import { ModelTextures } from './textures';
import { buildTree } from './tree';

const NORMALS = { keep: 0, drop: 1, complete: 2, compute: 3 };
const TANGENTS = { drop: 0, compute: 3 };

/** Copra's shaders derive the tangents that a mesh lacks, so none are computed here. */
function applySettings(
  geometry: MeshData,
  { normals = NORMALS.complete, tangents }: Fields,
): MeshData {
  const result = { ...geometry };
  if (normals === NORMALS.drop || normals === NORMALS.compute) delete result.normals;
  if (!result.normals || tangents === TANGENTS.drop || tangents === TANGENTS.compute)
    delete result.tangents;
  if (normals !== NORMALS.keep && normals !== NORMALS.drop)
    result.normals ??= computeNormals(result);
  return result;
}

/** The legacy converter blends a material if its colour map has pixels that are not opaque. */
async function blendClearTextures(
  { materials }: SourceModel,
  textures: ModelTextures,
): Promise<void> {
  for (const material of materials) {
    const { color } = material.maps;
    if (color && (await textures.hasClearPixels(color.texture))) material.alphaMode = 'BLEND';
  }
}

function reportGaps(
  { file, model, subAssets, context }: ModelImport,
  assets: ImportedAsset[],
): void {
  const unsupported = (cause: string, effect: string) =>
    context.report({ kind: 'unsupported', cause, effect });
  for (const part of model.skipped)
    unsupported(`The model has ${part}.`, 'It is imported without them.');
  if (asObject(file.meta.userData.lods).enable) {
    unsupported("The model's import settings add levels of detail.", 'Its prefab has no LODGroup.');
  }
  const uuids = new Set(assets.map(({ uuid }) => uuid));
  for (const { uuid, name } of [...subAssets.saved('mesh'), ...subAssets.saved('skeleton')]) {
    if (uuids.has(uuid)) continue;
    const cause = `The .meta lists ${name}, which the file does not have.`;
    context.report({ kind: 'broken', cause, effect: 'References to it are null.' });
  }
}

/** The `.meta` shows whether gltfpack merged all meshes. It does not if they repeat or keep their names. */
function repacked(job: ModelImport): ModelImport {
  const { file, subAssets, context } = job;
  if (!usesGltfpack(file.meta)) return job;
  const saved = subAssets.saved('mesh');
  const isMerged = saved.length === 1 && saved[0].name?.startsWith('UnnamedMesh');
  const model = isMerged && packStillModel(job.model);
  if (model) return { ...job, model };
  context.report({
    kind: 'unsupported',
    cause:
      'Creator repacks the model with gltfpack, which merges meshes and nodes. Turn off its mesh optimizer.',
    effect:
      'The model keeps the meshes and nodes of its file, so scenes may refer to the wrong ones.',
  });
  return job;
}

/** All the sub-assets of a model. */
export async function modelAssets(given: ModelImport): Promise<ImportedAsset[]> {
  const job = repacked(given);
  const { file, model, subAssets } = job;
  const { userData } = file.meta;
  const scenes = model.scenes.map(({ name }) => ({
    name: (model.scenes.length > 1 && name) || file.name,
  }));
  const trees = model.scenes.map(({ children }, index) =>
    buildTree(model, children, scenes[index].name, userData.promoteSingleRootNode === true),
  );
  const paths = new Map(trees.flatMap((tree) => [...tree.paths]));
  const textures = new ModelTextures(job);
  await textures.import();
  if (job.isConverted && isLegacyFbx(file.meta)) await blendClearTextures(model, textures);
  const clips = importClips(job, paths);
  const meshes = subAssets.assign('mesh', model.meshes);
  const skins = subAssets.assign('skeleton', model.skins);
  const materials = subAssets.assign('material', model.materials);
  const targets = (list: SubAsset[]) => list.map(({ target }) => target);
  const uuids = {
    meshes: targets(meshes),
    skins: targets(skins),
    materials: targets(materials),
    clips: clips.map(({ uuid }) => uuid),
  };
  const assets: ImportedAsset[] = [
    ...subAssets.assign('prefab', scenes).map(({ id }, index) => ({
      ...id,
      type: 'cc.Prefab',
      savedPrefab: savePrefab(model, trees[index], uuids),
    })),
    ...model.meshes.map((mesh, index) => ({
      ...meshes[index].id,
      type: 'cc.Mesh',
      ...encodeMesh(
        mesh.parts.map(({ geometry }) => applySettings(geometry, userData)),
        morphOf(mesh),
      ),
    })),
    ...model.skins.map(({ joints, bindposes }, index) => ({
      ...skins[index].id,
      type: 'cc.Skeleton',
      data: {
        joints: joints.map((joint) => paths.get(joint) ?? model.nodes[joint].name),
        bindposes,
      },
    })),
    ...importMaterials(job, materials, textures.uuids),
    ...textures.assets.values(),
    ...clips,
  ];
  reportGaps(job, assets);
  return assets;
}
