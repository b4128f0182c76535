import { isValid, Vec2, Vec3 } from '@copra/core';
import type { Node } from '@copra/core';
import {
  activeCameras,
  compareTreeOrder,
  isCanvasCamera,
  isShown,
  Lens,
  pathOf,
  screenSpace,
  toWorld,
  uiTransformOf,
  viewMetrics,
  viewpointOf2D,
} from '@copra/core/internal';
import type { Viewpoint } from '@copra/core/internal';
import { pickAt } from '@copra/input/internal';

/** Shares of a rectangle's width and height, the middle first. */
const SHARES = [0.5, 0.25, 0.75, 0.05, 0.95];

/** The canvas pixels at which a node shows, the best first, or why there are none. */
function pixelsOf(node: Node): Vec2[] | string {
  const ui = uiTransformOf(node);
  const cameras: readonly Viewpoint[] = activeCameras;
  const viewpoints = (
    ui
      ? [viewpointOf2D(node)].filter((each) => each === screenSpace || cameras.includes(each))
      : activeCameras.filter((camera) => !isCanvasCamera(camera)).reverse()
  ).filter(({ visibility }) => visibility & node.layer);
  if (viewpoints.length === 0) return 'it is hidden, because no camera sees its layer';
  if (ui && ui.width * ui.height === 0) return 'it is hidden, because its size is zero';
  const points = ui
    ? SHARES.flatMap((v) =>
        SHARES.map((u) => new Vec3((u - ui.anchorX) * ui.width, (v - ui.anchorY) * ui.height)),
      )
    : [new Vec3()];
  const pixels = viewpoints.flatMap((viewpoint) => {
    const lens = viewpoint.__readLens(new Lens());
    return points
      .map((point) => lens.project(toWorld(node, point, new Vec3()), new Vec3()))
      .filter(({ x, y, z }) => lens.covers(x, y) && (ui || (z >= 0 && z <= 1)))
      .filter(
        ({ x, y }) =>
          x <= viewMetrics.pixelWidth && y <= viewMetrics.pixelHeight && x >= 0 && y >= 0,
      )
      .map(({ x, y }) => new Vec2(x, y));
  });
  if (pixels.length === 0) return 'it is off screen';
  const shown = pixels.filter((pixel) => !ui || ui.hitTest(pixel));
  return shown.length > 0 ? shown : 'it is hidden by a mask or by a scale of zero';
}

/** The node that would take a touch that is meant for `node`, if there is one. */
function coverAt(node: Node, { x, y }: Vec2): Node | null {
  const picked = pickAt(x, y);
  if (!picked || picked.isChildOf(node) || node.isChildOf(picked)) return null;
  // A picture without a listener may lie on top of a node that has one.
  const isBelow = uiTransformOf(node) && !node.touchEnabled && compareTreeOrder(picked, node) < 0;
  return isBelow ? null : picked;
}

/** A canvas pixel at which a finger lands on the node, or else why there is none. */
export function findTapPoint(node: Node): Vec2 | string {
  if (!isValid(node, true)) return 'it is destroyed';
  if (!node.activeInHierarchy) return 'it is hidden, because it is not active in the running scene';
  if (!isShown(node)) return 'it is hidden, because it or an ancestor is not visible';
  const pixels = pixelsOf(node);
  if (typeof pixels === 'string') return pixels;
  const free = pixels.find((pixel) => !coverAt(node, pixel));
  return free ?? `it is covered by ${pathOf(coverAt(node, pixels[0]) as Node)}`;
}
