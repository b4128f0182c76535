import { _decorator, Component, Vec2 } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import { bits, check, field, fieldChanged, flag, oneOf, stored } from '@copra/core/internal';
import { PhysicsGroup } from '../../enums';
import { handle } from '../backends/backend';
import type { Box2DBody, Push } from '../backends/box2d/body';
import { ERigidBody2DType, PHYSICS_2D_PTM_RATIO } from '../enums';
import { inMetres } from '../geometry/units';
import { amount, quantity, vector } from '../rules';
import { currentWorld2D } from '../world';

const { ccclass, disallowMultiple } = _decorator;

type Vector = Readonly<IVec2Like>;

/** Writes `point * scale` into `out`. Without a point, `out` stays as it is. */
function write<Out extends IVec2Like>(out: Out, point: Vector | undefined, scale = 1): Out {
  out ??= new Vec2() as IVec2Like as Out;
  return point ? Vec2.multiplyScalar(out, point, scale) : out;
}

/**
 * Lets 2D physics move its node. The colliders on the same node give it its form and its mass.
 * Points are in pixels. Velocities, forces and impulses are in metres, and a metre is 32 pixels.
 */
@ccclass('cc.RigidBody2D')
@disallowMultiple
export class RigidBody2D extends Component {
  /** The group of those colliders on the node that are in the default group. */
  @field(bits) group: number = PhysicsGroup.DEFAULT;
  @field(oneOf(ERigidBody2DType)) type = ERigidBody2DType.Dynamic;
  @field(flag) allowSleep = true;
  @field(quantity) gravityScale = 1;
  @field(amount) linearDamping = 0;
  @field(amount) angularDamping = 0;
  /** True stops collisions and forces from turning the body. */
  @field(flag) fixedRotation = false;
  /** False makes the body start asleep. */
  @stored(flag) awakeOnLoad = true;

  /** @internal */
  @stored(vector) _linearVelocity = new Vec2();
  /** @internal */
  @stored(quantity) _angularVelocity = 0;
  /** @internal */
  [handle]: Box2DBody | null = null;
  #isListening = false;
  #isBullet = false;

  /** Whether the colliders on the node receive contact events. */
  @stored(flag)
  get enabledContactListener(): boolean {
    return this.#isListening;
  }
  set enabledContactListener(value: boolean) {
    if (this.#isListening === !!value) return;
    this.#isListening = !!value;
    this[handle]?.update('enabledContactListener');
  }

  /** True stops a fast body from passing through other dynamic bodies. */
  @stored(flag)
  get bullet(): boolean {
    return this.#isBullet;
  }
  set bullet(value: boolean) {
    this.#isBullet = !!value;
    this[handle]?.update('bullet');
  }

  /** In metres per second. The vector is reused: assign it to change the velocity. */
  get linearVelocity(): Vec2 {
    return write(this._linearVelocity, this[handle]?.native.getLinearVelocity());
  }
  set linearVelocity(given: Vector) {
    const value = check<Vector | null>(vector, given, null, this, 'linearVelocity');
    if (!value) return;
    Vec2.copy(this._linearVelocity, value);
    this[handle]?.setLinearVelocity(value);
  }

  /** In radians per second, counterclockwise. */
  get angularVelocity(): number {
    return this[handle]?.native.getAngularVelocity() ?? this._angularVelocity;
  }
  set angularVelocity(value: number) {
    this._angularVelocity = check(quantity, value, this.angularVelocity, this, 'angularVelocity');
    this[handle]?.setAngularVelocity(this._angularVelocity);
  }

  isAwake(): boolean {
    return this[handle]?.native.isAwake() ?? false;
  }

  wakeUp(): void {
    this[handle]?.native.setAwake(true);
  }

  /** Stops the body until something wakes it. */
  sleep(): void {
    this[handle]?.native.setAwake(false);
  }

  /** In kilograms: each collider's density times its area in square metres. Only a dynamic body has mass. */
  getMass(): number {
    return this[handle]?.native.getMass() ?? 0;
  }

  /** The moment of inertia around the node's origin, in kilogram square metres. */
  getInertia(): number {
    return this[handle]?.native.getInertia() ?? 0;
  }

  /** Pushes at a world point during the next step. If `wake` is false, a sleeping body ignores it. */
  applyForce(force: Vector, point: Vector, wake = true): void {
    this.#push('applyForce', 'force', force, point, wake);
  }

  applyForceToCenter(force: Vector, wake = true): void {
    this.#push('applyForceToCenter', 'force', force, null, wake);
  }

  /** Changes the velocity at once, as a hit at a world point does. */
  applyLinearImpulse(impulse: Vector, point: Vector, wake = true): void {
    this.#push('applyLinearImpulse', 'impulse', impulse, point, wake);
  }

  /** Changes the velocity at once, without turning the body. */
  applyLinearImpulseToCenter(impulse: Vector, wake = true): void {
    this.#push('applyLinearImpulseToCenter', 'impulse', impulse, null, wake);
  }

  /** Turns the body counterclockwise during the next step. */
  applyTorque(torque: number, wake = true): void {
    const value = check(quantity, torque, 0, this, 'applyTorque');
    this.#bodyToPush()?.twist('force', value, wake);
  }

  applyAngularImpulse(impulse: number, wake = true): void {
    const value = check(quantity, impulse, 0, this, 'applyAngularImpulse');
    this.#bodyToPush()?.twist('impulse', value, wake);
  }

  /** The velocity of the body at a world point, in pixels per second. */
  getLinearVelocityFromWorldPoint<Out extends IVec2Like>(worldPoint: Vector, out: Out): Out {
    const velocity = this[handle]?.native.getLinearVelocityFromWorldPoint(inMetres(worldPoint));
    return write(out, velocity, PHYSICS_2D_PTM_RATIO);
  }

  /** The conversions between the body's space and the world's ignore the node's scale. */
  getLocalVector<Out extends IVec2Like>(worldVector: Vector, out: Out): Out {
    return write(out, this[handle]?.native.getLocalVector(worldVector));
  }

  getWorldVector<Out extends IVec2Like>(localVector: Vector, out: Out): Out {
    return write(out, this[handle]?.native.getWorldVector(localVector));
  }

  getLocalPoint<Out extends IVec2Like>(worldPoint: Vector, out: Out): Out {
    const point = this[handle]?.native.getLocalPoint(inMetres(worldPoint));
    return write(out, point, PHYSICS_2D_PTM_RATIO);
  }

  getWorldPoint<Out extends IVec2Like>(localPoint: Vector, out: Out): Out {
    const point = this[handle]?.native.getWorldPoint(inMetres(localPoint));
    return write(out, point, PHYSICS_2D_PTM_RATIO);
  }

  /** The centre of mass, in the body's space. */
  getLocalCenter<Out extends IVec2Like>(out: Out): Out {
    return write(out, this[handle]?.native.getLocalCenter(), PHYSICS_2D_PTM_RATIO);
  }

  /** The centre of mass, in world space. */
  getWorldCenter<Out extends IVec2Like>(out: Out): Out {
    return write(out, this[handle]?.native.getWorldCenter(), PHYSICS_2D_PTM_RATIO);
  }

  /** @internal */
  [fieldChanged](key: string): void {
    this[handle]?.update(key);
  }

  protected override onLoad(): void {
    // A script that changed the stored vector in place may have made it invalid.
    const velocity = this._linearVelocity;
    if (!vector.accepts(velocity)) velocity.set(0, 0);
    currentWorld2D().require(this.node)?.dynamics?.addBody(this);
  }

  protected override onEnable(): void {
    this[handle]?.setEnabled(true);
  }

  protected override onDisable(): void {
    this[handle]?.setEnabled(false);
  }

  protected override onDestroy(): void {
    this[handle]?.destroy();
    this[handle] = null;
  }

  #bodyToPush(): Box2DBody | null {
    if (!this[handle]) currentWorld2D().requireDynamics('A force or an impulse', this.node);
    return this[handle];
  }

  #push(method: string, kind: Push, size: Vector, at: Vector | null, wake: boolean): void {
    const value = check<Vector | null>(vector, size, null, this, method);
    const point = at === null ? null : check<Vector | null>(vector, at, null, this, method);
    if (value) this.#bodyToPush()?.push(kind, value, point && inMetres(point), wake);
  }
}
