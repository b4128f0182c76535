import { Quat, Vec3 } from '../../math';
import { destroyNow } from '../../object/cc-object';
import { DESTROYED, DESTROYING, IS_SCENE } from '../../object/flags';
import { badValue, pathOf } from '../../base/errors';
import { refuse } from '../../base/strictness';
import { toNumber } from '../../classes/rules';
import { syncActivation } from './activation';
import { Change, markSubtreeChanged } from './changes';
import { ChildList, childrenOf } from './child-list';
import type { Node } from './node';
import { notify, removeAllListeners } from '../events/node-events';
import { TransformBit } from '../transform/enums';
import { commit, invalidate } from '../transform/invalidation';
import {
  readWorldPosition,
  readWorldRotation,
  readWorldScale,
  storeWorldParts,
} from '../transform/world';
import { refreshWorld } from '../transform/world-matrix';

/** The most levels that a tree may have. The deepest recursion then takes half of V8's stack. */
export const MAX_DEPTH = 1200;

const GONE = DESTROYING | DESTROYED;
const position = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();
const scale = /* @__PURE__ */ new Vec3();

function heightOf(node: Node): number {
  let below = 0;
  const children = childrenOf(node);
  for (let i = 0; i < children.length; i++) below = Math.max(below, heightOf(children[i]));
  return below + 1;
}

/** Why `node` cannot go under `parent`, if it cannot. */
function obstacle(node: Node, parent: Node): string | undefined {
  if (parent._objFlags & GONE) return 'the parent is destroyed. Check isValid first';
  if (node._objFlags & GONE) return 'it is destroyed. Check isValid first';
  if (node._objFlags & IS_SCENE) return 'a scene is always a root. Use director.runScene';
  let depth = heightOf(node);
  for (let above: Node | null = parent; above !== null; above = above._parent) {
    if (above === node) return 'a node cannot be inside itself. Take the new parent out first';
    depth++;
  }
  if (depth > MAX_DEPTH) return `the tree would be ${depth} deep, and the limit is ${MAX_DEPTH}`;
  return undefined;
}

export function childListOf(node: Node): ChildList {
  return (node._childList ??= new ChildList(node));
}

/** The array behind `node.children`. As in Cocos, sorting or reversing it reorders the children. */
export function exposeChildren(parent: Node): Node[] {
  const list = childListOf(parent);
  if (!list.sortable && list.size > 1) makeSortable(parent, list);
  list.isExposed = true;
  return list.tidy();
}

function makeSortable(parent: Node, list: ChildList): void {
  list.sortable = true;
  for (const method of ['sort', 'reverse'] as const) {
    const value = (compare?: () => number): Node[] => {
      Array.prototype[method].call(list.tidy(), compare);
      const moved = list.renumber();
      for (const child of moved) markSubtreeChanged(child, Change.Tree);
      if (moved.length > 0) notify(parent, 'sibling-order-changed');
      return list.nodes;
    };
    Object.defineProperty(list.nodes, method, { value });
  }
}

export function reparent(node: Node, parent: Node | null, keepWorldTransform: boolean): void {
  const old = node._parent;
  if (parent === old || (parent === null && node._objFlags & GONE)) {
    ChildList.noteIdleMove();
    return;
  }
  const problem = parent && obstacle(node, parent);
  if (parent && problem) {
    return refuse(new Error(`${pathOf(node)}: cannot be added to ${pathOf(parent)}: ${problem}.`));
  }

  if (keepWorldTransform) {
    readWorldPosition(node, position);
    readWorldRotation(node, rotation);
    readWorldScale(node, scale);
  }
  old?._childList?.remove(node);
  node._parent = parent;
  if (parent) childListOf(parent).append(node);
  invalidate(node, TransformBit.TRS);
  markSubtreeChanged(node, Change.Tree);

  // The tree is whole again, so listeners may do anything from here on.
  if (keepWorldTransform) commit(node, storeWorldParts(node, position, rotation, scale));
  notify(node, 'parent-changed', old);
  if (old) announceRemoval(old, node);
  if (parent) notify(parent, 'child-added', node);
  syncActivation(node);
}

function announceRemoval(parent: Node, child: Node): void {
  notify(parent, 'sibling-order-changed');
  notify(parent, 'child-removed', child);
}

/** The index to use. A game that is not strict puts the node last if it is no number. */
export function checkSiblingIndex(node: Node, index: number): number {
  if (typeof index === 'number' && !Number.isNaN(index)) return index;
  refuse(badValue(node, 'a sibling index', 'a number', index));
  return Number.isNaN(toNumber(index)) ? -1 : toNumber(index);
}

export function setSiblingIndex(node: Node, given: number): void {
  const index = checkSiblingIndex(node, given);
  const parent = node._parent;
  if (!parent?._childList || node._objFlags & GONE) return;
  const count = parent._childList.size;
  const whole = Math.trunc(index);
  const to = whole < 0 ? Math.max(0, count + whole) : Math.min(whole, count - 1);
  if (!parent._childList.move(node, to)) return;
  markSubtreeChanged(node, Change.Tree);
  notify(parent, 'sibling-order-changed');
}

export function removeAllChildren(parent: Node): void {
  for (const child of childrenOf(parent).slice().reverse()) {
    if (child._parent === parent) reparent(child, null, false);
  }
}

export function walk<T extends Node>(
  node: T,
  enter?: (node: T) => void,
  leave?: (node: T) => void,
): void {
  enter?.(node);
  // A copy, since the callbacks may edit the tree.
  for (const child of childrenOf(node).slice()) {
    if (child._parent === node) walk(child as T, enter, leave);
  }
  leave?.(node);
}

export function rootOf(node: Node): Node {
  while (node._parent !== null) node = node._parent;
  return node;
}

export function isInside(start: Node, ancestor: Node | null): boolean {
  for (let node: Node | null = start; node !== null; node = node._parent) {
    if (node === ancestor) return true;
  }
  return false;
}

export function childByName(parent: Node, name: string): Node | null {
  const children = childrenOf(parent);
  for (let i = 0; i < children.length; i++) if (children[i]._name === name) return children[i];
  return null;
}

export function childByPath(start: Node, path: string): Node | null {
  let node: Node | null = start;
  for (const name of String(path).split('/')) if (name && node) node = childByName(node, name);
  return node;
}

function depthOf(start: Node): number {
  let depth = 0;
  for (let node = start._parent; node !== null; node = node._parent) depth++;
  return depth;
}

/**
 * The order of 2D nodes, for drawing and picking alike: a parent before its children, and siblings
 * by index. Negative if `a` is drawn first, that is, below `b`.
 */
export function compareTreeOrder(a: Node, b: Node): number {
  const deeper = a._parent === b._parent ? 0 : depthOf(a) - depthOf(b);
  for (let i = deeper; i > 0; i--) a = a._parent as Node;
  for (let i = deeper; i < 0; i++) b = b._parent as Node;
  if (a === b) return deeper;
  while (a._parent !== b._parent) {
    a = a._parent as Node;
    b = b._parent as Node;
  }
  return a._rank - b._rank;
}

/**
 * Takes a node apart: it leaves its parent, `node-destroyed` goes down the subtree, and the
 * components get `onDestroy` on the way back up. They can still read `node.parent` then.
 */
export function dismantle(node: Node): void {
  const parent = node._parent;
  syncActivation(node);
  if (parent !== null && !(parent._objFlags & DESTROYING)) {
    parent._childList?.remove(node, true);
    announceRemoval(parent, node);
  }
  notify(node, 'node-destroyed', node);
  if (node._childList !== null) {
    for (const child of childrenOf(node).slice()) if (child._parent === node) destroyNow(child);
  }
  if (node._components !== null) for (const component of node._components) destroyNow(component);
  if (node._listeners !== null) removeAllListeners(node);
  // So that `worldPosition` still returns its last place.
  refreshWorld(node);
  node._parent = node._childList = node._components = node._uiTransform = null;
}
