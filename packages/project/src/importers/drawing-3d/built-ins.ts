import { primitives, utils, Vec3 } from '@copra/core';
import { encodeMesh } from '@copra/core/internal';
import type { BuiltInAssets, ImportedAsset } from '../importer';
import { materialAsset, savedColor } from './material-asset';
import type { MaterialDescription } from './material-asset';
import { cubeAsset, rgbeImage } from './texture-cube';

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

/** The picture on Cocos's built-in sphere starts this far around from that of `primitives.sphere`. */
const SPHERE_TURN = (100.3 * Math.PI) / 180;

function geometryOf(name: keyof typeof MESH_IDS): primitives.IGeometry {
  const geometry = primitives[name]();
  const point = new Vec3();
  for (const values of name === 'sphere' ? [geometry.positions, geometry.normals] : []) {
    for (let i = 0; i < values.length; i += 3) {
      Vec3.rotateY(point, Vec3.fromArray(point, values, i), Vec3.ZERO, SPHERE_TURN);
      Vec3.toArray(values, point, i);
    }
  }
  return geometry;
}

function meshes(): ImportedAsset[] {
  return Object.entries(MESH_IDS).map(([name, id]) => ({
    uuid: `${PRIMITIVES}@${id}`,
    type: 'cc.Mesh',
    name,
    ...encodeMesh(utils.createMesh(geometryOf(name as keyof typeof MESH_IDS)).subMeshes),
  }));
}

function material(uuid: string, name: string, description: MaterialDescription): BuiltInAssets {
  return { [uuid]: () => [materialAsset({ uuid, name }, description)] };
}

const SKY_ROWS = 128;

/** A clear sky over bare ground. The colours are linear. */
function sky(uuid: string, top: number[], horizon: number[], ground: number[]): BuiltInAssets {
  const colorAt = (_x: number, y: number): number[] => {
    const height = Math.cos((Math.PI * (y + 0.5)) / SKY_ROWS);
    const [far, haze] = height > 0 ? [top, (1 - height) ** 4] : [ground, (1 + height) ** 24];
    return far.map((part, i) => part + (horizon[i] - part) * haze);
  };
  const name = 'default_skybox';
  return {
    [uuid]: async () => [
      await rgbeImage({ uuid, name }, SKY_ROWS * 2, SKY_ROWS, colorAt),
      cubeAsset({ uuid: `${uuid}@b47c0`, name }, [uuid], true),
    ],
  };
}

const squared = (...bytes: number[]): number[] => bytes.map((byte) => (byte / 255) ** 2);

const plain = { effect: 'standard', props: { roughness: 0.8, metallic: 0.6 } };
const particle = { props: { mainTexture: { __uuid__: PARTICLE_PICTURE } } };

export const builtIns: BuiltInAssets = {
  [PRIMITIVES]: meshes,
  ...sky(
    'd032ac98-05e1-4090-88bb-eb640dcb5fc1',
    [0.12, 0.27, 0.58],
    [0.86, 1.31, 1.7],
    [0.44, 0.37, 0.32],
  ),
  ...sky(
    '6f01cf7f-81bf-4a7e-bd5d-0afc19696480',
    squared(69, 119, 175),
    squared(195, 216, 226),
    squared(156, 144, 133),
  ),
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
