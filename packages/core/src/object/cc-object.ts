import { classNameOf } from '../classes/class-registry';
import { cancelSubscriptions } from '../events/subscriptions';
import { List } from '../base/list';
import { DESTROYED, DESTROYING, DESTROY_PENDING } from './flags';
import { numberOf } from './uuid';

const INSPECT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');
const pending = /* @__PURE__ */ new List<CCObject>();
let nextPending = 0;

/** The base of everything that can be destroyed: nodes, components and assets. */
export class CCObject {
  /** @internal */
  _objFlags = 0;
  /** @internal */
  _name: string;

  constructor(name = '') {
    this._name = name;
  }

  get name(): string {
    return this._name;
  }
  set name(value: string) {
    this._name = value;
  }

  /** False once the object is destroyed, which happens at the end of the frame of `destroy`. */
  get isValid(): boolean {
    return (this._objFlags & DESTROYED) === 0;
  }

  /**
   * Destroys the object after this frame's `lateUpdate`. Listeners that have it as their target
   * stop at once.
   *
   * @returns False if it was destroyed, or about to be, already.
   */
  destroy(): boolean {
    if (this._objFlags & (DESTROY_PENDING | DESTROYING | DESTROYED)) return false;
    this._objFlags |= DESTROY_PENDING;
    pending.push(this);
    this.__onDestroyRequested?.();
    cancelSubscriptions(this, true);
    return true;
  }

  /**
   * A short text, such as `[Node main/Level/Coin #12]`. Test runners and `JSON.stringify` print
   * this, because the object's fields lead to the whole game.
   */
  toJSON(): unknown {
    const parts = [classNameOf(this).replace(/^cc\./, ''), this.__describe(), `#${numberOf(this)}`];
    if (this._objFlags & DESTROYED) parts.push('(destroyed)');
    return `[${parts.filter(Boolean).join(' ')}]`;
  }

  /** @internal What Node's `console.log` prints. */
  [INSPECT](): unknown {
    return CCObject.prototype.toJSON.call(this);
  }

  /** @internal */
  __describe(): string {
    return this._name;
  }

  /** @internal Runs inside `destroy`. */
  __onDestroyRequested?(): void;
  /** @internal Releases what the object holds. It is still valid meanwhile. */
  _onPreDestroy?(): void;
}

export function isDestroyed(value: unknown): boolean {
  return value instanceof CCObject && (value._objFlags & DESTROYED) !== 0;
}

export function destroyNow(object: CCObject): void {
  if (object._objFlags & (DESTROYING | DESTROYED)) return;
  object._objFlags |= DESTROYING;
  object._onPreDestroy?.();
  cancelSubscriptions(object, false);
  object._objFlags |= DESTROYED;
}

/** Destroys all that waits for it, and whatever that destroys in turn. Safe to re-enter. */
export function flushDestruction(): void {
  while (nextPending < pending.length) destroyNow(pending.at(nextPending++));
  pending.truncate(0);
  nextPending = 0;
}

/**
 * Whether `value` is neither null, undefined nor destroyed.
 *
 * @param strictMode Also gives false for an object that will be destroyed this frame.
 */
export function isValid(value: unknown, strictMode = false): boolean {
  if (!(value instanceof CCObject)) return value !== null && value !== undefined;
  return (
    (value._objFlags & (strictMode ? DESTROY_PENDING | DESTROYING | DESTROYED : DESTROYED)) === 0
  );
}
