import { director, game, screen, view } from '@copra/core';
import type { Node, Size } from '@copra/core';
import type { Untyped } from '@copra/core/internal';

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

/** Holds the bridges to Android and iOS in a native build. On the web it is empty, as in Cocos. */
export const native: Record<string, Untyped> = {};

/** Copra batches equal models by itself, so these leave the nodes as they are. */
export class BatchingUtility {
  static batchStaticModel(_root: Node, _batchedRoot: Node): boolean {
    return true;
  }

  static unbatchStaticModel(_root: Node, _batchedRoot: Node): boolean {
    return true;
  }
}

/** The width of a text in the context's font. */
export function safeMeasureText(
  context: CanvasRenderingContext2D,
  text: string,
  _font?: string,
): number {
  return context.measureText(text).width;
}

/** Breaks a text into lines that fit: after a word if it can, and otherwise after a character. */
export function fragmentText(
  text: string,
  _wholeWidth: number,
  maxWidth: number,
  measure: (text: string) => number,
): string[] {
  const lines = [''];
  for (const word of text.match(/\s+|\w+|./gsu) ?? []) {
    for (const part of measure(word) > maxWidth ? word : [word]) {
      const line = lines[lines.length - 1];
      if (line && measure(line + part) > maxWidth) lines.push(part.trimStart());
      else lines[lines.length - 1] += part;
    }
  }
  return lines;
}
