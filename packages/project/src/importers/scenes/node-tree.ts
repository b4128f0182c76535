import { asArray, isObject } from '../../files/json';
import { LIMITS } from '../../limits';
import type { ReportFault } from './read-saved';
import { isNode, isReference } from './saved-objects';
import type { Item, Reference, SavedObjects } from './saved-objects';

/** A node's saved values. Those that equal these are left out. */
export const NODE_DEFAULTS: Record<string, unknown> = {
  _name: '',
  _active: true,
  _layer: 1 << 30,
  _mobility: 0,
  _lpos: { x: 0, y: 0, z: 0 },
  _lrot: { x: 0, y: 0, z: 0, w: 1 },
  _lscale: { x: 1, y: 1, z: 1 },
  _euler: { x: 0, y: 0, z: 0 },
};

export function checkNodeDepth(depth: number): void {
  if (depth <= LIMITS.nodeDepth) return;
  throw new Error(`Its nodes are nested more than ${LIMITS.nodeDepth} deep, which is the limit.`);
}

/** Records the one place of each node and component, so that they form a tree. */
export class NodeTree {
  /** The parent of each node, and the node of each component. */
  readonly owners = new Map<number, number>();

  constructor(
    private readonly saved: SavedObjects,
    private readonly report: ReportFault,
  ) {
    this.owners.set(saved.root, -1);
  }

  /** Returns the entries of a saved list that can belong to `owner`, and reports the others. */
  adopt(owner: number, list: unknown, kind: 'child' | 'component'): Reference[] {
    return asArray(list).filter((entry): entry is Reference => {
      const item = isReference(entry) ? this.saved.items[entry.__id__] : undefined;
      const type = item?.__type__;
      const fits = kind === 'child' ? type === 'cc.Node' : type !== undefined && !isNode(item);
      if (!fits) this.report(`A ${kind} is missing or is not a ${kind}.`, 'It is left out.', owner);
      else if (this.owners.has((entry as Reference).__id__)) {
        this.report(`A ${kind} is also listed in another place.`, 'It is left out here.', owner);
      } else return !!this.owners.set((entry as Reference).__id__, owner);
      return false;
    });
  }

  pathOf(node: number): string {
    const names = [];
    for (let id = node; id >= 0; id = this.owners.get(id) ?? -1) {
      const { __type__, _name } = this.saved.items[id];
      if (__type__ === 'cc.Node') names.unshift(typeof _name === 'string' ? _name : '');
    }
    return names.join('/');
  }
}

/** The values of a node that differ from the defaults. `reportBad` gets the keys of invalid ones. */
export function nodeValues(node: Item, reportBad: (key: string) => void): Item {
  const values: Item = { __type__: node.__type__ };
  for (const key in NODE_DEFAULTS) {
    const value = node[key];
    const fallback = NODE_DEFAULTS[key];
    if (value === undefined || value === fallback) continue;
    if (isObject(fallback) && isObject(value)) {
      const vector: Item = { __type__: key === '_lrot' ? 'cc.Quat' : 'cc.Vec3' };
      let isDefault = true;
      for (const axis in fallback) {
        const isValid = Number.isFinite(value[axis]);
        if (!isValid && value[axis] !== undefined) reportBad(`${key}.${axis}`);
        vector[axis] = isValid ? value[axis] : fallback[axis];
        isDefault &&= vector[axis] === fallback[axis];
      }
      if (!isDefault) values[key] = vector;
    } else if (!isObject(fallback) && typeof value === typeof fallback) values[key] = value;
    else reportBad(key);
  }
  return values;
}
