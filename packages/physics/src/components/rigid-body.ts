import { _decorator, Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { pathOf, warnOnce } from '@copra/core/internal';
import {
  assignVector,
  checkAlive,
  checkOut,
  checkMember,
  checkNotNegative,
  checkVector,
} from '../checks';
import { ERigidBodyType } from '../enums';
import { Stale } from '../world/body';
import type { Motion } from '../world/motion';
import { currentWorld } from '../world/world';
import { BodyPart } from './body-part';

const { ccclass, disallowMultiple, executionOrder, property } = _decorator;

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

  @property private _type = ERigidBodyType.DYNAMIC;
  @property private _mass = 1;
  @property private _allowSleep = true;
  @property private _linearDamping = 0.1;
  @property private _angularDamping = 0.1;
  @property private _useGravity = true;
  @property private _linearFactor = new Vec3(1, 1, 1);
  @property private _angularFactor = new Vec3(1, 1, 1);
  @property private _useCCD = false;
  @property private _sleepThreshold: number | null = null;

  /** The same as `getGroup` and `setGroup`. Set it before the node is active to get the matrix's mask. */
  get group(): number {
    return this.getGroup();
  }
  set group(value: number) {
    this.setGroup(value);
  }

  /** What moves it. A change drops its velocity. */
  get type(): ERigidBodyType {
    return this._type;
  }
  set type(value: ERigidBodyType) {
    checkMember(checkAlive(this, 'RigidBody.type'), 'RigidBody.type', value, ERigidBodyType);
    if (value === this._type) return;
    this._type = value;
    this._body.motion.clear();
    this._body.invalidate(Stale.Everything);
  }

  /** Assigning false makes a static body dynamic. */
  get isStatic(): boolean {
    return this._type === ERigidBodyType.STATIC;
  }
  set isStatic(value: boolean) {
    this.__switchType(value, ERigidBodyType.STATIC, ERigidBodyType.DYNAMIC);
  }

  /** Assigning false makes a dynamic body kinematic. */
  get isDynamic(): boolean {
    return this._type === ERigidBodyType.DYNAMIC;
  }
  set isDynamic(value: boolean) {
    this.__switchType(value, ERigidBodyType.DYNAMIC, ERigidBodyType.KINEMATIC);
  }

  /** Assigning false makes a kinematic body dynamic. */
  get isKinematic(): boolean {
    return this._type === ERigidBodyType.KINEMATIC;
  }
  set isKinematic(value: boolean) {
    this.__switchType(value, ERigidBodyType.KINEMATIC, ERigidBodyType.DYNAMIC);
  }

  /** In kilograms, whatever the colliders' size. 0 warns and becomes 0.0001. */
  get mass(): number {
    return this._mass;
  }
  set mass(value: number) {
    if (this.__checkAmount('RigidBody.mass', value) === 0) {
      warnOnce(
        `${pathOf(this.node)}: RigidBody.mass cannot be 0, so it is ${LIGHTEST}. ` +
          'For a body that nothing moves, set its type to STATIC or KINEMATIC.',
      );
    }
    this._mass = this.__changed(this._mass, value || LIGHTEST);
  }

  /** The share of its velocity that it loses in a second, from 0 to 1. */
  get linearDamping(): number {
    return this._linearDamping;
  }
  set linearDamping(value: number) {
    this.__checkAmount('RigidBody.linearDamping', value);
    this._linearDamping = this.__changed(this._linearDamping, value);
  }

  /** The share of its spin that it loses in a second, from 0 to 1. */
  get angularDamping(): number {
    return this._angularDamping;
  }
  set angularDamping(value: number) {
    this.__checkAmount('RigidBody.angularDamping', value);
    this._angularDamping = this.__changed(this._angularDamping, value);
  }

  get useGravity(): boolean {
    return this._useGravity;
  }
  set useGravity(value: boolean) {
    checkAlive(this, 'RigidBody.useGravity');
    this._useGravity = this.__changed(this._useGravity, !!value);
  }

  /** Multiplies gravity, forces and impulses along each world axis. 0 also locks it against contacts. */
  get linearFactor(): Vec3 {
    return this._linearFactor;
  }
  set linearFactor(value: Readonly<IVec3Like>) {
    this.__setFactor('RigidBody.linearFactor', this._linearFactor, value);
  }

  /** Multiplies torques about each world axis. 0 also locks it against contacts. */
  get angularFactor(): Vec3 {
    return this._angularFactor;
  }
  set angularFactor(value: Readonly<IVec3Like>) {
    this.__setFactor('RigidBody.angularFactor', this._angularFactor, value);
  }

  /** Continuous collision detection: however fast it is, it meets the thin walls and triggers on its way. */
  get useCCD(): boolean {
    return this._useCCD;
  }
  set useCCD(value: boolean) {
    checkAlive(this, 'RigidBody.useCCD');
    this._useCCD = this.__changed(this._useCCD, !!value);
  }

  /** Whether it may fall asleep at rest. A sleeping body costs nothing until something wakes it. */
  get allowSleep(): boolean {
    return this._allowSleep;
  }
  set allowSleep(value: boolean) {
    checkAlive(this, 'RigidBody.allowSleep');
    this._allowSleep = this.__changed(this._allowSleep, !!value);
  }

  /** The speed below which it counts as resting. Unless assigned, it is the system's. */
  get sleepThreshold(): number {
    return this._sleepThreshold ?? currentWorld().sleepThreshold;
  }
  set sleepThreshold(value: number) {
    this.__checkAmount('RigidBody.sleepThreshold', value);
    this._sleepThreshold = this.__changed(this._sleepThreshold, value);
  }

  get isAwake(): boolean {
    return !this.isSleeping;
  }

  get isSleeping(): boolean {
    checkAlive(this, 'RigidBody.isSleeping');
    return this._body.motion.isSleeping;
  }

  /** Whether it is awake, but slow enough to fall asleep. */
  get isSleepy(): boolean {
    if (this.isSleeping || !this._body.hasAdvanced) return false;
    this.getLinearVelocity(linear);
    this.getAngularVelocity(angular);
    const isSlow = Math.max(linear.length(), angular.length()) < this.sleepThreshold;
    return isSlow && this._allowSleep && currentWorld().allowSleep;
  }

  /**
   * Pushes with a world-space force during the next step.
   *
   * @param relativePoint Where, as an offset from the node's origin in world axes.
   */
  applyForce(force: Readonly<IVec3Like>, relativePoint?: Readonly<IVec3Like>): void {
    this.__push('RigidBody.applyForce', false, false, force, relativePoint);
  }

  /** As `applyForce`, with both vectors in the node's own axes. */
  applyLocalForce(force: Readonly<IVec3Like>, localPoint?: Readonly<IVec3Like>): void {
    this.__push('RigidBody.applyLocalForce', false, true, force, localPoint);
  }

  /**
   * Changes its velocity at once, by a world-space impulse.
   *
   * @param relativePoint Where, as an offset from the node's origin in world axes.
   */
  applyImpulse(impulse: Readonly<IVec3Like>, relativePoint?: Readonly<IVec3Like>): void {
    this.__push('RigidBody.applyImpulse', true, false, impulse, relativePoint);
  }

  /** As `applyImpulse`, with both vectors in the node's own axes. */
  applyLocalImpulse(impulse: Readonly<IVec3Like>, localPoint?: Readonly<IVec3Like>): void {
    this.__push('RigidBody.applyLocalImpulse', true, true, impulse, localPoint);
  }

  /** Turns it with a world-space torque during the next step. */
  applyTorque(torque: Readonly<IVec3Like>): void {
    this.__motionFor('RigidBody.applyTorque', torque)?.push(false, Vec3.ZERO, torque);
  }

  /** As `applyTorque`, in the node's own axes. */
  applyLocalTorque(torque: Readonly<IVec3Like>): void {
    this.__motionFor('RigidBody.applyLocalTorque', torque)?.push(
      false,
      Vec3.ZERO,
      Vec3.transformQuat(angular, torque, this.node.getWorldRotation(rotation)),
    );
  }

  wakeUp(): void {
    this.__motion('RigidBody.wakeUp')?.setSleeping(false);
  }

  /** Stops it where it is, until it is woken, pushed or touched by a body that is awake. */
  sleep(): void {
    this.__motion('RigidBody.sleep')?.setSleeping(true);
  }

  /** Drops its velocities, and the forces that wait for the next step. */
  clearState(): void {
    this.clearForces();
    this.clearVelocity();
  }

  clearForces(): void {
    this.__motion('RigidBody.clearForces')?.clearForces();
  }

  clearVelocity(): void {
    this.__motion('RigidBody.clearVelocity')?.clearVelocity();
  }

  /** In world units a second. A solid kinematic body has the velocity of its node's last move. */
  getLinearVelocity(out: IVec3Like): void {
    checkOut(this, 'RigidBody.getLinearVelocity', out);
    this._body.motion.readVelocity(false, out);
  }

  setLinearVelocity(value: Readonly<IVec3Like>): void {
    this.__motionFor('RigidBody.setLinearVelocity', value)?.setVelocity(false, value);
  }

  /** In radians a second about each world axis. */
  getAngularVelocity(out: IVec3Like): void {
    checkOut(this, 'RigidBody.getAngularVelocity', out);
    this._body.motion.readVelocity(true, out);
  }

  setAngularVelocity(value: Readonly<IVec3Like>): void {
    this.__motionFor('RigidBody.setAngularVelocity', value)?.setVelocity(true, value);
  }

  /** @internal */
  override _onAttached(): void {
    this._body.setRigidBody(this);
  }

  /** @internal */
  override _onPreDestroy(): void {
    super._onPreDestroy();
    if (this.node && this._body.rigidBody === this) this._body.setRigidBody(null);
  }

  protected override onLoad(): void {
    this._body.load(true);
  }

  protected override onEnable(): void {
    this._body.setDriven(currentWorld(), true);
  }

  protected override onDisable(): void {
    this._body.setDriven(currentWorld(), false);
  }

  private __checkAmount(name: string, value: number): number {
    return checkNotNegative(checkAlive(this, name), name, value);
  }

  private __changed<T>(old: unknown, value: T): T {
    if (value !== old) this._body.invalidate(Stale.Settings);
    return value;
  }

  private __setFactor(name: string, factor: Vec3, value: Readonly<IVec3Like>): void {
    checkVector(checkAlive(this, name), name, value);
    if (assignVector(factor, value)) this._body.invalidate(Stale.Settings);
  }

  private __switchType(isOn: boolean, type: ERigidBodyType, otherwise: ERigidBodyType): void {
    if (isOn) this.type = type;
    else if (this._type === type) this.type = otherwise;
  }

  /** Checks a call, and gives the body's motion unless the back end has none. */
  private __motion(name: string): Motion | null {
    return currentWorld().dynamicsFor(name, checkAlive(this, name)) && this._body.motion;
  }

  private __motionFor(name: string, vector: Readonly<IVec3Like>): Motion | null {
    checkVector(checkAlive(this, name), name, vector);
    return this.__motion(name);
  }

  private __push(
    name: string,
    isImpulse: boolean,
    isLocal: boolean,
    amount: Readonly<IVec3Like>,
    point: Readonly<IVec3Like> | undefined,
  ): void {
    const motion = this.__motionFor(name, amount);
    if (point) checkVector(this.node, name, point);
    Vec3.copy(linear, amount);
    Vec3.cross(angular, point ?? Vec3.ZERO, amount);
    if (isLocal) {
      this.node.getWorldRotation(rotation);
      Vec3.transformQuat(linear, linear, rotation);
      Vec3.transformQuat(angular, angular, rotation);
    }
    motion?.push(isImpulse, linear, angular);
  }
}

export declare namespace RigidBody {
  type Type = ERigidBodyType;
}
