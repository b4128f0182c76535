import { asArray } from '../../files/json';
import { LIMITS } from '../../limits';
import { NODE_DEFAULTS } from './node-tree';
import { isNode, looksLikeComponent } from './saved-objects';
import type { Item, SavedObjects } from './saved-objects';

/** The storage behind the setters of Node that only store their value. */
const NODE_STORAGE = new Map([
  ['name', '_name'],
  ['active', '_active'],
  ['layer', '_layer'],
  ['mobility', '_mobility'],
  ['position', '_lpos'],
  ['rotation', '_lrot'],
  ['scale', '_lscale'],
]);

/** The tree is changed by mounting and removing, never by an override. */
function isStructure(owner: Item, key: string): boolean {
  if (isNode(owner)) return /^_?(parent|children|components|prefab|id)$/.test(key);
  return key === 'node' && looksLikeComponent(owner);
}

const NOT_DATA = /^(__.*|constructor|prototype|)$/;

/**
 * Sets one property of a node or a component. A path through saved fields is set here. Any other
 * path may name a setter, so it is kept for the running object.
 */
export function applyOverride(
  saved: SavedObjects,
  target: Item,
  savedPath: unknown,
  value: unknown,
): void {
  const path = asArray(savedPath).map((key) => (typeof key === 'object' ? '' : String(key)));
  if (path.length === 0 || path.some((key) => NOT_DATA.test(key))) return;
  if (isNode(target)) {
    if (path[0] === 'rotation') target._euler = undefined;
    path[0] = NODE_STORAGE.get(path[0]) ?? path[0];
    // A path such as `_lscale.y` changes one part, also of a vector that was left out.
    if (path.length > 1 && Object.hasOwn(NODE_DEFAULTS, path[0]))
      target[path[0]] ??= structuredClone(NODE_DEFAULTS[path[0]]);
  }
  // Before Creator 3.8.2 these two kept their own values. Now their setters pass them to the Label.
  if (/^cc\.Label(Outline|Shadow)$/.test(target.__type__ ?? ''))
    path[0] = path[0].replace(/^_(color|width|offset|blur)$/, '$1');
  // An earlier override of the same property must not run after this one.
  target.__overrides &&= target.__overrides.filter((earlier) => !replaces(path, earlier.path));
  // A part of what an earlier override will set is changed inside that override's value.
  const outer = target.__overrides?.find((earlier) => replaces(earlier.path, path));
  const isSet = outer
    ? setSaved(saved, outer, ['value', ...path.slice(outer.path.length)], value ?? null)
    : setSaved(saved, target, path, value ?? null);
  if (!isSet) (target.__overrides ??= []).push({ path, value: value ?? null });
}

function replaces(path: string[], other: string[]): boolean {
  const property = (key = '') =>
    /^(eulerAngles|angle)$/.test(key) ? 'lrot' : key.replace(/^_/, '');
  return path.every((key, index) => property(key) === property(other[index]));
}

/** False if the path leaves the saved fields. */
function setSaved(saved: SavedObjects, target: Item, path: string[], value: unknown): boolean {
  let owner: Item | unknown[] = target;
  for (const key of path.slice(0, -1)) {
    if (isStructure(owner as Item, key)) return true;
    if (!Object.hasOwn(owner, key)) return Array.isArray(owner);
    const next: unknown = (owner as Item)[key];
    const inner: Item | unknown[] | undefined = Array.isArray(next) ? next : saved.resolve(next);
    // Cocos skips a path that leads nowhere.
    if (!inner || '__uuid__' in inner) return true;
    owner = inner;
  }
  const key = path.at(-1)!;
  if (Array.isArray(owner)) setInArray(owner, key, value);
  else if (isStructure(owner, key)) return true;
  else if (Object.hasOwn(owner, key) || key.startsWith('_')) owner[key] = value;
  else return false;
  return true;
}

/** Only an override of `length` makes an array longer. */
function setInArray(array: unknown[], key: string, value: unknown): void {
  if (/^\d+$/.test(key) && Number(key) < array.length) array[Number(key)] = value;
  if (key !== 'length' || !Number.isInteger(value) || (value as number) < 0) return;
  if ((value as number) > LIMITS.arrayLength) {
    const limit = LIMITS.arrayLength.toLocaleString('en');
    throw new Error(`An override makes an array of ${value} items, and the limit is ${limit}.`);
  }
  const oldLength = array.length;
  array.length = value as number;
  array.fill(null, oldLength);
}
