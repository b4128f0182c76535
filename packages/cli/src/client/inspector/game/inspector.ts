import { director, js, Scene } from '@copra/cc';
import type { Component, Node, Vec3 } from '@copra/cc';
import { TREE_CHILDREN, TREE_LENGTH } from '../messages';
import type { InspectorReport, NodeCommand, NodeDetails, TreeRow, VectorName } from '../messages';
import { setWorldAngles, worldAnglesOf } from './angles';
import { nameOf, nodeById } from './node-ids';

/** Nodes down to this depth start expanded, unless they have many children. */
const OPEN_DEPTH = 2;
const OPEN_CHILDREN = 12;

const typeOf = (component: Component): string =>
  js.getClassName(component).replace(/^cc\./, '') || component.constructor.name;

function readVector(node: Node, name: VectorName): Vec3 {
  if (name === 'worldEulerAngles') return worldAnglesOf(node);
  return node[name].clone();
}

function describe(node: Node): NodeDetails {
  const vector = (name: VectorName): [number, number, number] => {
    const { x, y, z } = readVector(node, name);
    return [x, y, z];
  };
  const { active, visible, touchEnabled, userInteractionEnabled } = node;
  return {
    ...nameOf(node),
    components: node.components.slice(0, 64).map(typeOf),
    editable: !(node instanceof Scene),
    vectors: {
      position: vector('position'),
      eulerAngles: vector('eulerAngles'),
      scale: vector('scale'),
      worldPosition: vector('worldPosition'),
      worldEulerAngles: vector('worldEulerAngles'),
      worldScale: vector('worldScale'),
    },
    flags: { active, visible, touchEnabled, userInteractionEnabled },
  };
}

/** Shows the page as much of the tree as is expanded, and makes the changes that it asks for. */
export class Inspector {
  private selection: Node | null = null;
  private readonly expansion = new WeakMap<Node, boolean>();

  constructor(private readonly report: (report: InspectorReport) => void) {}

  get selected(): Node | null {
    return this.selection?.isValid ? this.selection : null;
  }

  obey(command: NodeCommand): void {
    const node = nodeById(command.id);
    if (!node) return this.report({ type: 'notice', message: 'That node has been destroyed.' });
    try {
      this.apply(command, node);
    } catch (error) {
      this.report({ type: 'notice', message: String(error) });
    }
  }

  flush(): void {
    const rows: TreeRow[] = [];
    const scene = director.getScene();
    if (scene) this.list(scene, 0, rows);
    this.report({ type: 'tree', rows, selected: this.selected && describe(this.selected) });
  }

  private apply(command: NodeCommand, node: Node): void {
    if (command.type === 'select') {
      this.selection = node;
      for (let above = node.parent; above; above = above.parent) this.expansion.set(above, true);
    } else if (command.type === 'expand') {
      this.expansion.set(node, command.expanded);
    } else if (command.type === 'setFlag') {
      node[command.flag] = command.value;
    } else {
      const value = readVector(node, command.vector);
      value[command.axis] = command.value;
      if (command.vector !== 'worldEulerAngles') node[command.vector] = value;
      else setWorldAngles(node, value);
    }
  }

  private list(node: Node, depth: number, rows: TreeRow[]): void {
    if (rows.length >= TREE_LENGTH) return;
    const { children, components } = node;
    const byDefault = depth === 0 || (depth <= OPEN_DEPTH && children.length <= OPEN_CHILDREN);
    const expanded = children.length > 0 && (this.expansion.get(node) ?? byDefault);
    const listed = expanded ? this.childrenToList(node) : [];
    const last = components.at(-1);
    rows.push({
      ...nameOf(node),
      depth,
      children: children.length,
      omitted: expanded ? children.length - listed.length : 0,
      expanded,
      active: node.activeInHierarchy,
      component: last ? typeOf(last) : '',
    });
    for (const child of listed) this.list(child, depth + 1, rows);
  }

  /** The first few or, if the selection lies past them, those around it. */
  private childrenToList(parent: Node): Node[] {
    let branch = this.selected;
    while (branch && branch.parent !== parent) branch = branch.parent;
    const start = Math.max(0, (branch?.getSiblingIndex() ?? 0) + 2 - TREE_CHILDREN);
    return parent.children.slice(start, start + TREE_CHILDREN);
  }
}
