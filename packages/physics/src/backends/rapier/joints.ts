import type * as R from '@dimforge/rapier3d-compat';
import { clamp, Quat, Vec3 } from '@copra/core';
import { LIMIT } from '../../checks';
import { ERigidBodyType } from '../../enums';
import { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Joint } from '../../world/joint';
import { FIRST_ANGULAR, UNBREAKABLE } from '../../world/joint-plan';
import type { AxisPlan } from '../../world/joint-plan';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { JointLoads } from './joint-loads';
import { lockBitsOf, locksOf, placeGuide } from './joint-locks';
import type { JointLocks } from './joint-locks';
import { nativeBody } from './natives';
import type { NativeBody, Rapier } from './natives';
import { wake } from './sleep';
import { TOP_JOINT_TURN } from './spin';

/** So stiff that only its strength holds a motor back. */
const MOTOR_GAIN = 1e6;
/** Near its target, a servo's speed is this many times the distance that is left. */
const SERVO_GAIN = 15;
/** A body that reaches a limit more slowly than this does not bounce. */
const LEAST_BOUNCE = 0.2;
const KEYS = ['x', 'y', 'z'] as const;

const turn = /* @__PURE__ */ new Quat();
const frameA = /* @__PURE__ */ new Pose();
const frameB = /* @__PURE__ */ new Pose();
const relative = /* @__PURE__ */ new Pose();

class NativeJoint {
  /** The position on each axis at the last step. */
  readonly positions = new Float64Array(2 * FIRST_ANGULAR).fill(NaN);
  drivenSlot = -1;
  breakableSlot = -1;

  constructor(
    readonly joint: Joint,
    readonly impulseJoint: R.ImpulseJoint,
    readonly locks: JointLocks,
    readonly bodies: NativeBody[],
  ) {}
}

const needsDriving = (axis: AxisPlan): boolean =>
  !axis.isLocked && (!!axis.motor || !!axis.spring || (axis.isLimited && axis.restitution > 0));

/** Joints on Rapier. Its motors also make the servos, soft limits and bounces, which it lacks. */
export class Joints {
  private readonly driven = new SlotSet<'drivenSlot', NativeJoint>('drivenSlot');
  private readonly breakable = new SlotSet<'breakableSlot', NativeJoint>('breakableSlot');
  private readonly loads: JointLoads;
  /** What joints without a second body hold on to. */
  private groundBody: R.RigidBody | null = null;

  constructor(
    private readonly rapier: Rapier,
    private readonly rapierWorld: R.World,
    world: World,
  ) {
    this.loads = new JointLoads(world);
  }

  add(joint: Joint): void {
    const { rapier, rapierWorld } = this;
    const { a, b, plan, constraint } = joint;
    const locks = locksOf(joint);
    const data = rapier.JointData.generic(Vec3.ZERO, Vec3.ZERO, Vec3.UNIT_X, locks.mask);
    const base = b ? nativeBody(b).rigidBody : this.ground;
    const made = rapierWorld.createImpulseJoint(data, base, nativeBody(a).rigidBody, true);
    // Rapier's limits hold within half a turn either way, so a hinge's are measured from their middle.
    const twist = plan.axes[FIRST_ANGULAR];
    const middle = twist.isLimited ? (twist.lower + twist.upper) / 2 : 0;
    made.setLocalFrame1(joint.frameB.position, Quat.rotateX(turn, joint.frameB.rotation, middle));
    made.setLocalFrame2(joint.frameA.position, joint.frameA.rotation);
    made.setContactsEnabled(constraint.enableCollision);
    plan.axes.forEach((axis, i) => {
      if (!axis.isLimited || axis.spring) return;
      const zero = axis === twist ? middle : 0;
      rapierWorld.impulseJoints.raw.jointSetLimits(
        made.handle,
        i,
        axis.lower - zero,
        axis.upper - zero,
      );
    });
    const native = (joint.native = new NativeJoint(
      joint,
      made,
      locks,
      (b ? [a, b] : [a]).map(nativeBody),
    ));
    this.count(native, 1);
    if (plan.axes.some(needsDriving)) this.driven.add(native);
    if (Math.min(plan.breakForce, plan.breakTorque) < UNBREAKABLE) this.breakable.add(native);
  }

  remove(joint: Joint): void {
    const native = joint.native as NativeJoint;
    this.rapierWorld.removeImpulseJoint(native.impulseJoint, true);
    this.driven.delete(native);
    this.breakable.delete(native);
    this.count(native, -1);
    joint.native = null;
  }

  /** Locks a body's axes, and makes its joints again if its new factors change their locks. */
  review(body: Body): void {
    this.lock(nativeBody(body));
    for (const joint of body.joints) {
      const locks = (joint.native as NativeJoint | null)?.locks;
      const wanted = locks && locksOf(joint);
      if (wanted?.mask === locks?.mask && wanted?.mayRepeat === locks?.mayRepeat) continue;
      this.remove(joint);
      this.add(joint);
    }
  }

  beforeStep(dt: number): void {
    const { driven, breakable, loads } = this;
    for (let i = 0; i < driven.size; i++) this.drive(driven.at(i), dt);
    for (let i = 0; i < breakable.size; i++) loads.watch(breakable.at(i).joint);
  }

  /** Breaks the joints that the step overloaded. Runs while Rapier still has the step's forces. */
  afterStep(dt: number): void {
    const { breakable, loads } = this;
    if (breakable.size === 0) return;
    loads.measure(dt);
    for (let i = breakable.size - 1; i >= 0; i--) {
      const { joint } = breakable.at(i);
      if (loads.isOverloaded(joint)) joint.break();
    }
  }

  private get ground(): R.RigidBody {
    return (this.groundBody ??= this.rapierWorld.createRigidBody(
      this.rapier.RigidBodyDesc.fixed(),
    ));
  }

  /** Counts a joint for its bodies, or for a `change` of -1, no longer. */
  private count({ locks, bodies }: NativeJoint, change: number): void {
    if (!locks.mayRepeat) return;
    for (const native of bodies) {
      native.repeatingJoints += change;
      if (!native.isRemoved) this.lock(native);
    }
  }

  /** Locks the axes on which a body's factors are 0: directly, or else with a guide. */
  private lock(native: NativeBody): void {
    const { body, rigidBody } = native;
    if (!body.rigidBody || body.type !== ERigidBodyType.DYNAMIC) return;
    const { linearFactor, angularFactor } = body.rigidBody;
    const isGuided = native.repeatingJoints > 0;
    const moves = isGuided ? Vec3.ONE : linearFactor;
    const turns = isGuided ? Vec3.ONE : angularFactor;
    rigidBody.setEnabledTranslations(!!moves.x, !!moves.y, !!moves.z, false);
    rigidBody.setEnabledRotations(!!turns.x, !!turns.y, !!turns.z, false);
    if (native.turnLock) native.turnLock.update();
    else rigidBody.recomputeMassPropertiesFromColliders();
    if (native.guide) this.rapierWorld.removeImpulseJoint(native.guide, true);
    native.guide = null;
    if (!isGuided) return;
    const mask = lockBitsOf(linearFactor) | (lockBitsOf(angularFactor) << FIRST_ANGULAR);
    const data = this.rapier.JointData.generic(Vec3.ZERO, Vec3.ZERO, Vec3.UNIT_X, mask);
    native.guide = this.rapierWorld.createImpulseJoint(data, this.ground, rigidBody, true);
    placeGuide(native);
  }

  private drive(native: NativeJoint, dt: number): void {
    const { a, b, plan } = native.joint;
    frameA.compose(a.pose, native.joint.frameA);
    if (b) frameB.compose(b.pose, native.joint.frameB);
    const { position, rotation } = relative.relate(b ? frameB : native.joint.frameB, frameA);
    const sign = rotation.w < 0 ? -1 : 1;
    for (let i = 0; i < plan.axes.length; i++) {
      if (!needsDriving(plan.axes[i])) continue;
      const key = KEYS[i % FIRST_ANGULAR];
      const at =
        i < FIRST_ANGULAR ? position[key] : 2 * Math.atan2(sign * rotation[key], sign * rotation.w);
      this.driveAxis(native, i, at, dt);
    }
  }

  private driveAxis(native: NativeJoint, index: number, at: number, dt: number): void {
    const { a, b, plan } = native.joint;
    const { lower, upper, spring, motor, restitution, isLimited } = plan.axes[index];
    const speed = (at - native.positions[index]) / dt;
    const next = at + speed * dt;
    native.positions[index] = at;
    if (spring && (at < lower || at > upper)) {
      const { stiffness, damping } = spring;
      const target = clamp(at, lower, upper);
      return this.setMotor(
        native,
        index,
        target,
        0,
        stiffness,
        damping,
        stiffness + damping > 0 ? LIMIT : 0,
      );
    }
    const isHitting = speed > LEAST_BOUNCE ? next > upper : speed < -LEAST_BOUNCE && next < lower;
    if (isLimited && !spring && restitution > 0 && isHitting) {
      return this.setMotor(native, index, 0, -restitution * speed, 0, null, LIMIT);
    }
    let velocity = motor?.velocity ?? 0;
    if (motor && motor.target !== null) {
      const most = Math.abs(velocity) || LIMIT;
      velocity = clamp(Math.min(SERVO_GAIN, 0.5 / dt) * (motor.target - at), -most, most);
    }
    // A motor that sees only a part of the spin would speed up for ever.
    if (index >= FIRST_ANGULAR)
      velocity = clamp(velocity, -TOP_JOINT_TURN / dt, TOP_JOINT_TURN / dt);
    this.setMotor(native, index, 0, velocity, 0, null, motor?.strength ?? 0);
    if (!motor?.strength || Math.abs(velocity) < 1e-3) return;
    // However slowly a motor runs, its bodies must not fall asleep.
    wake(a);
    wake(b);
  }

  /** A motor without `damping` keeps its velocity exactly. With it, the motor is a spring. */
  private setMotor(
    { impulseJoint: { handle } }: NativeJoint,
    axis: number,
    target: number,
    velocity: number,
    stiffness: number,
    damping: number | null,
    strength: number,
  ): void {
    const { raw } = this.rapierWorld.impulseJoints;
    const { AccelerationBased, ForceBased } = this.rapier.MotorModel;
    const model: number = damping === null ? AccelerationBased : ForceBased;
    raw.jointConfigureMotorModel(handle, axis, model);
    raw.jointConfigureMotor(handle, axis, target, velocity, stiffness, damping ?? MOTOR_GAIN);
    raw.jointSetMotorMaxForce(handle, axis, strength);
  }
}
