import { _decorator, Vec3 } from '@copra/core';
import type { geometry } from '@copra/core';
import {
  AABB,
  Change,
  field,
  fieldChanged,
  flag,
  hitShapes,
  markChanged,
  optional,
  Sphere,
} from '@copra/core/internal';
import type { HitShape } from '@copra/core/internal';
import { isUsable } from '../checks';
import { EAxisDirection, EColliderType } from '../enums';
import { Family, phasesOf } from '../events/pair';
import { Pose } from '../shapes/pose';
import { raycastSolid } from '../shapes/ray-cast';
import { Solid } from '../shapes/solid';
import { Stale } from '../world/body';
import { currentWorld } from '../world/world';
import { BODY, DESCRIBE, LISTENING, SHAPE } from './keys';
import { PhysicsMaterial } from './physics-material';
import type { RigidBody } from './rigid-body';
import { ShapePart } from './shape-part';

const { ccclass } = _decorator;

// The collider that was placed last, at its node's present transform.
const solid = /* @__PURE__ */ new Solid();
const pose = /* @__PURE__ */ new Pose();
const nodePose = /* @__PURE__ */ new Pose();
const nodeScale = /* @__PURE__ */ new Vec3();

function place(collider: Collider): boolean {
  const { node } = collider;
  node.getWorldPosition(nodePose.position);
  node.getWorldRotation(nodePose.rotation);
  const hasForm = collider[DESCRIBE](solid, node.getWorldScale(nodeScale));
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

  __getWorldBounds(out: geometry.AABB): boolean {
    return place(this.collider) && !!solid.readBounds(pose, out);
  }

  __intersectRay(ray: geometry.Ray, maxDistance: number, outNormal: Vec3): number {
    if (!place(this.collider)) return -1;
    // Only the back end knows a mesh's hull.
    const casts = solid.convex && currentWorld().backend.dynamics?.casts;
    if (casts) currentWorld().refresh();
    const shape = this.collider[SHAPE];
    return casts && shape
      ? casts.raycast(shape, pose, ray, maxDistance, outNormal)
      : raycastSolid(solid, pose, ray, maxDistance, outNormal);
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
export class Collider extends ShapePart {
  static readonly Type = EColliderType;
  static readonly Axis = EAxisDirection;

  /** The material, which other colliders may have too. Null means the default material. */
  @field(optional(PhysicsMaterial, 'PhysicsMaterial'), { savedAs: '_material' })
  sharedMaterial: PhysicsMaterial | null = null;
  /** A trigger reports overlaps and stops nothing. A change ends the collider's present pairs. */
  @field(flag) isTrigger = false;

  #ownMaterial: PhysicsMaterial | null = null;
  #pickable: PickableCollider | null = null;
  #bounds: geometry.AABB | null = null;
  #sphere: geometry.Sphere | null = null;

  constructor(readonly type: EColliderType) {
    super();
  }

  /** The RigidBody on the same node. One on a parent does not count. */
  get attachedRigidBody(): RigidBody | null {
    return this[BODY].rigidBody;
  }

  /** A material of this collider alone: the first read copies the shared or the default one. */
  get material(): PhysicsMaterial | null {
    const shared = this.sharedMaterial;
    if ((!shared || shared !== this.#ownMaterial) && this.isValid) {
      this.material = (shared ?? currentWorld().defaultMaterial).clone();
    }
    return this.sharedMaterial;
  }
  set material(value: PhysicsMaterial | null) {
    this.sharedMaterial = value;
    this.#ownMaterial = value;
  }

  /** The box around it in world space, at the node's present transform. The object is reused. */
  get worldBounds(): Readonly<geometry.AABB> {
    this.#bounds ??= new AABB();
    if (!isUsable(this, 'worldBounds')) return this.#bounds;
    place(this);
    return solid.readBounds(pose, this.#bounds);
  }

  /** A sphere around it in world space. The object is reused. */
  get boundingSphere(): Readonly<geometry.Sphere> {
    const sphere = (this.#sphere ??= new Sphere());
    sphere.center.set(this.worldBounds.center);
    const isRound = this.type === EColliderType.SPHERE || this.type === EColliderType.CAPSULE;
    if (this.type === EColliderType.PLANE) sphere.radius = Infinity;
    else sphere.radius = isRound ? solid.half.y : solid.half.length();
    return sphere;
  }

  /** Whether it has a listener for any trigger event. */
  get needTriggerEvent(): boolean {
    const listening = this[LISTENING];
    return (phasesOf(listening, Family.Trigger) | phasesOf(listening, Family.Controller)) !== 0;
  }

  /** Whether it has a listener for any collision event. */
  get needCollisionEvent(): boolean {
    return phasesOf(this[LISTENING], Family.Collision) !== 0;
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    out.kind = this.type;
    return super[DESCRIBE](out, scale);
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (!isUsable(this, key)) return;
    if (key === 'sharedMaterial') return this[SHAPE]?.updateMaterial();
    if (key === 'isTrigger') this[SHAPE]?.retire();
    this[BODY].invalidate(Stale.Shapes);
    markChanged(this.node, Change.Shape);
  }

  protected override onEnable(): void {
    super.onEnable();
    hitShapes.add((this.#pickable ??= new PickableCollider(this)));
  }

  protected override onDisable(): void {
    super.onDisable();
    if (this.#pickable) hitShapes.delete(this.#pickable);
  }
}

export declare namespace Collider {
  type Type = EColliderType;
  type Axis = EAxisDirection;
}
