import { Color, Node, Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { badValue, hitShapes, perGame, uiTransformOf, wrongClass } from '@copra/core/internal';
import type { HitShape, LineSink } from '@copra/core/internal';
import { outlineRectangle } from './outlines';

/** Where lines go: those of a 2D node to the viewpoint that draws it, all others to the world. */
export interface LineTarget {
  readonly world: LineSink;
  sinkOf(node: Node): LineSink;
  outlineShape(shape: HitShape, color: Readonly<Color>): void;
}

export const debugState = /* @__PURE__ */ perGame(() => ({
  /** Null when headless. */
  target: null as LineTarget | null,
  hitAreas: false,
}));

const HIGHLIGHT = /* @__PURE__ */ new Color(255, 214, 64);
const AXIS_COLORS = [
  /* @__PURE__ */ new Color(255, 82, 82),
  /* @__PURE__ */ new Color(92, 224, 92),
  /* @__PURE__ */ new Color(80, 150, 255),
];

const origin = /* @__PURE__ */ new Vec3();
const tip = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();

function targetFor(node: Node): LineTarget | null {
  if (!(node instanceof Node)) throw wrongClass(null, 'debugDraw needs a Node', node);
  return node.isValid ? debugState().target : null;
}

function outlineTree(target: LineTarget, node: Node, color: Readonly<Color>): void {
  const ui = uiTransformOf(node);
  if (ui) return outlineRectangle(target.sinkOf(node), ui, color);
  const { components, children } = node;
  for (let i = 0; i < components.length; i++) {
    const shape = components[i] as unknown as HitShape;
    if (hitShapes.items.has(shape)) target.outlineShape(shape, color);
  }
  for (let i = 0; i < children.length; i++) {
    if (children[i].active) outlineTree(target, children[i], color);
  }
}

/** Lines over the scene, for debugging. Each call shows in the next frame only. */
export interface DebugDraw {
  /** Outlines all that a pointer can hit, in 2D and 3D, in every frame. */
  hitAreas: boolean;
  /** Draws a line in world space, which the 3D cameras see. */
  line(from: Readonly<IVec3Like>, to: Readonly<IVec3Like>, color?: Readonly<Color>): void;
  /** Outlines a 2D node's rectangle, or the meshes and colliders of a 3D node and its descendants. */
  outline(node: Node, color?: Readonly<Color>): void;
  /**
   * Draws a node's x, y and z axes in red, green and blue.
   *
   * @param length In world units; by default 1, or 50 for a 2D node.
   */
  axes(node: Node, length?: number): void;
}

export const debugDraw: DebugDraw = {
  get hitAreas() {
    return debugState().hitAreas;
  },
  set hitAreas(value) {
    debugState().hitAreas = value;
  },

  line(from, to, color = HIGHLIGHT) {
    if (typeof from?.x !== 'number' || typeof to?.x !== 'number' || !(color instanceof Color)) {
      throw badValue(null, "debugDraw.line's arguments", 'two points and a Color', [
        from,
        to,
        color,
      ]);
    }
    debugState().target?.world.addLine(from, to, color);
  },

  outline(node, color = HIGHLIGHT) {
    const target = targetFor(node);
    if (target) outlineTree(target, node, color);
  },

  axes(node, length) {
    const sink = targetFor(node)?.sinkOf(node);
    if (!sink) return;
    length ??= uiTransformOf(node) ? 50 : 1;
    node.getWorldPosition(origin);
    node.getWorldRotation(rotation);
    for (let axis = 0; axis < 3; axis++) {
      tip.set(+(axis === 0), +(axis === 1), +(axis === 2)).multiplyScalar(length);
      sink.addLine(origin, Vec3.transformQuat(tip, tip, rotation).add(origin), AXIS_COLORS[axis]);
    }
  },
};
