import { Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import type { Dynamics } from '../backends/backend';
import { ERigidBodyType } from '../enums';
import type { Body } from './body';

const linear = /* @__PURE__ */ new Vec3();
const angular = /* @__PURE__ */ new Vec3();

/** The strongest push for each kilogram. It is short of overflowing. */
const STRONGEST = 1e9;

function restrain(push: Vec3, mass: number): void {
  const excess = push.length() / (mass * STRONGEST);
  if (excess > 1) push.multiplyScalar(1 / excess);
}

/** What a body was given before it entered the world. */
class PendingMotion {
  readonly velocity = new Vec3();
  readonly spin = new Vec3();
  readonly angularImpulse = new Vec3();
  isAsleep = false;
}

/** A body's velocities, forces and sleep. What is set before its node is active waits until it is. */
export class Motion {
  forcedSlot = -1;
  private readonly force = new Vec3();
  private readonly torque = new Vec3();
  private waiting: PendingMotion | null = null;

  constructor(private readonly body: Body) {}

  get isSleeping(): boolean {
    const dynamics = this.dynamics();
    if (!dynamics) return this.waiting?.isAsleep ?? false;
    return this.body.type === ERigidBodyType.DYNAMIC && dynamics.isSleeping(this.body);
  }

  setSleeping(isSleeping: boolean): void {
    if (!this.isDynamic) return;
    const dynamics = this.dynamics();
    if (dynamics) dynamics.setSleeping(this.body, isSleeping);
    else (this.waiting ??= new PendingMotion()).isAsleep = isSleeping;
  }

  readVelocity(isAngular: boolean, out: IVec3Like): void {
    const dynamics = this.dynamics();
    if (dynamics) dynamics.readVelocity(this.body, isAngular, out);
    else Vec3.copy(out, (isAngular ? this.waiting?.spin : this.waiting?.velocity) ?? Vec3.ZERO);
  }

  setVelocity(isAngular: boolean, value: Readonly<IVec3Like>): void {
    if (!this.isDynamic) return;
    const dynamics = this.dynamics();
    if (dynamics) return dynamics.setVelocity(this.body, isAngular, value);
    this.waiting ??= new PendingMotion();
    if (Vec3.lengthSqr(value) > 0) this.waiting.isAsleep = false;
    Vec3.copy(isAngular ? this.waiting.spin : this.waiting.velocity, value);
  }

  /** Applies an impulse now, or a force over the next step. Both parts are in world space. */
  push(isImpulse: boolean, straight: Readonly<IVec3Like>, turning: Readonly<IVec3Like>): void {
    const { body } = this;
    if (!this.isDynamic || !body.rigidBody) return;
    // The inertia that meets an impulse depends on how the node is turned right now.
    if (isImpulse && body.isBehindNode) body.refresh();
    const dynamics = this.dynamics();
    Vec3.multiply(linear, straight, body.rigidBody.linearFactor);
    Vec3.multiply(angular, turning, body.rigidBody.angularFactor);
    restrain(linear, body.rigidBody.mass);
    restrain(angular, body.rigidBody.mass);
    if (!isImpulse) {
      this.force.add(linear);
      this.torque.add(angular);
      body.world?.forced.add(this);
    } else if (dynamics) dynamics.applyImpulse(body, linear, angular);
    else {
      const { velocity, angularImpulse } = (this.waiting ??= new PendingMotion());
      this.waiting.isAsleep = false;
      Vec3.scaleAndAdd(velocity, velocity, linear, 1 / body.rigidBody.mass);
      angularImpulse.add(angular);
    }
  }

  clearForces(): void {
    this.force.set(0, 0, 0);
    this.torque.set(0, 0, 0);
  }

  clearVelocity(): void {
    this.setVelocity(false, Vec3.ZERO);
    this.setVelocity(true, Vec3.ZERO);
    this.waiting?.angularImpulse.set(0, 0, 0);
  }

  /** Drops all that waits. */
  clear(): void {
    this.waiting = null;
    this.clearForces();
    this.body.world?.forced.delete(this);
  }

  /** Hands the forces to the back end for the coming step. */
  spendForces(dynamics: Dynamics): void {
    const { body, force, torque } = this;
    const isPushed = force.lengthSqr() + torque.lengthSqr() > 0;
    if (isPushed && body.type === ERigidBodyType.DYNAMIC) dynamics.applyForce(body, force, torque);
    this.clearForces();
  }

  /** Hands over what has waited for the back end to make the body. */
  launch(): void {
    const { body, waiting } = this;
    const dynamics = body.world?.backend.dynamics;
    if (!dynamics || body.type !== ERigidBodyType.DYNAMIC) return;
    body.world?.forced.add(this);
    if (!waiting) return;
    this.waiting = null;
    dynamics.setVelocity(body, false, waiting.velocity);
    dynamics.setVelocity(body, true, waiting.spin);
    dynamics.applyImpulse(body, Vec3.ZERO, waiting.angularImpulse);
    if (waiting.isAsleep) dynamics.setSleeping(body, true);
  }

  private get isDynamic(): boolean {
    const { rigidBody } = this.body;
    return rigidBody !== null && rigidBody.enabled && rigidBody.isDynamic;
  }

  /** The back end, brought up to date, if it moves the body as the RigidBody's type says. */
  private dynamics(): Dynamics | null {
    const { body } = this;
    if (body.isStale) body.refresh();
    return body.world && body.type === body.rigidBody?.type ? body.world.backend.dynamics : null;
  }
}
