import { Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { SlotSet } from '../../world/slot-set';
import type { NativeBody } from './natives';
import { touchesSolid } from './sleep';

/** Rapier's limit, in radians per step. Its bindings cannot change it. */
const TOP_TURN = Math.PI / 4;
/** A body that turns more than this in a step may soon reach the limit. */
export const FAST_TURN = 0.4 * TOP_TURN;
const MOST_PARTS = 16;
/** The largest turn per step that a joint sees whole. */
export const TOP_JOINT_TURN = 0.89 * TOP_TURN * MOST_PARTS;

const spin = /* @__PURE__ */ new Vec3();
const local = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();
const rotation = /* @__PURE__ */ new Quat();

/** Turns a rotation by a world-space spin over some seconds. */
export function advanceRotation(out: Quat, by: Readonly<Vec3>, seconds: number): Quat {
  const speed = by.length();
  if (speed === 0 || seconds === 0) return out;
  const share = Math.sin((speed * seconds) / 2) / speed;
  turn.set(by.x * share, by.y * share, by.z * share, Math.cos((speed * seconds) / 2));
  return Quat.multiply(out, turn, out);
}

/** Twice the energy of a body's spin. */
export function energyOf({ body, inertia }: NativeBody, rate: Readonly<IVec3Like>): number {
  const { x, y, z } = body.pose.directionToLocal(local, rate);
  return inertia.x * x * x + inertia.y * y * y + inertia.z * z * z;
}

/**
 * Lets bodies spin faster than Rapier allows. Contacts and joints need the true spin, so for a body
 * that has any, the step is split into parts. A free body is turned by its extra spin after the step.
 */
export class FastSpins {
  private readonly watched = new SlotSet<'spinSlot', NativeBody>('spinSlot');
  private readonly slowed = new List<NativeBody>();
  private readonly extras: Vec3[] = [];
  private readonly extraEnergies: number[] = [];

  watch(native: NativeBody): void {
    this.watched.add(native);
  }

  remove(native: NativeBody): void {
    this.watched.delete(native);
  }

  /** How many parts a step needs: a power of two, so that the number seldom changes. */
  countParts(dt: number): number {
    const { watched } = this;
    let parts = 1;
    for (let i = watched.size - 1; i >= 0; i--) {
      const native = watched.at(i);
      const { body } = native;
      const angle = Vec3.len(native.rigidBody.angvel(spin)) * dt;
      if (!(angle > FAST_TURN)) watched.delete(native);
      else if (body.joints.length > 0 || native.glide?.hasStruck || touchesSolid(body)) {
        while (parts < MOST_PARTS && angle / parts > 0.8 * TOP_TURN) parts *= 2;
      }
    }
    return parts;
  }

  beforePart(dt: number): void {
    const { watched, slowed, extras } = this;
    for (let i = 0; i < watched.size; i++) {
      const native = watched.at(i);
      const angle = Vec3.len(native.rigidBody.angvel(spin)) * dt;
      if (angle <= 0.9 * TOP_TURN || native.body.type !== ERigidBodyType.DYNAMIC) continue;
      const extra = (extras[slowed.length] ??= new Vec3()).set(spin);
      native.rigidBody.setAngvel(spin.multiplyScalar((0.5 * TOP_TURN) / angle), false);
      this.extraEnergies[slowed.length] = energyOf(native, extra) - energyOf(native, spin);
      extra.subtract(spin);
      slowed.push(native);
    }
  }

  afterPart(dt: number): void {
    const { slowed, extras } = this;
    for (let i = 0; i < slowed.length; i++) {
      const native = slowed.at(i);
      const { rigidBody } = native;
      rigidBody.rotation(rotation);
      rigidBody.setRotation(advanceRotation(rotation, extras[i], dt), false);
      const kept = 1 / (1 + dt * rigidBody.angularDamping());
      const most = energyOf(native, rigidBody.angvel(spin)) + this.extraEnergies[i];
      const energy = energyOf(native, Vec3.scaleAndAdd(spin, spin, extras[i], kept));
      // A step that saw only part of the spin must not add energy to the rest, except by a torque.
      const isDriven =
        Vec3.lengthSqr(rigidBody.userTorque(local)) > 0 && !touchesSolid(native.body);
      if (energy > most && !isDriven) spin.multiplyScalar(Math.sqrt(most / energy));
      rigidBody.setAngvel(spin, false);
    }
    slowed.truncate(0);
  }
}
