import { Quat, Vec3 } from '@copra/core';
import type { Constraint } from '../components/constraint';
import { PLAN } from '../components/keys';
import { Pose } from '../shapes/pose';
import { Stale } from './body';
import type { Body } from './body';
import type { JointPlan } from './joint-plan';
import type { World } from './world';

const inWorld = /* @__PURE__ */ new Pose();
const axis = /* @__PURE__ */ new Vec3();
const second = /* @__PURE__ */ new Vec3();

/** The rotation that takes x to the plan's axis, and y as near as it can to the secondary axis. */
function orient(out: Quat, plan: JointPlan): void {
  Quat.rotationTo(out, Vec3.UNIT_X, Vec3.normalize(axis, plan.axis));
  if (!plan.secondaryAxis) return;
  Vec3.transformQuat(second, plan.secondaryAxis, Quat.conjugate(inWorld.rotation, out));
  Quat.rotateX(out, out, Math.atan2(second.z, second.y));
}

/** An enabled constraint: it holds a frame on body A to a frame on body B, or in the world. */
export class Joint {
  /** A hinge turns about the x axis of the frames. */
  readonly frameA = new Pose();
  readonly frameB = new Pose();
  /** What it was last made from. */
  plan!: JointPlan;
  /** The back end's own. */
  native: unknown = null;
  staleSlot = -1;
  isBuilt = false;
  private isBroken = false;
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

  /** Takes it out of the back end, to be made again before the next step. */
  invalidate(): void {
    if (this.isBuilt) this.world.backend.dynamics?.removeJoint(this);
    this.isBuilt = false;
    this.world.staleJoints.add(this);
  }

  /** Makes it in the back end, if both bodies are there. How they stand the first time is its rest. */
  build(): void {
    const { a, b, frameA, frameB } = this;
    if (this.isBroken || a === b) return;
    if (!a.isBuilt || (b && !(b.isBuilt && this.constraint.connectedBody?.isValid))) {
      this.isAnchored = false;
      return;
    }
    const plan = (this.plan = this.constraint[PLAN]());
    Vec3.multiply(frameA.position, plan.pivotA, a.scale);
    if (!this.isAnchored) {
      orient(frameA.rotation, plan);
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

  /** Releases the bodies permanently. */
  break(): void {
    this.isBroken = true;
    this.invalidate();
    if (!this.constraint.enableCollision) this.refilter();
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
