import { Vec3 } from '@copra/core';
import { isSane } from '../checks';

/** The first three axes of a joint are moves along x, y and z. The others are turns about them. */
export const FIRST_ANGULAR = 3;
/** Cocos's default `breakForce` and `breakTorque`. A joint with these is not watched. */
export const UNBREAKABLE = 1e8;

export interface Motor {
  /** With a target, its size is the speed on the way there. */
  readonly velocity: number;
  readonly target: number | null;
  /** The largest force or torque. */
  readonly strength: number;
}

/** How body A may move against body B on one axis, in units or radians. At first it is locked. */
export class AxisPlan {
  lower = 0;
  upper = 0;
  /** The share of its speed that a body keeps when it reaches a limit. */
  restitution = 0;
  /** Pulls the body back inside the limits, which then do not stop it. */
  spring: { readonly stiffness: number; readonly damping: number } | null = null;
  motor: Motor | null = null;

  get isLocked(): boolean {
    return this.lower === 0 && this.upper === 0 && !this.spring;
  }

  get isLimited(): boolean {
    return !this.isLocked && this.upper < Infinity;
  }

  free(): this {
    this.lower = -Infinity;
    this.upper = Infinity;
    return this;
  }

  /** Limits that are crossed leave the axis free. */
  limit(lower: number, upper: number): this {
    if (!(lower <= upper && isSane(lower) && isSane(upper))) return this.free();
    this.lower = lower;
    this.upper = upper;
    return this;
  }
}

/** How a constraint wants its bodies joined. Pivots and axes are local, before scale. */
export class JointPlan {
  pivotA: Readonly<Vec3> = Vec3.ZERO;
  /** Null for the point that lies at `pivotA` when the joint is made. */
  pivotB: Readonly<Vec3> | null = null;
  /** The joint's x. */
  axis: Readonly<Vec3> = Vec3.UNIT_X;
  /** The joint's y, where that matters. */
  secondaryAxis: Readonly<Vec3> | null = null;
  readonly axes = Array.from({ length: 2 * FIRST_ANGULAR }, () => new AxisPlan());
  breakForce = UNBREAKABLE;
  breakTorque = UNBREAKABLE;
}
