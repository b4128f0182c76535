import { _decorator, Component, Eventify, isValid, Rect, Vec2 } from '@copra/core';
import type { EventTarget, IVec2Like } from '@copra/core';
import { bits, check, clearListeners, field, finite, flag, stored } from '@copra/core/internal';
import { PhysicsGroup } from '../../enums';
import { describe, handle } from '../backends/backend';
import type { Shape2D } from '../backends/backend';
import { ECollider2DType } from '../enums';
import { Outline } from '../geometry/outline';
import { amount, vector } from '../rules';
import { currentWorld2D } from '../world';
import { RigidBody2D } from './rigid-body-2d';

const { ccclass } = _decorator;

/** Writes a collider's form in world pixels: as the back end has it, or else at its node. */
export function readWorldOutline(collider: Collider2D, out: Outline): Outline {
  return collider[handle]?.readOutline(out) ?? collider[describe](out).toWorld(collider.node);
}

const outline = /* @__PURE__ */ new Outline();

/**
 * The base of all 2D colliders. It belongs to the RigidBody2D on its own node. On Box2D, a change to
 * its form, its material or `sensor` waits for {@link apply}.
 *
 * It emits the events of {@link Contact2DType} with `(selfCollider, otherCollider, contact)`. Every
 * BEGIN_CONTACT gets exactly one END_CONTACT, even if a side is disabled or destroyed.
 */
@ccclass('cc.Collider2D')
export class Collider2D extends Eventify(Component) {
  readonly TYPE: ECollider2DType = ECollider2DType.None;
  /** A number of your choice, by which a listener can identify the collider. */
  @stored(finite) tag = 0;
  /** Its group bit. A change acts at once. */
  @field<Collider2D>(bits, { changed: (collider) => collider[handle]?.regroup() })
  group: number = PhysicsGroup.DEFAULT;
  /** In kilograms per square metre. */
  @field(amount) density = 1;
  /** A sensor reports overlaps and stops nothing. */
  @field(flag) sensor = false;
  /** A contact uses the geometric mean of the two colliders' frictions. */
  @field(amount) friction = 0.2;
  /** How much it bounces. A contact uses the greater of the two colliders' values. */
  @field(amount) restitution = 0;

  @stored(vector) protected _offset = new Vec2();
  /** @internal */
  [handle]: Shape2D | null = null;
  #bounds: Rect | null = null;

  /** Where its middle is, in the node's space. */
  get offset(): Vec2 {
    // Scripts change the result in place.
    this[handle]?.invalidate();
    return this._offset;
  }
  set offset(value: Readonly<IVec2Like>) {
    Vec2.copy(this.offset, check(vector, value, this._offset, this, 'offset'));
  }

  /** The RigidBody2D on the same node. One on a parent does not count. */
  get body(): RigidBody2D | null {
    return this.node?.getComponent(RigidBody2D) ?? null;
  }

  /** The rectangle around it in world pixels. The object is reused. */
  get worldAABB(): Readonly<Rect> {
    return readWorldOutline(this, outline).readBounds((this.#bounds ??= new Rect()));
  }

  /** Makes Box2D use its present settings. Its contacts end, and begin again in the next step. */
  apply(): void {
    this[handle]?.apply();
  }

  /** @internal */
  [describe](out: Outline): Outline {
    return out.resize(0);
  }

  protected override onEnable(): void {
    addShape(this);
  }

  protected override onDisable(): void {
    removeShape(this);
  }

  protected override onDestroy(): void {
    currentWorld2D().defer(() => clearListeners(this as unknown as EventTarget));
  }
}

function addShape(collider: Collider2D): void {
  collider[handle] ??= currentWorld2D().require(collider.node)?.addShape(collider) ?? null;
}

function removeShape(collider: Collider2D): void {
  const shape = collider[handle];
  collider[handle] = null;
  shape?.remove();
}

/** Ends an inactive node's contacts early, because a script may remove its listeners in `onDisable`. */
export function removeInactiveShapes({ node }: Component): void {
  if (node.activeInHierarchy) return;
  for (const each of node.components) {
    if (!(each instanceof Collider2D) || !each[handle] || node.activeInHierarchy) continue;
    removeShape(each);
    // A listener may have activated the node again, so that the collider never gets its onDisable.
    if (each.enabledInHierarchy && isValid(each, true)) addShape(each);
  }
}
