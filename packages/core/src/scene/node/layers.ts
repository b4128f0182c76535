import { badValue } from '../../base/errors';
import { onGameEnd } from '../../base/per-game';
import { refuse } from '../../base/strictness';

const BUILT_IN = {
  NONE: 0,
  IGNORE_RAYCAST: 1 << 20,
  GIZMOS: 1 << 21,
  EDITOR: 1 << 22,
  UI_3D: 1 << 23,
  SCENE_GIZMO: 1 << 24,
  UI_2D: 1 << 25,
  PROFILER: 1 << 28,
  DEFAULT: 1 << 30,
  ALL: 0xffffffff,
};

export const DEFAULT_LAYER = 1 << 30;

type LayerTable = typeof BUILT_IN & Record<string, number>;

function isCustomBit(bit: number): boolean {
  if (Number.isInteger(bit) && bit >= 0 && bit <= 19) return true;
  refuse(badValue(null, "A custom layer's bit", 'a whole number from 0 to 19', bit));
  return false;
}

/** Lets a table give a layer's name for its value too. */
function withNames(table: LayerTable): LayerTable {
  for (const [name, value] of Object.entries(table)) {
    Object.defineProperty(table, value, { value: name, configurable: true });
  }
  return table;
}

/** Layers say which cameras see a node. Each is one bit; 0 to 19 are free for your own. */
export class Layers {
  static readonly Enum: LayerTable = /* @__PURE__ */ withNames({ ...BUILT_IN });
  static readonly BitMask: LayerTable = Layers.Enum;

  /** A mask of these layers. */
  static makeMaskInclude(layers: readonly number[]): number {
    return layers.reduce((mask, layer) => mask | layer, 0);
  }

  /** A mask of all layers but these. */
  static makeMaskExclude(layers: readonly number[]): number {
    return ~Layers.makeMaskInclude(layers);
  }

  /** Names a bit, until the game ends. */
  static addLayer(name: string, bit: number): void {
    if (!isCustomBit(bit)) return;
    if (name in BUILT_IN)
      return refuse(badValue(null, "A custom layer's name", 'no built-in one', name));
    Layers.deleteLayer(bit);
    Layers.Enum[name] = 1 << bit;
    withNames(Layers.Enum);
    onGameEnd(() => Layers.deleteLayer(bit));
  }

  static deleteLayer(bit: number): void {
    if (!isCustomBit(bit)) return;
    Reflect.deleteProperty(Layers.Enum, Layers.layerToName(bit));
    Reflect.deleteProperty(Layers.Enum, 1 << bit);
  }

  /** The number of the layer's bit, or -1 for an unknown name. */
  static nameToLayer(name: string): number {
    return Object.hasOwn(Layers.Enum, name) ? 31 - Math.clz32(Layers.Enum[name]) : -1;
  }

  /** The name of a bit, or an empty string. */
  static layerToName(bit: number): string {
    return Object.keys(Layers.Enum).find((name) => Layers.Enum[name] === 2 ** bit) ?? '';
  }
}

// Scripts use these as types too.
export declare namespace Layers {
  type Enum = number;
  type BitMask = number;
}
