import { Quat, Vec3 } from '@copra/core';
import type { Constraint } from '../components/constraint';
import { Pose } from '../shapes/pose';
import { Stale } from './body';
import type { Body } from './body';
import type { World } from './world';

/** What a hinge adds to a joint. Angles are those of A against B, in radians. */
interface HingeDrive {
  /** Null for no limit. */
  readonly limits: readonly [lower: number, upper: number] | null;
  /** Null for no motor. */
  readonly motor: { readonly velocity: number; readonly maxTorque: number } | null;
}

/** How a constraint wants its bodies joined. Pivots and the axis are local, before scale. */
export interface JointPlan {
  readonly pivotA: Readonly<Vec3>;
  /** Null for the point that lies at `pivotA` when the joint is made. */
  readonly pivotB: Readonly<Vec3> | null;
  readonly axis: Readonly<Vec3>;
  readonly drive: HingeDrive | null;
}

const inWorld = /* @__PURE__ */ new Pose();
const axis = /* @__PURE__ */ new Vec3();

/** An enabled constraint: it holds a frame on body A to a frame on body B, or in the world. */
export class Joint {
  /** A hinge turns about the x axis of the frames. */
  readonly frameA = new Pose();
  readonly frameB = new Pose();
  drive: HingeDrive | null = null;
  /** The back end's own. */
  native: unknown = null;
  staleSlot = -1;
  private isBuilt = false;
  private isAnchored = false;

  constructor(
    private readonly world: World,
    readonly constraint: Constraint,
    readonly a: Body,
    readonly b: Body | null,
  ) {
    for (const body of b ? [a, b] : [a]) body.joints = [...body.joints, this];
    this.invalidate();
    if (!this.constraint.enableCollision) this.refilter();
  }

  /** Takes it out of the back end, to be made anew before the next step. */
  invalidate(): void {
    if (this.isBuilt) this.world.backend.dynamics?.removeJoint(this);
    this.isBuilt = false;
    this.world.staleJoints.add(this);
  }

  /** Makes it in the back end, if both bodies are there. How they stand the first time is its rest. */
  build(): void {
    const { a, b, frameA, frameB } = this;
    if (!a.isBuilt || (b && !(b.isBuilt && this.constraint.connectedBody?.isValid))) {
      this.isAnchored = false;
      return;
    }
    const plan = this.constraint._plan();
    this.drive = plan.drive;
    Vec3.multiply(frameA.position, plan.pivotA, a.scale);
    if (!this.isAnchored) {
      Quat.rotationTo(frameA.rotation, Vec3.UNIT_X, Vec3.normalize(axis, plan.axis));
      inWorld.compose(a.pose, frameA);
      if (b) frameB.relate(b.pose, inWorld);
      else frameB.copy(inWorld);
    }
    if (b && plan.pivotB) Vec3.multiply(frameB.position, plan.pivotB, b.scale);
    // Pivots can be edited in place, past the setters' checks, and scale can take them out of range.
    if (!frameA.isSane || !frameB.isSane) return;
    this.world.backend.dynamics?.addJoint(this);
    this.isBuilt = this.isAnchored = true;
  }

  remove(): void {
    const { a, b } = this;
    this.invalidate();
    this.world.staleJoints.delete(this);
    for (const body of b ? [a, b] : [a]) body.joints = body.joints.filter((each) => each !== this);
    if (!this.constraint.enableCollision) this.refilter();
  }

  /** Has the contacts that exist between its bodies judged again. */
  refilter(): void {
    if (this.b) this.a.invalidate(Stale.Filter);
  }
}
