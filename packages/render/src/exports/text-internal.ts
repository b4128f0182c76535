export { bitmapFontLoader, labelAtlasLoader } from '../assets/fonts/bitmap-font-loader';
export { ttfFontLoader } from '../assets/fonts/ttf-font-loader';
export { cssFontOf } from '../components/2d/label/text-metrics';
