/**
 * An object as Cocos saves it. `__type__` is a `cc.` name, a script's class id or a `@ccclass`
 * name. Its values may hold `{ __id__ }` for an object of the same tree, `{ __uuid__ }` for an
 * asset, and further saved objects.
 */
export interface SavedObject {
  __type__?: string;
  [key: string]: unknown;
}

/**
 * An imported scene or prefab. Prefab instances are expanded, migrations are applied, and what only
 * the editor needs is gone.
 *
 * A node has `_name`, `_active`, `_layer`, `_mobility`, `_lpos`, `_lrot`, `_lscale`, `_euler`,
 * `_children` and `_components`, any of which may be absent, and a scene also has `_globals` and
 * `autoReleaseAssets`. Parents and the `node` of components follow from those lists.
 */
export interface SavedTree {
  /** The first is the root: a `cc.Scene`, or a prefab's `cc.Node`. */
  objects: SavedObject[];
  /** Assigned last and in this order, because a path may name an accessor. */
  overrides?: SavedOverride[];
}

export interface SavedOverride {
  /** The index of a node or a component in `objects`. */
  target: number;
  path: string[];
  value: unknown;
}
