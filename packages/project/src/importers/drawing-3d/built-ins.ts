import { primitives, utils } from '@copra/core';
import { encodeMesh } from '@copra/core/internal';
import type { BuiltInAssets, ImportedAsset } from '../importer';
import { materialAsset, savedColor } from './material-asset';
import type { MaterialDescription } from './material-asset';

const PRIMITIVES = '1263d74c-8167-4928-91a6-4e2672411f47';
const PARTICLE_PICTURE = 'b5b27ab1-e740-4398-b407-848fc2b2c897@6c48a';

const MESH_IDS = {
  box: 'a804a',
  sphere: '17020',
  plane: '2e76e',
  quad: 'fc873',
  cylinder: '8abdc',
  capsule: '801ec',
  cone: '38fd2',
  torus: '40ece',
};

function meshes(): ImportedAsset[] {
  return Object.entries(MESH_IDS).map(([name, id]) => ({
    uuid: `${PRIMITIVES}@${id}`,
    type: 'cc.Mesh',
    name,
    ...encodeMesh(utils.createMesh(primitives[name as keyof typeof MESH_IDS]()).subMeshes),
  }));
}

function material(uuid: string, name: string, description: MaterialDescription): BuiltInAssets {
  return { [uuid]: () => [materialAsset({ uuid, name }, description)] };
}

const plain = { effect: 'standard', props: { roughness: 0.8, metallic: 0.6 } };
const particle = { props: { mainTexture: { __uuid__: PARTICLE_PICTURE } } };

export const builtIns: BuiltInAssets = {
  [PRIMITIVES]: meshes,
  ...material('d3c7820c-2a98-4429-8bc7-b8453bc9ac41', 'default-material', plain),
  ...material('620b6bf3-0369-4560-837f-2a2c00b73c26', 'standard-material', plain),
  ...material('c31a901b-671b-4c3d-9246-f9a6e5f14b90', 'default-material-transparent', {
    ...plain,
    technique: 1,
    props: { ...plain.props, mainColor: savedColor(255, 255, 255, 99) },
  }),
  ...material('ea7478b0-408d-4052-b703-f0d2355e095f', 'default-particle-material', {
    ...particle,
    effect: 'particle',
  }),
  ...material('fda095cb-831d-4601-ad94-846013963de8', 'ui-sprite-material', {
    effect: 'sprite',
    defines: { USE_TEXTURE: true },
  }),
  ...material('ade8a15a-dcca-4b3c-84c6-f6476ac875bb', 'default-sprite-renderer-material', {
    effect: 'sprite-renderer',
  }),
};
