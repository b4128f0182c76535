export * from '@copra/audio';
export * from '@copra/core';
export * from '@copra/input';
export * from '@copra/physics';
export * from '@copra/physics/2d';
export * from '@copra/render';
export * from '@copra/ui';

export * from './aliases';
// Earlier versions of Creator 3.x export these two.
export { AnimationEventType as EventType } from '@copra/core/internal';
export { ConeCollider as ConeColliderComponent } from '@copra/physics';
export { builtinResMgr } from './built-in-resources';
export { createGame } from './create-game';
export type { GameOptions } from './game-config';
export { Event } from './legacy-event';
export * from './cocos-globals';
export { isDisplayStats, Profiler, profiler, setDisplayStats } from './profiler';
