import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Quat } from '@copra/core';
import { List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { DEFAULTS } from '../../world/config';
import type { World } from '../../world/world';
import { setFreshContacts } from './hooks';
import type { NativeBody } from './natives';
import { applySleepRule, keepAwake } from './sleep';
import { FAST_TURN } from './spin';
import type { FastSpins } from './spin';

/** A pose this near to the last one that was taken is the solver's noise, and moves no node. */
const NOISE = 1e-6;
/** After this many steps without a move, a body counts as standing still. */
const STILL_STEPS = 8;
/** A calm body is slower than this, in units and radians per second. A walker may rock a crate. */
const CALM_SPEED = 0.25;
/** A position, a rotation, and the squares of how far the second and both have moved. */
const STRIDE = 9;

const corrected = /* @__PURE__ */ new Quat();

/**
 * Takes the poses that a step gave the awake dynamic bodies. The step has emptied the processor's
 * caches, so the work is split into short loops, in which the waits for memory overlap.
 */
export class PoseReader {
  private readonly handles = new List<number>();
  /** The dynamic bodies that were awake in the last step. Some may have been removed since. */
  readonly awake = new List<NativeBody>();
  /** The places in `awake` of the bodies that have a `TurnLock`. */
  private readonly locked = new List<number>();
  private readonly scratch = new Float32Array(4);
  private poses = new Float64Array(0);

  constructor(
    private readonly world: World,
    private readonly rapierWorld: RapierWorld,
    private readonly spins: FastSpins,
  ) {}

  /** @param parts How many steps of `dt` make up the whole step. */
  read(dt: number, parts: number): void {
    this.awake.truncate(0);
    this.listAwake();
    this.fetch();
    this.holdLockedTurns();
    this.compare();
    this.advance(dt, parts);
    this.handles.truncate(0);
  }

  private readonly noteHandle = (handle: number): void => this.handles.push(handle);

  private listAwake(): void {
    const { handles, awake } = this;
    const { islands, bodies } = this.rapierWorld;
    islands.forEachActiveRigidBodyHandle(this.noteHandle);
    for (let i = 0; i < handles.length; i++) {
      const native = bodies.get(handles.at(i))?.userData as NativeBody | undefined;
      if (native?.body.type !== ERigidBodyType.DYNAMIC) continue;
      handles.set(awake.length, handles.at(i));
      if (native.turnLock) this.locked.push(awake.length);
      awake.push(native);
    }
    if (this.poses.length < awake.length * STRIDE)
      this.poses = new Float64Array(2 * awake.length * STRIDE);
  }

  private fetch(): void {
    const { handles, awake, poses, scratch } = this;
    const { raw } = this.rapierWorld.bodies;
    for (let i = 0, at = 0; i < awake.length; i++, at += STRIDE) {
      raw.rbTranslation(handles.at(i), scratch);
      for (let j = 0; j < 3; j++) poses[at + j] = scratch[j];
      raw.rbRotation(handles.at(i), scratch);
      const length = Math.sqrt(
        scratch[0] ** 2 + scratch[1] ** 2 + scratch[2] ** 2 + scratch[3] ** 2,
      );
      for (let j = 0; j < 4; j++) poses[at + 3 + j] = scratch[j] / length;
    }
  }

  private holdLockedTurns(): void {
    const { awake, locked, poses } = this;
    for (let i = 0; i < locked.length; i++) {
      const at = locked.at(i) * STRIDE + 3;
      awake.at(locked.at(i)).turnLock?.correct(Quat.fromArray(corrected, poses, at));
      Quat.toArray(poses, corrected, at);
    }
    locked.truncate(0);
  }

  private compare(): void {
    const { awake, poses } = this;
    for (let i = 0, at = 0; i < awake.length; i++, at += STRIDE) {
      const { position: p, rotation: r } = awake.at(i).body.pose;
      const shift =
        (poses[at] - p.x) ** 2 + (poses[at + 1] - p.y) ** 2 + (poses[at + 2] - p.z) ** 2;
      const twist =
        (poses[at + 3] - r.x) ** 2 +
        (poses[at + 4] - r.y) ** 2 +
        (poses[at + 5] - r.z) ** 2 +
        (poses[at + 6] - r.w) ** 2;
      poses[at + 7] = twist;
      poses[at + 8] = shift + twist;
    }
  }

  private advance(dt: number, parts: number): void {
    const { awake, poses, world } = this;
    // A rotation's numbers change by half its angle.
    const restingTwist = ((DEFAULTS.sleepThreshold * dt) / 2) ** 2;
    const fastTwist = (FAST_TURN / parts / 2) ** 2;
    const calmShift = (CALM_SPEED * dt) ** 2;
    for (let i = 0, at = 0; i < awake.length; i++, at += STRIDE) {
      if (!Number.isFinite(poses[at + 8])) continue;
      const native = awake.at(i);
      const { body } = native;
      const hasMoved = poses[at + 8] > NOISE ** 2;
      body.advance(world, hasMoved);
      const shift = poses[at + 8] - poses[at + 7];
      native.isTravelling = shift > 4 * restingTwist;
      native.isTurning = 4 * poses[at + 7] > calmShift;
      native.isCalm = shift < calmShift && !native.isTurning;
      if (hasMoved) {
        const { position, rotation } = body.pose;
        position.x = poses[at];
        position.y = poses[at + 1];
        position.z = poses[at + 2];
        rotation.x = poses[at + 3];
        rotation.y = poses[at + 4];
        rotation.z = poses[at + 5];
        rotation.w = poses[at + 6];
        setFreshContacts(native, true);
        if (poses[at + 7] > fastTwist) this.spins.watch(native);
      } else if (++native.stillSteps === STILL_STEPS) setFreshContacts(native, false);
      if (native.sleepThreshold !== null) applySleepRule(native, native.sleepThreshold, dt);
      // Rapier goes by the speed of a body's surface, which is low for a small body that turns.
      else if (poses[at + 7] > restingTwist) keepAwake(native, dt);
    }
  }
}
