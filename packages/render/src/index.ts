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

export { loadModel } from './assets/load-model';
export { Material } from './assets/material';
export type { IMaterialInfo, MaterialDefines, MaterialStates } from './assets/render-state';
export type { MaterialProperty } from './assets/material-properties';
export { DirectionalLight, Light, SphereLight, SpotLight } from './components/lights';
export { MeshRenderer } from './components/mesh-renderer';
export { Object3DMount } from './components/object-3d-mount';
export { debugDraw } from './debug/debug-draw';
export type { DebugDraw } from './debug/debug-draw';
export type { FrameStats } from './frame-stats';
export { renderPlugin } from './plugin';
export type { RenderOptions } from './plugin';
export { renderSystem } from './render-system';
export type { RenderSystem } from './render-system';
