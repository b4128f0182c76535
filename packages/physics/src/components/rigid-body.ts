import { _decorator, Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import {
  badValue,
  check,
  field,
  fieldChanged,
  flag,
  nonNegative,
  oneOf,
  pathOf,
  refuse,
  stored,
  warnOnce,
} from '@copra/core/internal';
import { accept, amount, isUsable, orUnset, vector } from '../checks';
import { ERigidBodyType } from '../enums';
import { Stale } from '../world/body';
import type { Motion } from '../world/motion';
import { currentWorld } from '../world/world';
import { BodyPart } from './body-part';
import { BODY } from './keys';

const { ccclass, disallowMultiple, executionOrder } = _decorator;

/** What a mass of 0 becomes. */
const LIGHTEST = 0.0001;

const linear = /* @__PURE__ */ new Vec3();
const angular = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();

/**
 * Makes a node and its colliders move as one body, whose centre of mass is the node's origin. While
 * it is disabled they are static. Velocities, forces and impulses concern dynamic bodies only; those
 * given before the node is active wait until it is.
 */
@ccclass('cc.RigidBody')
@disallowMultiple
@executionOrder(-1)
export class RigidBody extends BodyPart {
  static readonly Type = ERigidBodyType;

  /** What moves it. A change drops its velocity. */
  @field(oneOf(ERigidBodyType)) type = ERigidBodyType.DYNAMIC;
  /** Whether it may fall asleep at rest. A sleeping body costs nothing until something wakes it. */
  @field(flag) allowSleep = true;
  /** The share of its velocity that it loses in a second, from 0 to 1. */
  @field(amount) linearDamping = 0.1;
  /** The share of its spin that it loses in a second, from 0 to 1. */
  @field(amount) angularDamping = 0.1;
  @field(flag) useGravity = true;
  /** Multiplies the effect of gravity, forces and contacts along each world axis. 0 locks the axis. */
  @field(vector) linearFactor = new Vec3(1, 1, 1);
  /** Multiplies the effect of torques and contacts about each world axis. 0 locks the axis. */
  @field(vector) angularFactor = new Vec3(1, 1, 1);
  /** Continuous collision detection: however fast it is, it meets the thin walls and triggers on its way. */
  @field(flag) useCCD = false;
  @stored(nonNegative) protected _mass = 1;
  @stored(orUnset(amount)) protected _sleepThreshold: number | null = null;

  /** The same as `getGroup` and `setGroup`. Set it before the node is active to get the matrix's mask. */
  get group(): number {
    return this.getGroup();
  }
  set group(value: number) {
    this.setGroup(value);
  }

  /** Assigning false makes a static body dynamic. */
  get isStatic(): boolean {
    return this.type === ERigidBodyType.STATIC;
  }
  set isStatic(value: boolean) {
    this.#switchType(value, ERigidBodyType.STATIC, ERigidBodyType.DYNAMIC);
  }

  /** Assigning false makes a dynamic body kinematic. */
  get isDynamic(): boolean {
    return this.type === ERigidBodyType.DYNAMIC;
  }
  set isDynamic(value: boolean) {
    this.#switchType(value, ERigidBodyType.DYNAMIC, ERigidBodyType.KINEMATIC);
  }

  /** Assigning false makes a kinematic body dynamic. */
  get isKinematic(): boolean {
    return this.type === ERigidBodyType.KINEMATIC;
  }
  set isKinematic(value: boolean) {
    this.#switchType(value, ERigidBodyType.KINEMATIC, ERigidBodyType.DYNAMIC);
  }

  /** In kilograms, whatever the colliders' size. 0 warns and becomes 0.0001. */
  get mass(): number {
    return this._mass;
  }
  set mass(value: number) {
    const mass = check(nonNegative, value, this._mass, this, 'mass');
    if (mass === this._mass) return;
    this._mass = mass;
    this.#replaceZeroMass();
    this[fieldChanged]('mass');
  }

  /** The speed below which it counts as resting. Unless assigned, it is the system's. */
  get sleepThreshold(): number {
    return this._sleepThreshold ?? currentWorld().sleepThreshold;
  }
  set sleepThreshold(value: number) {
    const threshold = check(amount, value, this._sleepThreshold, this, 'sleepThreshold');
    if (threshold === this._sleepThreshold) return;
    this._sleepThreshold = threshold;
    this[fieldChanged]('sleepThreshold');
  }

  get isAwake(): boolean {
    return !this.isSleeping;
  }

  get isSleeping(): boolean {
    return isUsable(this, 'isSleeping') && this[BODY].motion.isSleeping;
  }

  /** Whether it is awake, but slow enough to fall asleep. */
  get isSleepy(): boolean {
    if (this.isSleeping || !this[BODY].hasAdvanced) return false;
    this.getLinearVelocity(linear);
    this.getAngularVelocity(angular);
    const isSlow = Math.max(linear.length(), angular.length()) < this.sleepThreshold;
    return isSlow && this.allowSleep && currentWorld().allowSleep;
  }

  /**
   * Pushes with a world-space force during the next step.
   *
   * @param relativePoint Where, as an offset from the node's origin in world axes.
   */
  applyForce(force: Readonly<IVec3Like>, relativePoint?: Readonly<IVec3Like>): void {
    this.#push('applyForce', false, false, force, relativePoint);
  }

  /** As `applyForce`, with both vectors in the node's own axes. */
  applyLocalForce(force: Readonly<IVec3Like>, localPoint?: Readonly<IVec3Like>): void {
    this.#push('applyLocalForce', false, true, force, localPoint);
  }

  /**
   * Changes its velocity at once, by a world-space impulse.
   *
   * @param relativePoint Where, as an offset from the node's origin in world axes.
   */
  applyImpulse(impulse: Readonly<IVec3Like>, relativePoint?: Readonly<IVec3Like>): void {
    this.#push('applyImpulse', true, false, impulse, relativePoint);
  }

  /** As `applyImpulse`, with both vectors in the node's own axes. */
  applyLocalImpulse(impulse: Readonly<IVec3Like>, localPoint?: Readonly<IVec3Like>): void {
    this.#push('applyLocalImpulse', true, true, impulse, localPoint);
  }

  /** Turns it with a world-space torque during the next step. */
  applyTorque(torque: Readonly<IVec3Like>): void {
    this.#twist('applyTorque', false, torque);
  }

  /** As `applyTorque`, in the node's own axes. */
  applyLocalTorque(torque: Readonly<IVec3Like>): void {
    this.#twist('applyLocalTorque', true, torque);
  }

  wakeUp(): void {
    this.#motion('wakeUp')?.setSleeping(false);
  }

  /** Stops it where it is, until it is woken, pushed or touched by a body that is awake. */
  sleep(): void {
    this.#motion('sleep')?.setSleeping(true);
  }

  /** Drops its velocities, and the forces that wait for the next step. */
  clearState(): void {
    this.clearForces();
    this.clearVelocity();
  }

  clearForces(): void {
    this.#motion('clearForces')?.clearForces();
  }

  clearVelocity(): void {
    this.#motion('clearVelocity')?.clearVelocity();
  }

  /** In world units per second. A solid kinematic body has the velocity of its node's last move. */
  getLinearVelocity(out: IVec3Like): void {
    this.#readVelocity('getLinearVelocity', false, out);
  }

  setLinearVelocity(value: Readonly<IVec3Like>): void {
    this.#setVelocity('setLinearVelocity', false, value);
  }

  /** In radians per second about each world axis. */
  getAngularVelocity(out: IVec3Like): void {
    this.#readVelocity('getAngularVelocity', true, out);
  }

  setAngularVelocity(value: Readonly<IVec3Like>): void {
    this.#setVelocity('setAngularVelocity', true, value);
  }

  /** @internal */
  override __onAttached(): void {
    this[BODY].setRigidBody(this);
  }

  /** @internal */
  override _onPreDestroy(): void {
    super._onPreDestroy();
    if (this.node && this[BODY].rigidBody === this) this[BODY].setRigidBody(null);
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (!isUsable(this, key)) return;
    if (key === 'type') this[BODY].motion.clear();
    this[BODY].invalidate(key === 'type' ? Stale.Everything : Stale.Settings);
  }

  protected override onLoad(): void {
    this.#replaceZeroMass();
    this[BODY].load(true);
  }

  protected override onEnable(): void {
    this[BODY].setDriven(currentWorld(), true);
  }

  protected override onDisable(): void {
    this[BODY].setDriven(currentWorld(), false);
  }

  #replaceZeroMass(): void {
    if (this._mass !== 0) return;
    this._mass = LIGHTEST;
    // Saved scenes give bodies that nothing moves a mass of 0.
    if (!this.isDynamic || !this.node) return;
    warnOnce(
      `${pathOf(this.node)}: RigidBody.mass cannot be 0, so it is ${LIGHTEST}. ` +
        'For a body that nothing moves, set its type to STATIC or KINEMATIC.',
    );
  }

  #switchType(isOn: boolean, type: ERigidBodyType, otherwise: ERigidBodyType): void {
    if (isOn) this.type = type;
    else if (this.type === type) this.type = otherwise;
  }

  /** Checks a call, and returns the body's motion unless the back end has none. */
  #motion(method: string): Motion | null {
    if (!isUsable(this, method)) return null;
    const world = currentWorld();
    const dynamics = world.backend.dynamics ?? world.dynamicsFor(`RigidBody.${method}`, this.node);
    return dynamics && this[BODY].motion;
  }

  #accept(method: string, value: Readonly<IVec3Like>): Readonly<IVec3Like> | undefined {
    return vector.accepts(value) ? value : accept(vector, value, this.node, `RigidBody.${method}`);
  }

  #readVelocity(method: string, isAngular: boolean, out: IVec3Like): void {
    if (!isUsable(this, method)) return;
    if (typeof out === 'object' && out !== null) this[BODY].motion.readVelocity(isAngular, out);
    else
      refuse(
        badValue(this.node, `the argument of RigidBody.${method}`, 'a vector to write into', out),
      );
  }

  #setVelocity(method: string, isAngular: boolean, given: Readonly<IVec3Like>): void {
    const value = this.#accept(method, given);
    if (value) this.#motion(method)?.setVelocity(isAngular, value);
  }

  #twist(method: string, isLocal: boolean, given: Readonly<IVec3Like>): void {
    const torque = this.#accept(method, given);
    const motion = this.#motion(method);
    if (!torque || !motion) return;
    Vec3.copy(angular, torque);
    if (isLocal) Vec3.transformQuat(angular, angular, this.node.getWorldRotation(rotation));
    motion.push(false, Vec3.ZERO, angular);
  }

  #push(
    method: string,
    isImpulse: boolean,
    isLocal: boolean,
    given: Readonly<IVec3Like>,
    at: Readonly<IVec3Like> | undefined,
  ): void {
    const push = this.#accept(method, given);
    const point = at ? this.#accept(method, at) : Vec3.ZERO;
    const motion = this.#motion(method);
    if (!push || !point || !motion) return;
    Vec3.copy(linear, push);
    Vec3.cross(angular, point, push);
    if (isLocal) {
      this.node.getWorldRotation(rotation);
      Vec3.transformQuat(linear, linear, rotation);
      Vec3.transformQuat(angular, angular, rotation);
    }
    motion.push(isImpulse, linear, angular);
  }
}

export declare namespace RigidBody {
  type Type = ERigidBodyType;
}
