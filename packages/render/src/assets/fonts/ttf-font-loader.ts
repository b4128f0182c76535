import type { AssetLoader } from '@copra/core/internal';
import { readAdvances } from './font-advances';
import { TTFFont } from './ttf-font';

let loaded = 0;

export const ttfFontLoader: AssetLoader<TTFFont, 'system' | undefined> = {
  type: 'cc.TTFFont',
  assetClass: TTFFont,
  extensions: ['.ttf', '.otf'],
  async load(font, input) {
    // The look-alike of Cocos's built-in font has no file, and leaves labels their system font.
    if (input.data === 'system') return;
    // Two files may have one name, and neither may replace a font of the system or the page.
    const family = `copra-font-${++loaded}`;
    try {
      if (typeof FontFace === 'undefined') {
        font._advanceOf = readAdvances(input.bytes);
      } else {
        font._face = await new FontFace(family, input.bytes as Uint8Array<ArrayBuffer>).load();
        document.fonts.add(font._face);
      }
      font._fontFamily = family;
    } catch (error) {
      input.report(`The font is damaged, so labels use a system font. ${(error as Error).message}`);
    }
  },
};
