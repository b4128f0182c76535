import type { Collider, Shape as RapierShape } from '@dimforge/rapier3d-compat';
import { Quat, Vec3 } from '@copra/core';
import { EColliderType } from '../../enums';
import { Pose } from '../../shapes/pose';
import { Solid } from '../../shapes/solid';
import type { Shape } from '../../world/shape';
import { castForm } from './casts';
import { formOf } from './forms';
import { CONTACT_DISTANCE, nativeShape } from './natives';
import type { Rapier } from './natives';

const AXES = ['x', 'y', 'z'] as const;

const shrunk = /* @__PURE__ */ new Solid();
const pose = /* @__PURE__ */ new Pose();
const middle = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/**
 * A slightly smaller copy of a shape, for sweeps. It does not touch the floor that the shape slides
 * on, nor the seams in that floor, so a sweep finds only what the shape really runs into.
 */
export class Core {
  /** Half the shape's smallest size. */
  readonly thickness: number;
  /** How far it lies inside the shape. */
  readonly inset: number;
  /** How far the shape can be taken back from where the core hit, and still touch. */
  readonly slack: number;
  private readonly form: RapierShape;
  private readonly offset = new Pose();

  static of(rapier: Rapier, shape: Shape): Core {
    return (nativeShape(shape).core ??= new Core(rapier, shape.solid));
  }

  private constructor(rapier: Rapier, solid: Solid) {
    const { half, mesh, kind } = solid;
    this.thickness = Math.max(Math.min(half.x, half.y, half.z), CONTACT_DISTANCE);
    this.inset = Math.min(Math.max(0.1 * this.thickness, 3 * CONTACT_DISTANCE), this.thickness / 2);
    this.slack = mesh || kind === EColliderType.CONE ? 0 : 0.95 * this.inset;
    shrunk.copy(solid);
    shrunk.convex = mesh !== null;
    for (const axis of AXES) {
      shrunk.half[axis] = Math.max(half[axis] - this.inset, half[axis] / 2);
      if (half[axis] > 0) shrunk.meshScale[axis] *= shrunk.half[axis] / half[axis];
    }
    this.offset.copy(solid.offset);
    solid.readMiddle(middle).subtract(shrunk.readMiddle(pose.position));
    solid.offset.pointToWorld(this.offset.position, middle);
    this.form = formOf(rapier, shrunk);
    // Rapier would make the form again for each sweep, hull and all. Its finalizer frees this one.
    const raw = this.form.intoRaw() ?? new rapier.Ball(this.inset).intoRaw();
    raw.free = () => {};
    this.form.intoRaw = () => raw;
  }

  /**
   * Moves the core by `shift`, from where its body stands at `from`.
   *
   * @returns The share of the way at which it hits, with the target's normal in `outNormal`; or -1.
   */
  cast(target: Collider, from: Pose, shift: Readonly<Vec3>, outNormal: Vec3): number {
    const hit = castForm(target, this.form, pose.compose(from, this.offset), shift, 1);
    if (!hit) return -1;
    Vec3.transformQuat(outNormal, hit.normal1, target.rotation(turn));
    return outNormal.dot(shift) < 0 ? hit.time_of_impact : -1;
  }

  /** Whether the shape touches a surface of the target with this normal, when its body stands at `at`. */
  restsOn(target: Collider, at: Pose, normal: Readonly<Vec3>): boolean {
    const { position, rotation } = pose.compose(at, this.offset);
    const contact = target.contactShape(this.form, position, rotation, 2 * this.inset);
    return !!contact && Vec3.dot(contact.normal1, normal) > 0.999;
  }
}
