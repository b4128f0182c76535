import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Quat, Vec3 } from '@copra/core';
import { Pose } from '../../shapes/pose';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import type { StepTiming } from '../backend';
import type { NativeBody, Rapier } from './natives';
import { Riders } from './riders';
import type { Seams } from './seams';
import { advanceRotation, FAST_TURN } from './spin';
import type { FastSpins } from './spin';
import { Strikes } from './strikes';

/** A lone move that is faster than these, in units and radians per second, is a jump. */
const JUMP_SPEED = 50;
const JUMP_SPIN = 45;
/** A longer frame counts as this long, so that a jump in a slow frame is still a jump. */
const LONGEST_FRAME = 1 / 60;
/** A move continues the one before it, unless it is this many times as fast. */
const MOST_SPEED_UP = 4;

const velocity = /* @__PURE__ */ new Vec3();
const spin = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();
const target = /* @__PURE__ */ new Pose();

/** How a kinematic body follows its node. */
export class Glide {
  readonly velocity = new Vec3();
  readonly spin = new Vec3();
  /** The rates of its node's last move, even if that was a jump. */
  readonly lastVelocity = new Vec3();
  readonly lastSpin = new Vec3();
  /** Its node's pose when that move was measured. */
  readonly measured = new Pose();
  /** Where it is in Rapier. */
  readonly placed = new Pose();
  /** Up to where its way has been searched for bodies to hit. */
  readonly searched = new Pose();
  hasMoved = false;
  hasJumped = false;
  /** Whether it has a contact for the coming step that Rapier has not found yet. */
  hasStruck = false;
  slot = -1;

  constructor(readonly native: NativeBody) {
    this.reset();
  }

  reset(): void {
    this.searched.copy(this.placed.copy(this.measured.copy(this.native.body.pose)));
  }
}

function isJump(rate: Vec3, lastRate: Vec3, limit: number): boolean {
  const speed = rate.length();
  return speed > limit && (rate.dot(lastRate) <= 0 || speed > MOST_SPEED_UP * lastRate.length());
}

/**
 * Gives kinematic bodies the velocity of their nodes, so that they carry and push others. The last
 * step of a frame starts with a body at its node's pose, which keeps its events in that frame.
 */
export class Kinematics {
  private readonly gliding = new SlotSet<'slot', Glide>('slot');
  private readonly riders: Riders;
  private readonly strikes: Strikes;

  constructor(
    rapier: Rapier,
    rapierWorld: RapierWorld,
    private readonly world: World,
    private readonly seams: Seams,
    private readonly spins: FastSpins,
  ) {
    this.riders = new Riders(world, seams);
    this.strikes = new Strikes(rapier, rapierWorld, world, seams);
  }

  /** Starts following a body, when it gets its first solid shape. */
  add(native: NativeBody): void {
    if (!native.glide?.hasMoved) (native.glide ??= new Glide(native)).reset();
  }

  remove({ glide }: NativeBody): void {
    if (glide) this.gliding.delete(glide);
  }

  moved({ glide, isStepped }: NativeBody): void {
    if (!glide || !isStepped) return glide?.reset();
    glide.hasMoved = true;
    this.gliding.add(glide);
  }

  beforeStep({ dt, span, lag }: Readonly<StepTiming>): void {
    const { gliding } = this;
    for (let i = gliding.size - 1; i >= 0; i--) {
      const glide = gliding.at(i);
      const { native, placed, hasMoved, hasJumped } = glide;
      const { rigidBody, body } = native;
      const isSteady = hasMoved || span > 0 ? this.measure(glide, span || dt) : true;
      target.copy(body.pose);
      Vec3.scaleAndAdd(target.position, target.position, glide.velocity, -lag);
      advanceRotation(target.rotation, glide.spin, -lag);
      if (isSteady) this.riders.carry(body, placed, target);
      rigidBody.setTranslation(placed.copy(target).position, true);
      rigidBody.setRotation(placed.rotation, true);
      rigidBody.setLinvel(glide.velocity, true);
      rigidBody.setAngvel(glide.spin, true);
      this.seams.disturb(native);
      if (glide.spin.length() * dt > FAST_TURN) this.spins.watch(native);
      if (!hasMoved && span > 0) {
        gliding.delete(glide);
        glide.reset();
      } else if (!glide.hasJumped) {
        glide.hasStruck = this.strikes.search(body, glide.searched, placed, hasJumped);
        glide.searched.copy(placed);
      }
    }
  }

  afterPart(dt: number): void {
    for (let i = 0; i < this.gliding.size; i++) {
      const { placed, velocity: rate, spin: turnRate, native } = this.gliding.at(i);
      Vec3.scaleAndAdd(placed.position, placed.position, rate, dt);
      advanceRotation(placed.rotation, turnRate, dt);
      this.seams.disturb(native);
    }
  }

  /** Takes the velocity of the node's move. Returns whether what rides on the body can keep up. */
  private measure(glide: Glide, seconds: number): boolean {
    const { pose } = glide.native.body;
    const { measured, lastVelocity, lastSpin } = glide;
    if (!glide.hasMoved) measured.copy(pose);
    Vec3.subtract(velocity, pose.position, measured.position).multiplyScalar(1 / seconds);
    Quat.multiply(turn, pose.rotation, Quat.conjugate(turn, measured.rotation));
    const sine = spin.set(turn.x, turn.y, turn.z).length();
    const angle = 2 * Math.atan2(sine, Math.abs(turn.w)) * (turn.w < 0 ? -1 : 1);
    spin.multiplyScalar(sine > 1e-9 ? angle / sine / seconds : 0);

    const share = Math.min(LONGEST_FRAME / seconds, 1);
    const topSpeed = share * JUMP_SPEED;
    const topSpin = share * JUMP_SPIN;
    const jumps = isJump(velocity, lastVelocity, topSpeed) || isJump(spin, lastSpin, topSpin);
    const goesOn = !isJump(lastVelocity, velocity, topSpeed) && !isJump(lastSpin, spin, topSpin);
    // The way of a jump is searched only if the next move shows that it began a fast movement.
    if (jumps || (glide.hasJumped && !goesOn)) glide.searched.copy(measured);
    const change = Vec3.distance(velocity, glide.velocity);
    const mostChange = Math.max(this.world.gravity.length() * seconds, glide.velocity.length() / 2);
    glide.hasJumped = jumps;
    glide.hasMoved = false;
    glide.velocity.set(jumps ? Vec3.ZERO : velocity);
    glide.spin.set(jumps ? Vec3.ZERO : spin);
    measured.copy(pose);
    lastVelocity.set(velocity);
    lastSpin.set(spin);
    return !jumps && change <= mostChange;
  }
}
