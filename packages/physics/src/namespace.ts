// Cocos's `physics` namespace.
export * from './physics';
export { selector } from './world/physics-system';
