import { Vec2, Vec3 } from '@copra/core';
import type { ITouch, ITouchEvent, Node } from '@copra/core';
import { Lens, Ray, viewpointOf2D } from '@copra/core/internal';

const lens = /* @__PURE__ */ new Lens();
const ray = /* @__PURE__ */ new Ray();
const further = /* @__PURE__ */ new Vec3();

/** Drops the projection's rounding error, so that a drag of 60 pixels scrolls by exactly 60. */
const snap = (value: number): number => Math.round(value * 2 ** 24) / 2 ** 24;

/** The one finger that works a control. Others that land meanwhile are ignored. */
export class ControlTouch {
  /** Where it was last seen, in canvas pixels. */
  readonly location = new Vec2();
  /** Null while no finger is down. */
  id: number | null = null;

  /** Adopts the finger of a `touchstart`, unless another is still down. */
  press(event: ITouchEvent | undefined): boolean {
    const touch = event?.touch;
    if (!touch || (this.id !== touch.identifier && this.among(event.touches))) return false;
    this.id = touch.identifier;
    touch.getLocation(this.location);
    return true;
  }

  /** The adopted finger's touch, if the event is about it. */
  follow(event: ITouchEvent | undefined): ITouch | null {
    if (!event?.touch) return null;
    const touch =
      event.touch.identifier === this.id ? event.touch : this.among(event.changedTouches);
    touch?.getLocation(this.location);
    return touch;
  }

  /** Lets the finger go, if the event is about it. */
  lift(event: ITouchEvent | undefined): boolean {
    if (!this.follow(event)) return false;
    this.id = null;
    return true;
  }

  private among(touches: readonly ITouch[]): ITouch | null {
    for (let i = 0; i < touches.length; i++) {
      if (touches[i].identifier === this.id) return touches[i];
    }
    return null;
  }
}

/**
 * Where a point in canvas pixels lies in a 2D node's space. It goes through the node's camera, so
 * it holds for an interface that is scaled, turned or standing in the 3D world.
 */
export function pointIn(node: Node, { x, y }: Readonly<Vec2>, out: Vec3): Vec3 {
  viewpointOf2D(node).__readLens(lens).rayThrough(x, y, ray);
  node.inverseTransformPoint(out, ray.o);
  node.inverseTransformPoint(further, Vec3.add(further, ray.o, ray.d)).subtract(out);
  if (further.z !== 0) Vec3.scaleAndAdd(out, out, further, -out.z / further.z);
  return out.set(snap(out.x), snap(out.y), 0);
}
