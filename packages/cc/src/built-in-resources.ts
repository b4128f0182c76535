import type { Asset } from '@copra/core';
import { perGame, warnOnce } from '@copra/core/internal';
import { Material, Texture2D } from '@copra/render';

/** The one pixel of each plain texture. */
const PIXELS: Record<string, number[] | undefined> = {
  'white-texture': [255, 255, 255, 255],
  'black-texture': [0, 0, 0, 255],
  'grey-texture': [119, 119, 119, 255],
  'default-texture': [170, 170, 170, 255],
  'normal-texture': [127, 127, 255, 255],
  'empty-texture': [0, 0, 0, 0],
};

function create(name: string): Asset | null {
  const pixel = PIXELS[name];
  if (pixel) return Texture2D.fromImage({ _data: Uint8Array.from(pixel), width: 1, height: 1 });
  if (name === 'standard-material' || name === 'default-material') {
    const material = new Material();
    material.initialize({ effectName: 'builtin-standard' });
    return material;
  }
  warnOnce(`Copra lacks the built-in asset '${name}', so builtinResMgr.get returns null.`);
  return null;
}

const created = /* @__PURE__ */ perGame(() => new Map<string, Asset | null>());

/** Gives Cocos's plain textures, such as `white-texture`, and its `standard-material`. */
export const builtinResMgr = {
  get<T extends Asset>(name: string): T {
    if (!created().has(name)) created().set(name, create(name));
    return created().get(name) as T;
  },
};
