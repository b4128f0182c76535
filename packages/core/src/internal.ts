// What crosses the boundary between core and the other Copra packages. They pin core's exact
// version; this entry is no part of the public API, and may change in any release.

// Change tracking and fast access to transforms
export { Change, ChangeQueue, markChanged, markSubtreeChanged } from './scene/changes';
export type { Watch } from './scene/changes';
export { childrenOf } from './scene/child-list';
export { setWorldPose, toWorld } from './scene/transform/world';
export { copyWorldMatrix, worldData, worldOffset } from './scene/transform/world-matrix';

// What picking and drawing have to agree on
export { passesClips, setClip } from './scene/clip';
export type { Clip } from './scene/clip';
export { lineSources } from './scene/debug-lines';
export type { LineSink, LineSource } from './scene/debug-lines';
export { compareTreeOrder } from './scene/hierarchy';
export { hitShapes } from './scene/hit-shape';
export type { HitShape } from './scene/hit-shape';
export { raycastMesh } from './mesh/raycast-mesh';
export { Lens } from './scene/lens';
export {
  areEventsPaused,
  isInteractive,
  isShown,
  listensToGestures,
  listensToMouse,
  pointerTargets,
} from './scene/pointer-state';
export { intersectRectangle } from './scene/rectangle';
export { uiTransformOf } from './scene/ui-transform';
export { activeCameras, isCanvasCamera, screenSpace, viewpointOf2D } from './scene/viewpoints';
export type { Viewpoint } from './scene/viewpoints';
export { viewMetrics } from './runtime/view-metrics';

// Events on the engine's behalf
export { announce, clearListeners } from './events/event-target';
export { canonicalType } from './events/event-types';
export { ListenerTable } from './events/listener-table';
export { notify } from './scene/node-events';
export { deliverEvent, hearsPointerEvent } from './scene/propagation';
export type { Audience } from './scene/propagation';

// Joining the game
export { createCanvasPlatform } from './runtime/canvas-platform';
export { badValue, describeValue, pathOf, reportError, wrongClass } from './runtime/errors';
export { holdFrames } from './runtime/game';
export { warnOnce } from './runtime/log';
export { onGameEnd, perGame } from './runtime/per-game';
export { addSystem, runPhase } from './runtime/systems';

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
export { Ray } from './geometry/ray';
export { Sphere } from './geometry/sphere';

export { List } from './utils/list';
export type { AnyFunction, Untyped } from './utils/types';
