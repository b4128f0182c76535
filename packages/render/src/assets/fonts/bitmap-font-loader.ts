import type { AssetLoader, LoadInput } from '@copra/core/internal';
import type { SpriteFrame } from '../sprite-frame';
import { BitmapFont, LabelAtlas } from './bitmap-font';
import type { BitmapFontConfig } from './bitmap-font';

interface BitmapFontData {
  spriteFrame: { __uuid__: string };
  config: BitmapFontConfig;
}

function load(font: BitmapFont, input: LoadInput<BitmapFontData>): void {
  font.spriteFrame = input.asset<SpriteFrame>(input.data.spriteFrame);
  font.fntConfig = input.data.config;
  font.fontSize = input.data.config.fontSize;
}

export const bitmapFontLoader: AssetLoader<BitmapFont, BitmapFontData> = {
  type: 'cc.BitmapFont',
  assetClass: BitmapFont,
  load,
};

export const labelAtlasLoader: AssetLoader<LabelAtlas, BitmapFontData> = {
  type: 'cc.LabelAtlas',
  assetClass: LabelAtlas,
  load,
};
