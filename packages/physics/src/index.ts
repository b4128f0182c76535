export * from './physics';
export * as physics from './namespace';
export { physicsPlugin } from './plugin';
export type { PhysicsOptions } from './plugin';
export type { PhysicsSettings } from './world/config';
