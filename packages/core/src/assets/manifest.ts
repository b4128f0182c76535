// An imported project, as the importer writes it and a game reads it. It is a cache, not a stored
// format. Anywhere in an asset's data, `{ __uuid__ }` stands for another asset.
import type { DesignResolution } from '../screen/view-metrics';

export interface Manifest {
  name: string;
  settings: ProjectSettings;
  /** By uuid. A sub-asset's is `PARENT@ID`. */
  assets: Record<string, AssetRecord>;
  /** By name. `main` is always there, with the scenes that lie in no other bundle. */
  bundles: Record<string, BundleRecord>;
}

export interface AssetRecord {
  /** Chooses the loader. It is the class's name in Cocos, such as `cc.SpriteFrame`. */
  type: string;
  name: string;
  /** The file that it came from, such as `assets/ui/coin.png`, for messages. */
  source: string;
  /** What its loader needs, if that is little. */
  data?: unknown;
  /** The reader's path of a JSON file with the data, if that is much. */
  dataFile?: string;
  /** The reader's path of its bytes: a picture, a sound, a font or vertices. */
  file?: string;
  /** The uuids that its data names. One that the manifest lacks is a missing asset. */
  dependencies?: string[];
}

export interface BundleRecord {
  priority: number;
  /** The uuids at each load path, such as `ui/coin/spriteFrame`. */
  paths: Record<string, string[]>;
  /** The uuid of each scene, by its path in the project, such as `assets/scenes/menu.scene`. */
  scenes: Record<string, string>;
}

export interface ProjectSettings {
  designResolution: Required<DesignResolution>;
  /** The project's own layers. */
  layers: { name: string; bit: number }[];
  /** Values for `macro`. */
  macros: Record<string, unknown>;
  /** 2D physics shares the gravity, the step, the groups and the matrix. Defaults are filled in. */
  physics: {
    backend: 'rapier' | 'builtin';
    /** The engine that Rapier replaces, which scripts ask about. */
    physicsEngine?: 'bullet' | 'cannon.js' | 'physx';
    backend2d: 'box2d' | 'builtin';
    gravity: { x: number; y: number; z: number };
    fixedTimeStep: number;
    maxSubSteps: number;
    allowSleep: boolean;
    sleepThreshold: number;
    autoSimulation: boolean;
    defaultMaterial: {
      friction: number;
      restitution: number;
      rollingFriction: number;
      spinningFriction: number;
    };
    collisionGroups: { index: number; name: string }[];
    /** Masks by a group's index. */
    collisionMatrix: Record<string, number>;
  };
}
