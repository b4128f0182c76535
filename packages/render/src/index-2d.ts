export { ImageAsset } from './assets/image-asset';
export type { ImageSource, IMemoryImageSource } from './assets/image-asset';
export { loadTexture } from './assets/load-texture';
export { SpriteFrame } from './assets/sprite-frame';
export type { ISpriteFrameInitInfo } from './assets/sprite-frame';
export { Texture2D } from './assets/texture-2d';

export { Graphics } from './components/2d/graphics/graphics';
export { Label } from './components/2d/label/label';
export { LabelOutline, LabelShadow } from './components/2d/label/label-effects';
export {
  HorizontalTextAlignment,
  Overflow,
  VerticalTextAlignment,
} from './components/2d/label/text-style';
export { Mask } from './components/2d/mask';
export { Sprite } from './components/2d/sprite';
export { UIOpacity } from './components/2d/ui-opacity';
export { UIRenderer } from './components/2d/ui-renderer';
