import type { SavedOverride, SavedTree } from '@copra/core/internal';
import { checkNodeDepth, nodeValues } from './node-tree';
import type { ReportFault } from './read-saved';
import { copyValue, isNode, looksLikeComponent } from './saved-objects';
import type { Item, SavedObjects } from './saved-objects';

/**
 * The objects that the root reaches, without what only the editor needs. Nodes and components come
 * first, in tree order. A node outside the tree is kept without a parent, since a script may attach
 * it. A reference to any other component outside the tree becomes null.
 */
export function compact(saved: SavedObjects, report: ReportFault): Item[] {
  const indices = new Map<number, number>();
  const kept: Item[] = [];
  const keep = (id: number, item: Item) => indices.set(id, kept.push(item) - 1);

  function keepNode(id: number, depth: number): void {
    checkNodeDepth(depth);
    const node = saved.items[id];
    const values = nodeValues(node, (key) => {
      report(`The node's ${key} is not a valid value.`, 'It gets the default value.', id);
    });
    for (const key of NODE_KEYS) {
      const value = node[key];
      if (value && (!Array.isArray(value) || value.length > 0)) values[key] = value;
    }
    keep(id, values);
    for (const component of saved.ids(node._components)) {
      if (indices.has(component)) continue;
      const { _id, __prefab, ...fields } = saved.items[component];
      fields.node = { __id__: id };
      fields._enabled ??= true;
      keep(component, fields);
    }
    for (const child of saved.ids(node._children)) {
      if (!indices.has(child) && isNode(saved.items[child])) keepNode(child, depth + 1);
    }
  }

  function replace(reference: unknown): unknown {
    const id = reference as number;
    if (!indices.has(id)) {
      const item = saved.items[id];
      if (item.__type__ === 'cc.Node') keepNode(id, 0);
      else if (isNode(item) || looksLikeComponent(item)) return null;
      else keep(id, item);
    }
    return { __id__: indices.get(id) };
  }

  keepNode(saved.root, 0);
  // The list grows while it is copied.
  for (let index = 0; index < kept.length; index++) {
    kept[index] = copyValue(kept[index], replace) as Item;
  }
  return kept;
}

const NODE_KEYS = [
  '_children',
  '_components',
  '_globals',
  'autoReleaseAssets',
  '__fileId',
  '__instanceId',
  '__overrides',
];

/** Takes the import's own notes out of compacted objects. */
export function toSavedTree(items: Item[]): SavedTree {
  const overrides: SavedOverride[] = [];
  const objects = items.map(({ __fileId, __instanceId, __overrides = [], ...object }, target) => {
    for (const override of __overrides) overrides.push({ target, ...override });
    if (!looksLikeComponent(object)) return object;
    const { node, ...fields } = object;
    return fields;
  });
  return overrides.length > 0 ? { objects, overrides } : { objects };
}
