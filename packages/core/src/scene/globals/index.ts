export { AmbientInfo } from './ambient-info';
export { FogInfo } from './fog-info';
export { PostSettingsInfo, SceneGlobals } from './scene-globals';
export { ShadowsInfo } from './shadows-info';
export { SkyboxInfo } from './skybox-info';
