import { Quat } from '../../math';
import { viewMetrics } from '../../screen/view-metrics';
import type { Camera } from './camera';
import type { Canvas } from './canvas';
import type { Lens } from './lens';
import type { Node } from '../node/node';

/** A way of looking at the scene: a Camera, or screen space. */
export interface Viewpoint {
  /** Higher is drawn later and picked first. */
  readonly priority: number;
  /** A mask of the layers that it sees. */
  readonly visibility: number;
  /** Describes the view as it is now. */
  readLens(out: Lens): Lens;
}

/** How far in front of the 2D plane a Canvas's camera stands. */
export const UI_CAMERA_DISTANCE = 1000;

/** The view of 2D nodes that have no camera: design units, from the bottom left, above all else. */
export const screenSpace: Viewpoint = {
  priority: Infinity,
  visibility: 0xffffffff,
  readLens(out) {
    const { visible, pixelWidth, pixelHeight, scaleX, scaleY } = viewMetrics;
    out.position.x = visible.x + visible.width / 2;
    out.position.y = visible.y + visible.height / 2;
    out.position.z = UI_CAMERA_DISTANCE;
    Quat.identity(out.rotation);
    out.orthographic = true;
    out.halfWidth = pixelWidth / scaleX / 2;
    out.halfHeight = pixelHeight / scaleY / 2;
    out.near = out.x = out.y = 0;
    out.far = 2 * UI_CAMERA_DISTANCE;
    out.width = pixelWidth;
    out.height = pixelHeight;
    return out;
  },
};

const cameras: Camera[] = [];
export const enabledCanvases = /* @__PURE__ */ new Map<Node, Canvas>();

/** The enabled cameras in drawing order: by priority, then in the order they were enabled. */
export const activeCameras: readonly Camera[] = cameras;

export function removeCamera(camera: Camera): void {
  const index = cameras.indexOf(camera);
  if (index >= 0) cameras.splice(index, 1);
}

export function placeCamera(camera: Camera): void {
  removeCamera(camera);
  cameras.push(camera);
  cameras.sort((a, b) => a.priority - b.priority);
}

/**
 * The one viewpoint that draws and picks a 2D node, if it sees the node's layer: the camera of the
 * nearest Canvas that has one, or else screen space. A camera that is not in `activeCameras` shows
 * nothing. `Change.Tree` and `Change.Appearance` tell when the answer may differ.
 */
export function viewpointOf2D(start: Node): Viewpoint {
  for (let node: Node | null = start; node !== null; node = node._parent) {
    const camera = enabledCanvases.get(node)?.cameraComponent;
    if (camera) return camera;
  }
  return screenSpace;
}

/** Whether a Canvas keeps this camera aligned with the screen. It then sees no 3D nodes. */
export function isCanvasCamera(camera: Camera): boolean {
  return camera.__alignedCanvases > 0;
}
