import type { SavedObject, SavedOverride } from '@copra/core/internal';
import { asArray, isObject } from '../../files/json';
import { LIMITS } from '../../limits';

/** A saved object, with what the import notes on nodes and components until the tree is written. */
export interface Item extends SavedObject {
  __fileId?: string;
  /** On the root of an expanded instance: the name of its table of fileIds. */
  __instanceId?: string;
  /** The overrides that only the running object can take. */
  __overrides?: Omit<SavedOverride, 'target'>[];
}

export interface Reference {
  __id__: number;
}

export const isReference = (value: unknown): value is Reference =>
  isObject(value) && typeof value.__id__ === 'number';

export const isNode = (item: Item | undefined) =>
  item?.__type__ === 'cc.Node' || item?.__type__ === 'cc.Scene';

/** Whether a saved object has the fields of every component. Its class may be unknown. */
export const looksLikeComponent = (item: Item) => 'node' in item && '_enabled' in item;

/** Copies a saved value, with what `replace` gives for each reference to another object. */
export function copyValue(value: unknown, replace: (id: unknown) => unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > LIMITS.valueDepth) {
    throw new Error(
      `A value is nested more than ${LIMITS.valueDepth} levels deep, which is the limit.`,
    );
  }
  if (Array.isArray(value)) return value.map((item) => copyValue(item, replace, depth + 1));
  const fields = value as Item;
  if (depth > 0 && fields.__id__ !== undefined) return replace(fields.__id__);
  if (depth > 0 && fields.__uuid__ !== undefined) {
    return typeof fields.__uuid__ === 'string' && fields.__uuid__
      ? { __uuid__: fields.__uuid__ }
      : null;
  }
  const copy: Item = {};
  for (const key in fields) {
    if (DROPPED_KEYS.has(key) || (key === '__type__' && typeof fields[key] !== 'string')) continue;
    copy[key] = copyValue(fields[key], replace, depth + 1);
  }
  return copy;
}

const DROPPED_KEYS = new Set(['__proto__', '__id__', '__uuid__', '__editorExtras__', '_objFlags']);

/** Calls `visit` for each object with a `__type__` in a value, without following references. */
export function forEachTyped(value: unknown, visit: (item: Item) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if ((value as Item).__type__) visit(value as Item);
  for (const key in value) forEachTyped((value as Item)[key], visit);
}

/** The objects of one scene or prefab, while it is imported. */
export class SavedObjects {
  constructor(
    readonly items: Item[],
    readonly root: number,
  ) {}

  /** The object that a value refers to, or the value itself if it is an object. */
  readonly resolve = (value: unknown): Item | undefined => {
    if (isReference(value)) return this.items[value.__id__];
    return isObject(value) ? value : undefined;
  };

  /** The objects in a saved list. */
  list(value: unknown): Item[] {
    return asArray(value)
      .map(this.resolve)
      .filter((item) => item !== undefined);
  }

  /** The indices in a saved list of references. */
  ids(value: unknown): number[] {
    return asArray(value).flatMap((entry) => (isReference(entry) ? entry.__id__ : []));
  }

  /** The component of this type on the node of another component. */
  sibling(component: Item, type: string): Item | undefined {
    return this.list(this.resolve(component.node)?._components).find((c) => c.__type__ === type);
  }

  add(item: Item): Reference {
    return { __id__: this.items.push(item) - 1 };
  }
}
