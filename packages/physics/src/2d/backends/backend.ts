import type { IVec2Like, Rect } from '@copra/core';
import type { Collider2D } from '../components/collider-2d';
import type { Outline } from '../geometry/outline';
import { warnAt } from '../world';
import type { Box2DBackend } from './box2d/backend';

/** Where a component keeps its counterpart in the back end. */
export const handle = /* @__PURE__ */ Symbol();
/** The method with which a collider writes its form in its node's space. */
export const describe = /* @__PURE__ */ Symbol();

/** An enabled collider in a back end. */
export interface Shape2D {
  readonly collider: Collider2D;
  /** Notes that the collider's form may have changed. */
  invalidate(): void;
  /** Takes all of the collider's present settings. */
  apply(): void;
  regroup(): void;
  remove(): void;
  /** Writes its form in world pixels, as the back end has it now. */
  readOutline(out: Outline): Outline;
}

export interface Backend2D {
  /** Null for a back end that only finds overlaps. */
  readonly dynamics: Box2DBackend | null;
  readonly shapes: ReadonlySet<Shape2D>;
  addShape(collider: Collider2D): Shape2D;
  /** Takes over what scripts did to nodes. */
  readNodes(): void;
  /** @param stepsLeft How many steps this frame still gets, including this one. */
  step(dt: number, stepsLeft: number): void;
  testPoint(point: Readonly<IVec2Like>): Collider2D[];
  testAABB(rect: Readonly<Rect>): Collider2D[];
}

/** Empties an outline that has a bad number, which a script can write into a size or a point. */
export function keepSane(outline: Outline, { node }: Collider2D): Outline {
  if (outline.isSane()) return outline;
  warnAt(node, 'A 2D collider is ignored, because its form is not finite or lies beyond ±1e12.');
  return outline.resize(0);
}
