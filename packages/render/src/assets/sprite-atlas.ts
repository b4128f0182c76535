import { _decorator, Asset } from '@copra/core';
import type { SpriteFrame } from './sprite-frame';
import type { Texture2D } from './texture-2d';

const { ccclass } = _decorator;

/** Sprite frames by name, from a `.plist` sheet or an auto atlas. */
@ccclass('cc.SpriteAtlas')
export class SpriteAtlas extends Asset {
  /** A name has no extension. */
  spriteFrames: Record<string, SpriteFrame | null> = Object.create(null);

  /** The texture of the first frame. */
  getTexture(): Texture2D | null {
    return this.getSpriteFrames()[0]?.texture ?? null;
  }

  getSpriteFrame(name: string): SpriteFrame | null {
    return this.spriteFrames[name] ?? null;
  }

  getSpriteFrames(): (SpriteFrame | null)[] {
    return Object.values(this.spriteFrames);
  }
}
