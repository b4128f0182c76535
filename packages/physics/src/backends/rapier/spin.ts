import { Quat, Vec3 } from '@copra/core';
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

const spin = /* @__PURE__ */ new Vec3();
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

/**
 * Lets bodies spin faster than Rapier allows. Contacts and joints need the true spin, so for a body
 * that has any, the step is split into parts. A free body is turned by its extra spin after the step.
 */
export class FastSpins {
  private readonly watched = new SlotSet<'spinSlot', NativeBody>('spinSlot');
  private readonly slowed = new List<NativeBody>();
  private readonly extras: Vec3[] = [];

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
      slowed.push(native);
      native.rigidBody.setAngvel(spin.multiplyScalar((0.5 * TOP_TURN) / angle), false);
      extra.subtract(spin);
    }
  }

  afterPart(dt: number): void {
    const { slowed, extras } = this;
    for (let i = 0; i < slowed.length; i++) {
      const { rigidBody } = slowed.at(i);
      rigidBody.rotation(rotation);
      rigidBody.setRotation(advanceRotation(rotation, extras[i], dt), false);
      const kept = 1 / (1 + dt * rigidBody.angularDamping());
      rigidBody.setAngvel(Vec3.scaleAndAdd(spin, rigidBody.angvel(spin), extras[i], kept), false);
    }
    slowed.truncate(0);
  }
}
