import {
  ACTIVE,
  ACTIVE_IN_HIERARCHY,
  AWAITED,
  DESTROYING,
  DESTROY_PENDING,
  IS_SCENE,
} from '../../object/flags';
import { List } from '../../base/list';
import { childrenOf } from './child-list';
import type { Component } from '../component/component';
import { executionOrderOf, load, preload, syncRunning } from '../component/lifecycle';
import type { Node } from './node';
import { notify } from '../events/node-events';
import { concernsPointer, syncPointerTarget } from '../events/pointer-state';

// What the activations in progress have still to call. A callback may start another, which stacks.
const components = /* @__PURE__ */ new List<Component>();
const pointerNodes = /* @__PURE__ */ new List<Node>();

const waiting = /* @__PURE__ */ new WeakMap<Node, (() => void)[]>();

/** Calls back when an inactive node is next active, before any script. Only the node holds the callback. */
export function whenActive(node: Node, callback: () => void): void {
  waiting.set(node, [...(waiting.get(node) ?? []), callback]);
  node._objFlags |= AWAITED;
}

function wake(node: Node): void {
  node._objFlags &= ~AWAITED;
  for (const callback of waiting.get(node) ?? []) callback();
  waiting.delete(node);
}

function wantsToBeActive(node: Node): boolean {
  return (node._objFlags & (ACTIVE | DESTROY_PENDING | DESTROYING)) === ACTIVE;
}

function flip(node: Node, active: boolean): void {
  node._objFlags ^= ACTIVE_IN_HIERARCHY;
  if (node._objFlags & AWAITED) wake(node);
  if (concernsPointer(node)) pointerNodes.push(node);
  const own = node._components;
  if (own !== null) for (let i = 0; i < own.length; i++) components.push(own[i]);
  if (node._childList === null) return;
  const children = childrenOf(node);
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    const isActive = (child._objFlags & ACTIVE_IN_HIERARCHY) !== 0;
    if (isActive !== (active && wantsToBeActive(child))) flip(child, active);
  }
}

function forEachFrom<T>(list: List<T>, start: number, visit: (item: T) => void): void {
  for (let i = start, end = list.length; i < end; i++) visit(list.at(i));
}

/**
 * Flips the whole subtree before any script runs. Each callback then checks the state again, so
 * scripts may switch, move and destroy nodes from inside one.
 */
export function setActiveInHierarchy(node: Node, active: boolean): void {
  if (active === ((node._objFlags & ACTIVE_IN_HIERARCHY) !== 0)) return;
  const firstComponent = components.length;
  const firstPointerNode = pointerNodes.length;
  flip(node, active);
  try {
    forEachFrom(pointerNodes, firstPointerNode, syncPointerTarget);
    if (active && components.length > firstComponent) {
      components.sortBy(executionOrderOf, firstComponent);
      forEachFrom(components, firstComponent, preload);
      forEachFrom(components, firstComponent, load);
    }
    forEachFrom(components, firstComponent, syncRunning);
  } finally {
    components.truncate(firstComponent);
    pointerNodes.truncate(firstPointerNode);
  }
  notify(node, 'active-in-hierarchy-changed', node);
}

/** Makes `activeInHierarchy` agree with the node's own flag and its parent. */
export function syncActivation(node: Node): void {
  // Only the director switches a scene on.
  const above = node._objFlags & IS_SCENE ? node : node._parent;
  const supported = above !== null && (above._objFlags & ACTIVE_IN_HIERARCHY) !== 0;
  setActiveInHierarchy(node, supported && wantsToBeActive(node));
}

export function setActive(node: Node, active: boolean): void {
  if (active === ((node._objFlags & ACTIVE) !== 0)) return;
  node._objFlags ^= ACTIVE;
  syncActivation(node);
  notify(node, 'active-changed', node, active);
}
