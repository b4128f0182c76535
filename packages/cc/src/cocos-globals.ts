import { director, game, screen, view } from '@copra/core';
import type { Size } from '@copra/core';

/** The little that scripts read from Cocos's old global object under this name. */
export const cclegacy = {
  /** True only in the game view of Cocos's editor. */
  GAME_VIEW: false as boolean,
  director,
  game,
  screen,
  view,
  get winSize(): Size {
    return view.getVisibleSize();
  },
};

/** The version of Cocos Creator whose behaviour Copra follows. */
export const VERSION: string = '3.8.5';

/** Scripts switch Cocos's packing of pictures with these. Copra batches in its own way, and ignores them. */
export class DynamicAtlasManager {
  static get instance(): DynamicAtlasManager {
    return dynamicAtlasManager;
  }

  enabled = true;
  maxAtlasCount = 5;
  maxFrameSize = 512;
  textureSize = 2048;
  textureBleeding = true;
}

export const dynamicAtlasManager = /* @__PURE__ */ new DynamicAtlasManager();

/** A cubic Bézier curve through four control values, at `t` from 0 to 1. */
export function bezier(c1: number, c2: number, c3: number, c4: number, t: number): number {
  const rest = 1 - t;
  return rest * rest * (rest * c1 + 3 * t * c2) + t * t * (3 * rest * c3 + t * c4);
}
