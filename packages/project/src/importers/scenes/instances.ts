import { asArray, valueOr } from '../../files/json';
import { checkNodeDepth, NodeTree } from './node-tree';
import { applyOverride } from './overrides';
import { checkObjectCount } from './read-saved';
import type { ReportFault } from './read-saved';
import { copyValue, isNode, isReference } from './saved-objects';
import type { Item, SavedObjects } from './saved-objects';

/** The nodes and components of an instance by fileId. A nested instance has a table of its own. */
type Table = Map<unknown, number | Table>;

/** A prefab's objects with the root first, or why it cannot be used. */
export type Template = readonly Item[] | { cause: string; hasStandIn?: true };

/** Replaces the stubs of one scene or prefab with copies of their prefabs. */
export class InstanceExpander {
  readonly tree: NodeTree;
  /** The stubs whose prefab cannot be used. */
  readonly failures: { node: number; cause: string; hasStandIn?: true }[] = [];
  readonly #tables = new Map<number, Table>();

  constructor(
    private readonly saved: SavedObjects,
    private readonly templateOf: (uuid: unknown) => Template,
    report: ReportFault,
  ) {
    this.tree = new NodeTree(saved, report);
  }

  expandAll(): void {
    const { saved } = this;
    const references = saved.list(saved.resolve(saved.items[saved.root]._prefab)?.targetOverrides);
    this.#expand(saved.root, 0);
    for (const { source, sourceInfo, propertyPath, target, targetInfo } of references) {
      const owner = this.#findFrom(source, sourceInfo);
      const value = targetInfo ? this.#findFrom(target, targetInfo) : undefined;
      if (owner === undefined || value === undefined) continue;
      applyOverride(saved, saved.items[owner], propertyPath, { __id__: value });
    }
  }

  #expand(id: number, depth: number): void {
    checkNodeDepth(depth);
    const { saved, tree } = this;
    const node = saved.items[id];
    const info = saved.resolve(node._prefab);
    const instance = node.__type__ === 'cc.Node' ? saved.resolve(info?.instance) : undefined;
    const template = instance && this.templateOf(saved.resolve(info?.asset)?.__uuid__);
    if (template && !('cause' in template)) this.#copyInto(id, template);
    else {
      if (template) {
        node._name ??= 'Missing Prefab';
        this.failures.push({ node: id, ...template });
      }
      node._components = tree.adopt(id, node._components, 'component');
      node._children = tree.adopt(id, node._children, 'child');
      for (const child of saved.ids(node._children)) this.#expand(child, depth + 1);
    }
    if (instance) this.#customize(id, instance, depth);
  }

  /** The stub keeps its index, so that references to it stay valid. */
  #copyInto(stub: number, template: readonly Item[]): void {
    const { items } = this.saved;
    checkObjectCount(items.length + template.length);
    const offset = items.length - 1;
    const indexOf = (id: number) => (id === 0 ? stub : id + offset);
    const replace = (id: unknown) => ({ __id__: indexOf(id as number) });
    for (const [id, item] of template.entries()) {
      items[indexOf(id)] = copyValue(item, replace) as Item;
    }
    this.#claim(stub);
  }

  #claim(node: number): void {
    const { _children, _components } = this.saved.items[node];
    for (const id of this.saved.ids(_components)) this.tree.owners.set(id, node);
    for (const id of this.saved.ids(_children)) {
      this.tree.owners.set(id, node);
      this.#claim(id);
    }
  }

  #customize(id: number, instance: Item, depth: number): void {
    const { saved, tree } = this;
    const table: Table = new Map();
    this.#index(id, table, true);
    this.#tables.set(id, table);
    saved.items[id].__instanceId = valueOr(instance.fileId, '');
    const find = (info: unknown) => this.#find(table, info);
    const findNode = (info: unknown) => {
      const found = find(info);
      return found && isNode(saved.items[found.id]) ? found : undefined;
    };

    for (const { targetInfo, nodes } of saved.list(instance.mountedChildren)) {
      const parent = findNode(targetInfo);
      if (!parent) continue;
      for (const child of tree.adopt(parent.id, nodes, 'child')) {
        ((saved.items[parent.id]._children ??= []) as unknown[]).push(child);
        this.#expand(child.__id__, depth + 1);
        this.#index(child.__id__, parent.table, false);
      }
    }
    for (const targetInfo of saved.list(instance.removedComponents)) {
      const component = find(targetInfo)?.id;
      if (component === undefined || isNode(saved.items[component])) continue;
      const node = saved.items[tree.owners.get(component)!];
      const kept = saved.ids(node._components).filter((other) => other !== component);
      node._components = kept.map((__id__) => ({ __id__ }));
    }
    for (const { targetInfo, components } of saved.list(instance.mountedComponents)) {
      const owner = findNode(targetInfo)?.id;
      if (owner === undefined) continue;
      const node = saved.items[owner];
      node._components = [
        ...asArray(node._components),
        ...tree.adopt(owner, components, 'component'),
      ];
    }
    for (const { targetInfo, propertyPath, value } of saved.list(instance.propertyOverrides)) {
      const target = find(targetInfo);
      if (target) applyOverride(saved, saved.items[target.id], propertyPath, value);
    }
  }

  #index(id: number, outer: Table, isRoot: boolean): void {
    const { saved } = this;
    const node = saved.items[id];
    let table = outer;
    if (!isRoot && node.__instanceId) outer.set(node.__instanceId, (table = new Map()));
    for (const each of [id, ...saved.ids(node._components)]) {
      const fileId = saved.items[each].__fileId;
      if (fileId) table.set(fileId, each);
    }
    for (const child of saved.ids(node._children)) this.#index(child, table, false);
  }

  /** Follows a `localID`, and also returns the table in which it ended. */
  #find(start: Table, targetInfo: unknown): { id: number; table: Table } | undefined {
    const path = asArray(this.saved.resolve(targetInfo)?.localID);
    let table = start;
    for (const key of path.slice(0, -1)) {
      const inner = table.get(key);
      if (!(inner instanceof Map)) return undefined;
      table = inner;
    }
    const id = table.get(path.at(-1));
    return typeof id === 'number' ? { id, table } : undefined;
  }

  /** The object itself, or the one that `info` names inside that instance. */
  #findFrom(reference: unknown, info: unknown): number | undefined {
    if (!isReference(reference)) return undefined;
    if (!info) return reference.__id__;
    const table = this.#tables.get(reference.__id__);
    return table && this.#find(table, info)?.id;
  }
}
