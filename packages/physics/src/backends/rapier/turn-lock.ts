import { Quat, Vec3 } from '@copra/core';
import type { NativeBody } from './natives';

const AXES = ['x', 'y', 'z'] as const;
/** How many times its inertia a body has about a locked axis. More is lost in the solver's rounding. */
const STIFFNESS = 1e4;
/** A slower spin, in radians per second, is rounding. */
const LEAST_SPIN = 1e-4;
/** Rapier keeps a smaller turn, since setting a rotation would keep the body awake. */
const LEAST_DRIFT = 5e-5;

const spin = /* @__PURE__ */ new Vec3();
const local = /* @__PURE__ */ new Vec3();
const inertia = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();
const inverse = /* @__PURE__ */ new Quat();

export function countLocks({ x, y, z }: Readonly<Vec3>): number {
  return +(x === 0) + +(y === 0) + +(z === 0);
}

/**
 * Keeps the friction of a body that has locked moves and locked turns, as in a side-scrolling game.
 *
 * Rapier solves friction for both directions along a surface at once, and gives none if the body
 * cannot yield in one of them. So such a body gets a great inertia in place of the lock on its turns,
 * and the little that it still turns is taken back after each step.
 */
export class TurnLock {
  /** 1 for each world axis that the body may turn about, and 0 for the others. */
  private readonly free: Vec3;
  private isHeavy = false;

  static isNeeded(linear: Readonly<Vec3>, angular: Readonly<Vec3>): boolean {
    return countLocks(linear) % 3 > 0 && countLocks(angular) > 0;
  }

  constructor(
    private readonly native: NativeBody,
    private readonly mass: number,
    { x, y, z }: Readonly<Vec3>,
  ) {
    this.free = new Vec3(+!!x, +!!y, +!!z);
  }

  /** Takes over the rotation, the spin and the joints that a script has given the body. */
  update(): void {
    const { native, free } = this;
    native.rigidBody.angvel(spin);
    // A script may still spin the body about a locked axis, which needs Rapier's own lock.
    const isSpun = Vec3.distance(Vec3.multiply(local, spin, free), spin) > LEAST_SPIN;
    this.isHeavy = !isSpun && native.repeatingJoints === 0;
    if (this.isHeavy) this.weighDown(native.body.pose.rotation);
    else this.apply(native.inertia, Quat.IDENTITY, native.repeatingJoints > 0 ? Vec3.ONE : free);
  }

  /** Takes the turn about the locked axes out of the rotation that a step has given the body. */
  correct(rotation: Quat): void {
    if (!this.isHeavy) return;
    const { free } = this;
    const { rigidBody, body } = this.native;
    rigidBody.angvel(spin);
    if (!Vec3.multiply(local, spin, free).strictEquals(spin)) rigidBody.setAngvel(local, false);
    Quat.multiply(turn, rotation, Quat.conjugate(inverse, body.pose.rotation));
    const { x, y, z } = Vec3.multiply(local, turn, free);
    const drift = Vec3.distance(local, turn);
    Quat.multiply(rotation, turn.set(x, y, z, turn.w), body.pose.rotation);
    Quat.normalize(rotation, rotation);
    if (drift > LEAST_DRIFT) rigidBody.setRotation(rotation, false);
    // With one free axis, a turn leaves the inertia as it is.
    if (countLocks(free) === 1 && local.length() > LEAST_DRIFT) this.weighDown(rotation);
  }

  /** Gives the body an inertia along the world's axes: its own about the free ones. */
  private weighDown(rotation: Readonly<Quat>): void {
    const own = this.native.inertia;
    Quat.conjugate(inverse, rotation);
    for (let i = 0; i < 3; i++) {
      local.set(0, 0, 0)[AXES[i]] = 1;
      const { x, y, z } = Vec3.transformQuat(local, local, inverse);
      inertia[AXES[i]] = this.free[AXES[i]]
        ? 1 / ((x * x) / own.x + (y * y) / own.y + (z * z) / own.z)
        : STIFFNESS * Math.max(own.x, own.y, own.z);
    }
    this.apply(inertia, inverse, Vec3.ONE);
  }

  private apply(about: Readonly<Vec3>, frame: Readonly<Quat>, { x, y, z }: Readonly<Vec3>): void {
    const { rigidBody } = this.native;
    rigidBody.setAdditionalMassProperties(this.mass, Vec3.ZERO, about, frame, false);
    rigidBody.setEnabledRotations(x !== 0, y !== 0, z !== 0, false);
    rigidBody.recomputeMassPropertiesFromColliders();
  }
}
