export * from './exports/drawing-2d';
export * from './exports/drawing-3d';
export * from './exports/models';
export * from './exports/particles-3d';
export * from './exports/pictures';
export * from './exports/text';
export { attachToThree } from './three-app/attach';
export type { ThreeApp, ThreeAppOptions } from './three-app/attach';
