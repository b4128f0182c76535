import { isDestroyed } from '../object/cc-object';
import { describeValue } from '../base/errors';
import { refuse } from '../base/strictness';
import { isInScript, noteRegistration } from '../base/script-scope';
import type { Callback } from '../base/types';
import { ListenerList } from './listener-list';
import type { EventKey, ListOwner } from './listener-list';

function badListener(type: unknown, callback: unknown): TypeError {
  return new TypeError(
    typeof callback === 'function'
      ? `An event type must be a string or a number, but got ${describeValue(type)}.`
      : `A listener of '${String(type)}' must be a function, but got ${describeValue(callback)}.`,
  );
}

/** Remembers a listener that a script's module adds. It goes through `on`, as the script's did. */
export function noteListener(
  source: unknown,
  type: EventKey,
  callback: Callback,
  target: unknown,
  once: boolean,
): void {
  const emitter = source as Record<'on' | 'once', Callback | undefined>;
  noteRegistration(
    () => isDestroyed(source) || emitter[once ? 'once' : 'on']?.(type, callback, target),
  );
}

/** As in Cocos, a number and its text are one type. */
const keyOf = (type: EventKey): string => (typeof type === 'number' ? String(type) : type);

/** Listener lists by event type. A type without listeners has no list. */
export class ListenerTable implements ListOwner {
  private readonly lists = new Map<string, ListenerList>();
  // The latest answer of `get`, which spares a run of equal emits the hash look-up.
  private lastType: EventKey = '';
  private lastList: ListenerList | undefined = undefined;

  /**
   * @param source The object that is listened to.
   * @param typeChanged Is called when a type gains its first listener or loses its last.
   */
  constructor(
    readonly source: unknown,
    private readonly typeChanged?: (type: EventKey) => void,
  ) {}

  get(type: EventKey): ListenerList | undefined {
    if (type !== this.lastType) {
      this.lastType = type;
      this.lastList = this.lists.get(keyOf(type));
    }
    return this.lastList;
  }

  add(type: EventKey, callback: Callback, target: unknown, once: boolean): void {
    if (typeof callback !== 'function' || (typeof type !== 'string' && typeof type !== 'number')) {
      return refuse(badListener(type, callback));
    }
    if (isDestroyed(target)) return;
    if (isInScript()) noteListener(this.source, type, callback, target, once);
    const known = this.get(type);
    const list = known ?? new ListenerList(this, type);
    list.add(callback, target ?? undefined, once);
    if (known) return;
    this.lists.set(keyOf(type), (this.lastList = list));
    this.typeChanged?.(type);
  }

  /** Without a callback, removes every listener of the type. */
  remove(type: EventKey, callback?: Callback, target?: unknown): void {
    const list = this.get(type);
    if (callback) list?.find(callback, target ?? undefined)?.cancel();
    else list?.clear();
  }

  has(type: EventKey, callback?: Callback, target?: unknown): boolean {
    const list = this.get(type);
    return (callback ? list?.find(callback, target ?? undefined) : list) !== undefined;
  }

  /** Removes the listeners of a target, or of a type if given a string or a number. */
  removeAll(typeOrTarget: unknown): void {
    if (typeof typeOrTarget === 'string' || typeof typeOrTarget === 'number') {
      this.remove(typeOrTarget);
    } else if (typeOrTarget) {
      for (const list of this.lists.values()) list.removeTarget(typeOrTarget);
    }
  }

  clear(): void {
    for (const list of this.lists.values()) list.clear();
  }

  listEmptied(list: ListenerList): void {
    this.lists.delete(keyOf(list.type));
    if (this.lastList === list) this.lastList = undefined;
    this.typeChanged?.(list.type);
  }
}
