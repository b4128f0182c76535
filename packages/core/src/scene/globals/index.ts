export type { AmbientInfo, SceneGlobals, ShadowsInfo } from './scene-globals';
