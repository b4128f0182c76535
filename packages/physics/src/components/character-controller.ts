import { _decorator, toRadian, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { field, fieldChanged, number } from '@copra/core/internal';
import { accept, amount, extent, isUsable, vector } from '../checks';
import { ECharacterControllerType, EColliderType } from '../enums';
import { ControllerHits } from '../events/controller-hits';
import { Family, phasesOf } from '../events/pair';
import { CharacterMover } from '../queries/character-mover';
import type { Solid } from '../shapes/solid';
import { Body, Stale } from '../world/body';
import { PhysicsSystem } from '../world/physics-system';
import { currentWorld } from '../world/world';
import { BODY, DESCRIBE, FIND_BODY, LISTENING, SHAPE } from './keys';
import { ShapePart } from './shape-part';

const { ccclass, disallowMultiple, executionOrder } = _decorator;

const offset = /* @__PURE__ */ new Vec3();
const place = /* @__PURE__ */ new Vec3();

/**
 * Moves an upright character without forces. It slides along walls, and climbs steps and slopes.
 * It has no gravity, and it blocks dynamic bodies.
 *
 * After each step it emits `onControllerColliderHit` for each collider that it ran into, and
 * `onControllerTriggerEnter`, `onControllerTriggerStay` and `onControllerTriggerExit` for triggers.
 */
@ccclass('cc.CharacterController')
@disallowMultiple
@executionOrder(-1)
export class CharacterController extends ShapePart {
  /** A shorter move is ignored. */
  @field(amount) minMoveDistance = 0.001;
  /** The height of the tallest step that it climbs. */
  @field(amount) stepOffset = 0.5;
  /** The steepest slope that it walks up and stands on, in degrees. */
  @field(number({ min: 0, max: 90, clamps: true })) slopeLimit = 45;
  /** The gap that it keeps to colliders. */
  @field(amount) skinWidth = 0.01;

  readonly #hits = new ControllerHits(this);
  readonly #centerInWorld = new Vec3();
  readonly #velocity = new Vec3();
  #mover: CharacterMover | null = null;

  constructor(readonly type: ECharacterControllerType) {
    super();
  }

  /** @internal */
  override [FIND_BODY](): Body {
    return Body.of(this.node, true);
  }

  /** The same as `getGroup` and `setGroup`. */
  get group(): number {
    return this.getGroup();
  }
  set group(value: number) {
    this.setGroup(value);
  }

  /** Where its middle is. Assigning it moves the node there, through anything in between. */
  get centerWorldPosition(): Readonly<Vec3> {
    if (!isUsable(this, 'centerWorldPosition')) return this.#centerInWorld;
    return this.node.getWorldPosition(this.#centerInWorld).add(this.#readOffset());
  }
  set centerWorldPosition(value: Readonly<IVec3Like>) {
    const center = accept(vector, value, this.node, 'CharacterController.centerWorldPosition');
    if (!center || !isUsable(this, 'centerWorldPosition')) return;
    this.node.setWorldPosition(Vec3.subtract(place, center, this.#readOffset()));
    this[BODY].refresh();
  }

  /** How far the last move went, divided by `fixedTimeStep`. */
  get velocity(): Readonly<Vec3> {
    return this.#velocity;
  }

  /** Whether the last move ended on the ground. */
  get isGrounded(): boolean {
    return this.#mover?.isGrounded ?? false;
  }

  /** Whether it has a listener for `onControllerColliderHit`. */
  get needCollisionEvent(): boolean {
    return this.hasEventListener('onControllerColliderHit');
  }

  /** Whether it has a listener for any trigger event. */
  get needTriggerEvent(): boolean {
    return phasesOf(this[LISTENING], Family.Controller) !== 0;
  }

  /** Moves it and its node at once by a world-space distance, as far as colliders allow. */
  move(movement: Readonly<IVec3Like>): void {
    const name = 'CharacterController.move';
    const wanted = accept(vector, movement, this.node, name);
    if (!wanted || !isUsable(this, 'move')) return;
    const world = currentWorld();
    const casts = world.dynamicsFor(name, this.node)?.casts;
    world.refresh();
    this[BODY].refresh();
    const shape = this[SHAPE];
    if (!casts || !shape) return;
    const mover = (this.#mover ??= new CharacterMover(world.index, casts, this.#hits));
    mover.stepOffset = this.stepOffset;
    mover.skinWidth = this.skinWidth;
    mover.slopeLimit = toRadian(this.slopeLimit);
    const end = mover.move(shape, Vec3.len(wanted) < this.minMoveDistance ? Vec3.ZERO : wanted);
    Vec3.subtract(this.#velocity, end, this.centerWorldPosition);
    this.#velocity.multiplyScalar(1 / PhysicsSystem.instance.fixedTimeStep);
    if (this.#velocity.lengthSqr() > 0) this.centerWorldPosition = end;
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (isUsable(this, key)) this[BODY].invalidate(Stale.Shapes);
  }

  #readOffset(): Vec3 {
    return this.node.getWorldScale(offset).multiply(this.center);
  }
}

/** A character controller in the shape of a box, whose sides stay along the world's axes. */
@ccclass('cc.BoxCharacterController')
export class BoxCharacterController extends CharacterController {
  @field(extent) halfHeight = 0.5;
  /** Half its size along x. */
  @field(extent) halfSideExtent = 0.5;
  /** Half its size along z. */
  @field(extent) halfForwardExtent = 0.5;

  constructor() {
    super(ECharacterControllerType.BOX);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    out.kind = EColliderType.BOX;
    out.half.set(this.halfSideExtent, this.halfHeight, this.halfForwardExtent);
    out.setBox(out.half.multiplyScalar(2), scale);
    return hasForm;
  }
}

/** A character controller in the shape of an upright capsule. */
@ccclass('cc.CapsuleCharacterController')
export class CapsuleCharacterController extends CharacterController {
  @field(extent) radius = 0.5;
  /** The length of its straight part. */
  @field(amount) height = 1;

  constructor() {
    super(ECharacterControllerType.CAPSULE);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const hasForm = super[DESCRIBE](out, scale);
    const radius = this.radius * Math.max(Math.abs(scale.x), Math.abs(scale.z));
    out.kind = EColliderType.CAPSULE;
    out.half.set(radius, radius + (this.height * Math.abs(scale.y)) / 2, radius);
    return hasForm;
  }
}
