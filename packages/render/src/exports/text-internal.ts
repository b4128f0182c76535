export { bitmapFontLoader, labelAtlasLoader } from '../assets/fonts/bitmap-font-loader';
export { ttfFontLoader } from '../assets/fonts/ttf-font-loader';
