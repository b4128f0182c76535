export { BitmapFont, LabelAtlas } from '../assets/fonts/bitmap-font';
export type { BitmapFontConfig, BitmapGlyph } from '../assets/fonts/bitmap-font';
export { Font } from '../assets/fonts/font';
export { TTFFont } from '../assets/fonts/ttf-font';
export { Label } from '../components/2d/label/label';
export { LabelOutline, LabelShadow } from '../components/2d/label/label-effects';
export { RichText } from '../components/2d/label/rich-text';
export {
  CacheMode,
  HorizontalTextAlignment,
  Overflow,
  VerticalTextAlignment,
} from '../components/2d/label/text-style';
