// What crosses the boundary between core and the other Copra packages. They pin core's exact
// version; this entry is no part of the public API, and may change in any release.

// Change tracking and fast access to transforms
export { Change, ChangeQueue, markChanged, markSubtreeChanged } from './scene/node/changes';
export type { Watch } from './scene/node/changes';
export { childrenOf } from './scene/node/child-list';
export { setWorldPose, toWorld } from './scene/transform/world';
export { POSITION, ROTATION, SCALE } from './scene/transform/storage';
export { copyWorldMatrix, worldData, worldOffset } from './scene/transform/world-matrix';

// What picking and drawing have to agree on
export { passesClips, setClip } from './scene/view/clip';
export type { Clip } from './scene/view/clip';
export { lineSources } from './scene/view/debug-lines';
export type { LineSink, LineSource } from './scene/view/debug-lines';
export { compareTreeOrder } from './scene/node/hierarchy';
export { hitShapes } from './scene/events/hit-shape';
export type { HitShape } from './scene/events/hit-shape';
export { Lens } from './scene/view/lens';
export {
  areEventsPaused,
  isInteractive,
  isShown,
  listensToGestures,
  listensToMouse,
  pointerTargets,
} from './scene/events/pointer-state';
export { intersectRectangle } from './scene/view/rectangle';
export { uiTransformOf } from './scene/view/ui-transform';
export {
  activeCameras,
  isCanvasCamera,
  isMatchedByLayer,
  screenSpace,
  viewpointOf2D,
} from './scene/view/viewpoints';
export type { Viewpoint } from './scene/view/viewpoints';
export { viewMetrics } from './screen/view-metrics';

// Events on the engine's behalf
export { announce, clearListeners } from './events/event-target';
export { canonicalType } from './events/event-types';
export { ListenerRun } from './events/listener-list';
export { ListenerTable } from './events/listener-table';
export { notify } from './scene/events/node-events';
export { deliverEvent, finishListeners, receivesPointerEvent } from './scene/events/propagation';
export type { Audience } from './scene/events/propagation';

// Declaring fields, and checking their values
export { classNameOf } from './classes/class-registry';
export {
  brokenRule,
  check,
  field,
  fieldChanged,
  savedWithPublicNames,
  stored,
} from './classes/field';
export * from './classes/rules';
export { enterScript, isInScript, loadScriptsAgain, noteRegistration } from './base/script-scope';
export { isCocosProject, markAsCocosProject } from './base/cocos-project';
export { isStrict, refuse } from './base/strictness';

export * from './animation/internal';
export * from './assets/internal';
export * from './mesh/internal';
export * from './model/internal';

// Joining the game
export { onBeforeDisable } from './scene/component/lifecycle';
export { createCanvasPlatform } from './screen/canvas-platform';
export { badValue, describeValue, pathOf, reportError, wrongClass } from './base/errors';
export { isPageHidden } from './screen/view';
export { holdLogic, setFirstScene } from './game/director';
export { holdFrames } from './game/game';
export { warnOnce } from './base/log';
export { onGameEnd, perGame } from './base/per-game';
export { addSystem, phases, runPhase } from './frame/systems';

// Outside their namespace, of which a bundler would keep all
export { AABB } from './geometry/aabb';
export { Capsule } from './geometry/capsule';
export { OBB } from './geometry/obb';
export {
  capsuleWithCapsule,
  obbCapsule,
  obbWithOBB,
  sphereCapsule,
  sphereOBB,
  sphereWithSphere,
} from './geometry/overlap-tests';
export { rayAABB } from './geometry/ray-tests';
export { hitTriangle } from './geometry/ray-triangle';
export { Ray } from './geometry/ray';
export { Sphere } from './geometry/sphere';
export { Triangle } from './geometry/triangle';

export { List } from './base/list';
export { Registry } from './base/registry';
export type { AnyFunction, Untyped } from './base/types';
export { addPlaceholder, placeholders } from './classes/class-registry';
export { createMemoryStore } from './screen/sys';
export { skewOf } from './scene/transform/skew';
