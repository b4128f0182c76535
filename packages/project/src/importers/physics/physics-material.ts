import { isObject, valueOr } from '../../files/json';
import type { BuiltInAssets, Importer } from '../importer';

const TYPE = 'cc.PhysicsMaterial';
const BUILT_IN_UUID = 'ba21476f-2866-4f81-9c4d-6e359316e448';

export const BUILT_IN_PHYSICS_MATERIAL = {
  friction: 0.8,
  rollingFriction: 0.1,
  spinningFriction: 0.1,
  restitution: 0.1,
};

/** The values in a `.pmtl` file, with Cocos's defaults for those that it lacks. */
export function readPhysicsMaterial(saved: unknown): typeof BUILT_IN_PHYSICS_MATERIAL {
  const material: unknown = Array.isArray(saved) ? saved[0] : saved;
  if (!isObject(material)) throw new Error('The file holds no physics material.');
  const read = (key: string, fallback: number) => Math.max(valueOr(material[key], fallback), 0);
  return {
    friction: read('_friction', 0.6),
    rollingFriction: read('_rollingFriction', 0),
    spinningFriction: read('_spinningFriction', 0),
    restitution: read('_restitution', 0),
  };
}

export const physicsMaterialImporter: Importer = {
  names: ['physics-material'],
  extensions: ['.pmtl'],
  import: (file) => [
    { uuid: file.meta.uuid, type: TYPE, name: file.name, data: readPhysicsMaterial(file.json()) },
  ],
};

export const builtInMaterials: BuiltInAssets = {
  [BUILT_IN_UUID]: () => [
    {
      uuid: BUILT_IN_UUID,
      type: TYPE,
      name: 'default-physics-material',
      data: BUILT_IN_PHYSICS_MATERIAL,
    },
  ],
};
