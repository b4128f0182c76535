import type { AssetLoader } from '@copra/core/internal';
import { SpriteAtlas } from '../sprite-atlas';
import type { SpriteFrame } from '../sprite-frame';

export const spriteAtlasLoader: AssetLoader<SpriteAtlas, [name: string, { __uuid__: string }][]> = {
  type: 'cc.SpriteAtlas',
  assetClass: SpriteAtlas,
  load(atlas, input) {
    for (const [name, frame] of input.data)
      atlas.spriteFrames[name] = input.asset<SpriteFrame>(frame);
  },
};
