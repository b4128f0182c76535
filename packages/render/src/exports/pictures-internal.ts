export { imageLoader } from '../assets/loaders/image-loader';
export { spriteAtlasLoader } from '../assets/loaders/sprite-atlas-loader';
export { spriteFrameLoader } from '../assets/loaders/sprite-frame-loader';
export { textureLoader } from '../assets/loaders/texture-loader';
