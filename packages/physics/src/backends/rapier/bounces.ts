import { clamp, Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import { EColliderType, ERigidBodyType } from '../../enums';
import type { Pair } from '../../events/pair';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import { nativeBody } from './natives';
import type { NativeBody } from './natives';
import { energyOf } from './spin';

/** With a restitution up to this, a bounce loses more energy than Rapier can add. */
const LEAST_RESTITUTION = 0.5;

const vector = /* @__PURE__ */ new Vec3();

/** What a part of a step does to a bouncy body. Its energies are doubled. */
export class Bounce {
  /** The velocities that it would have without contacts. */
  readonly velocity = new Vec3();
  readonly spin = new Vec3();
  /** What contacts have added to those. */
  readonly kick = new Vec3();
  readonly spinKick = new Vec3();
  /** Gravity and forces. */
  readonly force = new Vec3();
  /** Its kinetic and potential energy before the step. */
  energy = 0;
  /** Whether it waits to be checked, and the number of the group that it was last checked in. */
  isWaiting = false;
  group = -1;
}

const isBouncy = (shape: Shape): boolean => shape.material.restitution > LEAST_RESTITUTION;

/**
 * Keeps bounces from adding energy. Rapier bounces each contact point alone, and turns the points
 * within the step, so it can throw a tumbling body higher than it fell. This weakens such a bounce.
 */
export class Bounces {
  /** Whether any dynamic body has had a bouncy material. */
  private isNeeded = false;
  private readonly watched = new List<NativeBody>();
  /** Bodies that touch each other. */
  private readonly group = new List<NativeBody>();
  private groups = 0;
  private isClosed = false;
  private hasCorners = false;

  constructor(private readonly world: World) {}

  /** Takes a shape's material. */
  update(shape: Shape): void {
    this.isNeeded ||= shape.body.type === ERigidBodyType.DYNAMIC && isBouncy(shape);
  }

  beforePart(awake: List<NativeBody>, dt: number): void {
    for (let i = 0; this.isNeeded && i < awake.length; i++) {
      const native = awake.at(i);
      const { body, rigidBody } = native;
      if (native.isRemoved || body.joints.length > 0 || !body.shapes.some(isBouncy)) continue;
      if (Vec3.lengthSqr(rigidBody.userTorque(vector)) > 0) continue;
      const bounce = (native.bounce ??= new Bounce());
      const { velocity, spin, force } = bounce;
      const mass = rigidBody.mass();
      const { x, y, z } = body.rigidBody?.linearFactor ?? Vec3.ONE;
      rigidBody.linvel(velocity);
      rigidBody.angvel(spin);
      rigidBody.userForce(force);
      Vec3.scaleAndAdd(force, force, this.world.gravity, mass * rigidBody.gravityScale());
      force.multiply3f(+!!x, +!!y, +!!z);
      bounce.energy =
        mass * velocity.lengthSqr() + energyOf(native, spin) - 2 * force.dot(body.pose.position);
      Vec3.scaleAndAdd(velocity, velocity, force, dt / mass);
      bounce.isWaiting = true;
      this.watched.push(native);
    }
  }

  /** Runs when the bodies have their new poses. */
  afterPart(): void {
    const { watched, group } = this;
    for (let i = 0; i < watched.length; i++) {
      this.groups++;
      this.isClosed = true;
      this.hasCorners = false;
      this.join(watched.at(i));
      for (let j = 0; j < group.length; j++) {
        const { shapes } = group.at(j).body;
        for (let k = 0; k < shapes.length; k++) shapes[k].pairs?.forEach(this.visit);
      }
      if (this.isClosed && this.hasCorners) this.limit();
      group.truncate(0);
    }
    watched.truncate(0);
  }

  private join(native: NativeBody): void {
    if (!native.bounce?.isWaiting) return;
    native.bounce.isWaiting = false;
    native.bounce.group = this.groups;
    this.group.push(native);
  }

  /** Adds a touched body to the group, or notes that it may have brought energy. */
  private readonly visit = ({ a, b, isTrigger, isTouching }: Pair, other: Shape): void => {
    if (isTrigger || !isTouching || !other.isAlive) return;
    const own = other === a ? b : a;
    const native = nativeBody(other.body);
    this.hasCorners ||= own.solid.kind !== EColliderType.SPHERE;
    if (a.material.restitution * b.material.restitution > 1) this.isClosed = false;
    if (other.body.type !== ERigidBodyType.DYNAMIC) {
      if (native.glide && native.glide.slot >= 0) this.isClosed = false;
    } else if (native.bounce?.isWaiting) this.join(native);
    else if (native.bounce?.group !== this.groups) this.isClosed = false;
  };

  /** Scales all of the group's kicks by one share, which keeps its momentum. */
  private limit(): void {
    const { group } = this;
    // With a share s of the kicks, the group gains the energy a s² + b s + c.
    let a = 0;
    let b = 0;
    let c = 0;
    for (let i = 0; i < group.length; i++) {
      const native = group.at(i);
      const { rigidBody, body } = native;
      const { velocity, spin, kick, spinKick, force, energy } = native.bounce as Bounce;
      const mass = rigidBody.mass();
      Vec3.subtract(kick, rigidBody.linvel(kick), velocity);
      Vec3.subtract(spinKick, rigidBody.angvel(vector), spin);
      const before = energyOf(native, spin);
      const added = energyOf(native, spinKick);
      a += mass * kick.lengthSqr() + added;
      b += 2 * mass * kick.dot(velocity) + energyOf(native, vector) - before - added;
      c += mass * velocity.lengthSqr() + before - 2 * force.dot(body.pose.position) - energy;
    }
    if (!(a + b + c > 0 && a > 0)) return;
    const share = clamp((Math.sqrt(Math.max(b * b - 4 * a * c, 0)) - b) / (2 * a), 0, 1);
    for (let i = 0; share < 0.999 && i < group.length; i++) {
      const { rigidBody, bounce } = group.at(i);
      const { velocity, spin, kick, spinKick } = bounce as Bounce;
      rigidBody.setLinvel(Vec3.scaleAndAdd(vector, velocity, kick, share), false);
      rigidBody.setAngvel(Vec3.scaleAndAdd(vector, spin, spinKick, share), false);
    }
  }
}
