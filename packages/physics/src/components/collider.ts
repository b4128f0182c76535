import { _decorator, Quat, Vec3 } from '@copra/core';
import type { geometry, IEventified, IVec3Like } from '@copra/core';
import {
  AABB,
  badValue,
  Change,
  hitShapes,
  ListenerTable,
  markChanged,
  Sphere,
  wrongClass,
} from '@copra/core/internal';
import type { AnyFunction, HitShape, Untyped } from '@copra/core/internal';
import { assignVector, checkAlive, checkVector } from '../checks';
import { EAxisDirection, EColliderType } from '../enums';
import { ALL_PHASES, EVENT_TYPES, FIRST_COLLISION_EVENT } from '../events/pair';
import type {
  CollisionEventType,
  ICollisionEvent,
  ITriggerEvent,
  TriggerEventType,
} from '../events/types';
import { Pose } from '../shapes/pose';
import { raycastSolid } from '../shapes/ray-cast';
import { Solid } from '../shapes/solid';
import { Stale } from '../world/body';
import type { Shape } from '../world/shape';
import { currentWorld } from '../world/world';
import { BodyPart } from './body-part';
import { PhysicsMaterial } from './physics-material';
import type { RigidBody } from './rigid-body';

const { ccclass, property } = _decorator;

/** How a collider's radius or height is switched off, for the errors that refuse 0. */
export const SWITCH_OFF = 'To switch the collider off, set enabled = false.';

// The collider that was placed last, at its node's present transform.
const solid = /* @__PURE__ */ new Solid();
const pose = /* @__PURE__ */ new Pose();
const nodePose = /* @__PURE__ */ new Pose();
const nodeScale = /* @__PURE__ */ new Vec3();

function place(collider: Collider): boolean {
  const { node } = collider;
  node.getWorldPosition(nodePose.position);
  node.getWorldRotation(nodePose.rotation);
  const hasForm = collider._measure(solid, node.getWorldScale(nodeScale));
  pose.compose(nodePose, solid.offset);
  return hasForm;
}

/** Lets pointers pick a collider. */
class PickableCollider implements HitShape {
  constructor(private readonly collider: Collider) {}

  get node(): HitShape['node'] {
    return this.collider.node;
  }

  get countsForOwnNodeOnly(): boolean {
    return this.collider.isTrigger;
  }

  getWorldBounds(out: geometry.AABB): boolean {
    return place(this.collider) && !!solid.readBounds(pose, out);
  }

  intersectRay(ray: geometry.Ray, maxDistance: number, outNormal: Vec3): number {
    return place(this.collider) ? raycastSolid(solid, pose, ray, maxDistance, outNormal) : -1;
  }
}

/**
 * The base of all colliders. It belongs to the RigidBody on its own node, and is static without one.
 *
 * It emits `onTriggerEnter`, `onTriggerStay` and `onTriggerExit` with an {@link ITriggerEvent}, and
 * `onCollisionEnter`, `onCollisionStay` and `onCollisionExit` with an {@link ICollisionEvent}, after
 * each step. Every Enter gets exactly one Exit, even if a side is disabled or destroyed.
 */
@ccclass('cc.Collider')
export class Collider extends BodyPart implements IEventified {
  static readonly Type = EColliderType;
  static readonly Axis = EAxisDirection;

  /** @internal A bit for each of the six event types that has a listener. */
  _listening = 0;
  /** @internal */
  _shape: Shape | null = null;
  @property private _material: PhysicsMaterial | null = null;
  @property private _isTrigger = false;
  @property private _center = new Vec3();
  private __ownsMaterial = false;
  private __listeners: ListenerTable | null = null;
  private __pickable: PickableCollider | null = null;
  private __bounds: geometry.AABB | null = null;
  private __sphere: geometry.Sphere | null = null;

  constructor(readonly type: EColliderType) {
    super();
  }

  /** The RigidBody on the same node. One on a parent does not count. */
  get attachedRigidBody(): RigidBody | null {
    return this._body.rigidBody;
  }

  /** A trigger reports overlaps and stops nothing. A change ends the collider's present pairs. */
  get isTrigger(): boolean {
    return this._isTrigger;
  }
  set isTrigger(value: boolean) {
    checkAlive(this, 'Collider.isTrigger');
    if (this._isTrigger === !!value) return;
    this._isTrigger = !!value;
    this._shape?.retire();
    this._reshape();
  }

  /** Where its middle is, in the node's space. */
  get center(): Vec3 {
    return this._center;
  }
  set center(value: Readonly<IVec3Like>) {
    checkVector(checkAlive(this, 'Collider.center'), 'Collider.center', value);
    if (assignVector(this._center, value)) this._reshape();
  }

  /** The material, which other colliders may have too. Null stands for the default one. */
  get sharedMaterial(): PhysicsMaterial | null {
    return this._material;
  }
  set sharedMaterial(value: PhysicsMaterial | null) {
    const node = checkAlive(this, 'Collider.material');
    if (value != null && !(value instanceof PhysicsMaterial)) {
      throw wrongClass(node, 'Collider.material must be a PhysicsMaterial or null', value);
    }
    this._material = value ?? null;
    this.__ownsMaterial = false;
    this._shape?.updateMaterial();
  }

  /** A material of this collider alone: the first read copies the shared or the default one. */
  get material(): PhysicsMaterial | null {
    if (!this.__ownsMaterial && this.isValid) {
      this.material = (this._material ?? currentWorld().defaultMaterial).clone();
    }
    return this._material;
  }
  set material(value: PhysicsMaterial | null) {
    this.sharedMaterial = value;
    this.__ownsMaterial = !!value;
  }

  /** The box around it in world space, at the node's present transform. The object is reused. */
  get worldBounds(): Readonly<geometry.AABB> {
    checkAlive(this, 'Collider.worldBounds');
    place(this);
    return solid.readBounds(pose, (this.__bounds ??= new AABB()));
  }

  /** A sphere around it in world space. The object is reused. */
  get boundingSphere(): Readonly<geometry.Sphere> {
    const sphere = (this.__sphere ??= new Sphere());
    sphere.center.set(this.worldBounds.center);
    const isRound = this.type === EColliderType.SPHERE || this.type === EColliderType.CAPSULE;
    if (this.type === EColliderType.PLANE) sphere.radius = Infinity;
    else sphere.radius = isRound ? solid.half.y : solid.half.length();
    return sphere;
  }

  /** Whether it has a listener for any trigger event. */
  get needTriggerEvent(): boolean {
    return (this._listening & ALL_PHASES) !== 0;
  }

  /** Whether it has a listener for any collision event. */
  get needCollisionEvent(): boolean {
    return this._listening >> FIRST_COLLISION_EVENT !== 0;
  }

  /**
   * Adds a listener. It runs after a step and may do anything, but must not keep the event.
   *
   * @param target The callback's `this`. Destroying a component or node removes its listeners.
   * @returns The callback.
   */
  on<F extends (event: ITriggerEvent) => unknown>(
    type: TriggerEventType,
    callback: F,
    target?: unknown,
    once?: boolean,
  ): F;
  on<F extends (event: ICollisionEvent) => unknown>(
    type: CollisionEventType,
    callback: F,
    target?: unknown,
    once?: boolean,
  ): F;
  on<F extends AnyFunction>(
    type: string | number,
    callback: F,
    target?: unknown,
    once?: boolean,
  ): F;
  on(type: string | number, callback: AnyFunction, target?: unknown, once = false): AnyFunction {
    const node = checkAlive(this, 'Collider.on');
    const meant = EVENT_TYPES.find((each) => each.toLowerCase().endsWith(`${type}`.toLowerCase()));
    if (meant && meant !== type && /trigger|collision/i.test(`${type}`)) {
      throw badValue(node, 'The event type', `spelled '${meant}'`, type);
    }
    this.__listeners ??= new ListenerTable(this, (changed) => this.__listenersChanged(changed));
    this.__listeners.add(type, callback, target, once);
    return callback;
  }

  /** Adds a listener that is removed just before its first call. */
  once<F extends (event: ITriggerEvent) => unknown>(
    type: TriggerEventType,
    callback: F,
    target?: unknown,
  ): F;
  once<F extends (event: ICollisionEvent) => unknown>(
    type: CollisionEventType,
    callback: F,
    target?: unknown,
  ): F;
  once<F extends AnyFunction>(type: string | number, callback: F, target?: unknown): F;
  once(type: string | number, callback: AnyFunction, target?: unknown): AnyFunction {
    return this.on(type, callback, target, true);
  }

  /** Removes the listener with this callback and target or, with no callback, all of the type. */
  off(type: string | number, callback?: AnyFunction, target?: unknown): void {
    this.__listeners?.remove(type, callback, target);
  }

  /** Removes every listener of a target, or of a type. */
  removeAll(typeOrTarget: unknown): void {
    this.__listeners?.removeAll(typeOrTarget);
  }

  /** The same as `removeAll`. */
  targetOff(typeOrTarget: unknown): void {
    this.removeAll(typeOrTarget);
  }

  hasEventListener(type: string | number, callback?: AnyFunction, target?: unknown): boolean {
    return this.__listeners?.has(type, callback, target) ?? false;
  }

  /** Calls the listeners of a type. An exception goes to the caller. */
  emit(
    type: string | number,
    a?: Untyped,
    b?: Untyped,
    c?: Untyped,
    d?: Untyped,
    e?: Untyped,
  ): void {
    this.__listeners?.get(type)?.emit(a, b, c, d, e);
  }

  /** @internal */
  _notify(type: string, event: object): void {
    this.__listeners?.get(type)?.notify(this.node, event, undefined);
  }

  /** @internal */
  _dropListeners(): void {
    this.__listeners?.clear();
  }

  /** @internal Writes its form at a world scale, and tells whether it has one. */
  _measure(out: Solid, scale: Readonly<Vec3>): boolean {
    out.kind = this.type;
    out.mesh = null;
    out.convex = false;
    out.half.set(0, 0, 0);
    out.meshScale.set(1, 1, 1);
    Quat.identity(out.offset.rotation);
    Vec3.multiply(out.offset.position, this._center, scale);
    return !!this._describe?.(out, scale) && scale.x !== 0 && scale.y !== 0 && scale.z !== 0;
  }

  /** @internal Adds what its kind of shape knows to `_measure`. */
  _describe?(out: Solid, scale: Readonly<Vec3>): boolean;

  /** @internal Tells physics and picking that its form has changed. */
  _reshape(): void {
    this._body.invalidate(Stale.Shapes);
    markChanged(this.node, Change.Shape);
  }

  protected override onLoad(): void {
    this._body.load(false);
  }

  protected override onEnable(): void {
    this._body.addCollider(currentWorld(), this);
    hitShapes.add((this.__pickable ??= new PickableCollider(this)));
    this.__warnIfNeverCalled();
  }

  protected override onDisable(): void {
    this._body.removeCollider(currentWorld(), this);
    if (this.__pickable) hitShapes.delete(this.__pickable);
  }

  /** @internal */
  override _onPreDestroy(): void {
    super._onPreDestroy();
    if (this._listening && this._body.hasPaired) currentWorld().departed.push(this);
    else this._dropListeners();
  }

  private __listenersChanged(type: string | number): void {
    const index = EVENT_TYPES.indexOf(type as TriggerEventType);
    if (index < 0) return;
    if (this.hasEventListener(type)) this._listening |= 1 << index;
    else this._listening &= ~(1 << index);
    this._body.updateListening();
    this.__warnIfNeverCalled();
  }

  private __warnIfNeverCalled(): void {
    const { world } = this._body;
    if (!world || this._listening === 0) return;
    if (this.needCollisionEvent) world.dynamicsFor('A collision listener', this.node);
    else if (!world.isInstalled) world.dynamicsFor('A trigger listener', this.node);
  }
}

export declare namespace Collider {
  type Type = EColliderType;
  type Axis = EAxisDirection;
}
