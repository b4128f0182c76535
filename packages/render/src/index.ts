export * from './index-2d';

export { loadModel } from './assets/load-model';
export { Material } from './assets/material';
export type { IMaterialInfo, MaterialDefines, MaterialStates } from './assets/material-pipeline';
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
