import { isCocosProject } from '../../base/cocos-project';
import { Quat } from '../../math';
import { viewMetrics } from '../../screen/view-metrics';
import { Change, markSubtreeChanged } from '../node/changes';
import type { Camera } from './camera';
import type { Canvas, RenderRoot2D } from './canvas';
import type { Lens } from './lens';
import type { Node } from '../node/node';

/** A way of looking at the scene: a Camera, or screen space. */
export interface Viewpoint {
  /** Higher is drawn later and picked first. */
  readonly priority: number;
  /** A mask of the layers that it sees. */
  readonly visibility: number;
  /** Describes the view as it is now. */
  __readLens(out: Lens): Lens;
}

/** How far in front of the 2D plane a Canvas's camera stands. */
export const UI_CAMERA_DISTANCE = 1000;

/** The view of 2D nodes that have no camera: design units, from the bottom left, above all else. */
export const screenSpace: Viewpoint = {
  priority: Infinity,
  visibility: 0xffffffff,
  __readLens(out) {
    const { visible, pixelWidth, pixelHeight, scaleX, scaleY } = viewMetrics;
    // A camera's versions are positive.
    out.version = -1 - viewMetrics.version;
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
/** The enabled Canvases and other roots of 2D nodes. */
export const roots2D = /* @__PURE__ */ new Map<
  Node,
  RenderRoot2D & Partial<Pick<Canvas, 'cameraComponent'>>
>();

/** The view of a project's 2D nodes that have no root or no camera. */
const unseen: Viewpoint = { ...screenSpace, visibility: 0 };

/** The enabled cameras in drawing order: by priority, then in the order they were enabled. */
export const activeCameras: readonly Camera[] = cameras;

/** Makes 2D nodes that are matched with a camera by their layer look for it again. */
export function camerasChanged(): void {
  for (const [node, root] of roots2D) {
    if (isCocosProject() || !('cameraComponent' in root)) {
      markSubtreeChanged(node, Change.Appearance);
    }
  }
}

export function removeCamera(camera: Camera): void {
  const index = cameras.indexOf(camera);
  if (index >= 0) cameras.splice(index, 1);
  camerasChanged();
}

export function placeCamera(camera: Camera): void {
  removeCamera(camera);
  if (camera.targetTexture) return;
  cameras.push(camera);
  cameras.sort((a, b) => a.priority - b.priority);
}

const COLOR_OR_SKY = 9;

/**
 * The camera that shows a layer best: `preferred`, or else the last that fills the canvas, or else
 * any. Those whose picture a later camera clears do not count.
 */
function cameraOfLayer(layer: number, preferred: Camera | null | undefined): Viewpoint {
  let best: Camera | undefined;
  let bestIsFull = false;
  for (let i = cameras.length - 1; i >= 0; i--) {
    const camera = cameras[i];
    const isFull = camera.rect.width >= 1 && camera.rect.height >= 1;
    if (camera.visibility & layer) {
      if (camera === preferred) return camera;
      if (!best || (isFull && !bestIsFull)) {
        best = camera;
        bestIsFull = isFull;
      }
    }
    if (best && isFull && camera.clearFlags & COLOR_OR_SKY) break;
  }
  return best ?? unseen;
}

/**
 * The main viewpoint that draws and picks a 2D node, if it sees the node's layer: the camera of the
 * nearest Canvas that has one, or else screen space. In a project, and under a RenderRoot2D, it is
 * a camera that sees the layer. A camera that is not in `activeCameras` shows nothing.
 * `Change.Tree`, `Change.Layer` and `Change.Appearance` show when the answer may differ.
 */
export function viewpointOf2D(start: Node): Viewpoint {
  // In a Cocos project, layers alone decide which camera sees a node, whether it is 2D or 3D.
  const isCocos = isCocosProject();
  for (let node: Node | null = start; node !== null; node = node._parent) {
    const root = roots2D.get(node);
    if (!root) continue;
    const camera = root.cameraComponent;
    if (isCocos || camera === undefined) return cameraOfLayer(start._layer, camera);
    if (camera) return camera;
  }
  return isCocos ? unseen : screenSpace;
}

/** Whether each camera that sees a 2D node's layer draws and picks it, and not only the main one. */
export function isMatchedByLayer(start: Node): boolean {
  for (let node: Node | null = start; node !== null; node = node._parent) {
    const root = roots2D.get(node);
    if (!root) continue;
    if (isCocosProject() || root.cameraComponent === undefined) return true;
    if (root.cameraComponent) return false;
  }
  return false;
}

/** Whether a Canvas keeps this camera for itself, so that it sees no 3D nodes. Never in a project. */
export function isCanvasCamera(camera: Camera): boolean {
  return camera.__alignedCanvases > 0 && !isCocosProject();
}
