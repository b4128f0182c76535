import { Quat, Vec3 } from '@copra/core';
import type { IEventified } from '@copra/core';
import { badValue, field, ListenerTable, refuse } from '@copra/core/internal';
import type { AnyFunction, Untyped } from '@copra/core/internal';
import { isUsable, vector } from '../checks';
import { EVENT_TYPES, Family, phasesOf } from '../events/pair';
import type { PhysicsEventMap } from '../events/types';
import type { Solid } from '../shapes/solid';
import type { Shape } from '../world/shape';
import { currentWorld } from '../world/world';
import { BodyPart } from './body-part';
import { BODY, DESCRIBE, LISTENERS, LISTENING, SHAPE } from './keys';

/** A collider or a character controller: it has a shape in the world, and emits that shape's events. */
export abstract class ShapePart extends BodyPart implements IEventified {
  /** Where its middle is, in the node's space. */
  @field(vector) center = new Vec3();

  /** @internal */
  [LISTENING] = 0;
  /** @internal */
  [LISTENERS]: ListenerTable | null = null;
  /** @internal */
  [SHAPE]: Shape | null = null;

  /**
   * Adds a listener. It runs after a step and may do anything, but must not keep the event.
   *
   * @param target The callback's `this`. Destroying a component or node removes its listeners.
   * @returns The callback.
   */
  on<K extends keyof PhysicsEventMap, F extends (event: PhysicsEventMap[K]) => unknown>(
    type: K,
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
    if (!isUsable(this, 'on')) return callback;
    const meant = EVENT_TYPES.find((each) => each.toLowerCase().endsWith(`${type}`.toLowerCase()));
    if (meant && meant !== type && /trigger|colli/i.test(`${type}`)) {
      refuse(badValue(this.node, 'The event type', `spelled '${meant}'`, type));
    }
    this[LISTENERS] ??= new ListenerTable(this, (changed) => this.#listenersChanged(changed));
    this[LISTENERS].add(type, callback, target, once);
    return callback;
  }

  /** Adds a listener that is removed just before its first call. */
  once<K extends keyof PhysicsEventMap, F extends (event: PhysicsEventMap[K]) => unknown>(
    type: K,
    callback: F,
    target?: unknown,
  ): F;
  once<F extends AnyFunction>(type: string | number, callback: F, target?: unknown): F;
  once(type: string | number, callback: AnyFunction, target?: unknown): AnyFunction {
    return this.on(type, callback, target, true);
  }

  /** Removes the listener with this callback and target or, with no callback, all of the type. */
  off(type: string | number, callback?: AnyFunction, target?: unknown): void {
    this[LISTENERS]?.remove(type, callback, target);
  }

  /** Removes every listener of a target, or of a type. */
  removeAll(typeOrTarget: unknown): void {
    this[LISTENERS]?.removeAll(typeOrTarget);
  }

  /** The same as `removeAll`. */
  targetOff(typeOrTarget: unknown): void {
    this.removeAll(typeOrTarget);
  }

  hasEventListener(type: string | number, callback?: AnyFunction, target?: unknown): boolean {
    return this[LISTENERS]?.has(type, callback, target) ?? false;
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
    this[LISTENERS]?.get(type)?.emit(a, b, c, d, e);
  }

  /** @internal */
  [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    out.mesh = null;
    out.convex = false;
    out.half.set(0, 0, 0);
    out.meshScale.set(1, 1, 1);
    Quat.identity(out.offset.rotation);
    Vec3.multiply(out.offset.position, this.center, scale);
    return scale.x !== 0 && scale.y !== 0 && scale.z !== 0;
  }

  protected override onLoad(): void {
    this[BODY].load(false);
  }

  protected override onEnable(): void {
    this[BODY].addCollider(currentWorld(), this);
    this.#warnIfNeverCalled();
  }

  protected override onDisable(): void {
    this[BODY].removeCollider(currentWorld(), this);
  }

  /** @internal */
  override _onPreDestroy(): void {
    super._onPreDestroy();
    if (this[LISTENING] && this[BODY].hasPaired) currentWorld().departed.push(this);
    else this[LISTENERS]?.clear();
  }

  #listenersChanged(type: string | number): void {
    const index = EVENT_TYPES.indexOf(type as keyof PhysicsEventMap);
    if (index < 0) return;
    if (this.hasEventListener(type)) this[LISTENING] |= 1 << index;
    else this[LISTENING] &= ~(1 << index);
    this[BODY].updateListening();
    this.#warnIfNeverCalled();
  }

  #warnIfNeverCalled(): void {
    const { world } = this[BODY];
    if (!world || this[LISTENING] === 0) return;
    if (phasesOf(this[LISTENING], Family.Collision)) {
      world.dynamicsFor('A collision listener', this.node);
    } else if (!world.isInstalled) world.dynamicsFor('A trigger listener', this.node);
  }
}
