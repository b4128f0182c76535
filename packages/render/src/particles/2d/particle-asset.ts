import { _decorator, Asset } from '@copra/core';
import type { AssetLoader } from '@copra/core/internal';
import { decodeImage } from '../../assets/decode-image';
import { SpriteFrame } from '../../assets/sprite-frame';

const { ccclass } = _decorator;

interface ParticleData {
  emitter: Record<string, unknown>;
  /** Absent if the picture lay inside the .plist, and so is the asset's own file. */
  spriteFrame?: { __uuid__: string };
}

/** The settings of a ParticleSystem2D, from a project's `.plist` file. */
@ccclass('cc.ParticleAsset')
export class ParticleAsset extends Asset {
  spriteFrame: SpriteFrame | null = null;
  /** @internal Values for the component's fields, by their names. */
  _emitter: Record<string, unknown> = {};
  /** @internal Whether no other asset knows `spriteFrame`. */
  _ownsFrame = false;

  /** @internal */
  override _onPreDestroy(): void {
    if (!this._ownsFrame) return;
    this.spriteFrame?.texture?.destroy();
    this.spriteFrame?.destroy();
  }
}

export const particleLoader: AssetLoader<ParticleAsset, ParticleData> = {
  type: 'cc.ParticleAsset',
  assetClass: ParticleAsset,
  async load(asset, input) {
    const { data, bytes } = input;
    asset._emitter = data.emitter;
    asset._ownsFrame = bytes.length > 0;
    asset.spriteFrame = asset._ownsFrame
      ? SpriteFrame.createWithImage(await decodeImage(bytes))
      : input.asset<SpriteFrame>(data.spriteFrame);
  },
};
