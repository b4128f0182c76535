import type { Node } from '@copra/core';
import { childrenOf } from '@copra/core/internal';
import type { List } from '@copra/core/internal';
import { ERigidBodyType } from '../enums';
import type { Body } from './body';

/** What the RigidBody and the colliders of each node share. */
export const bodies = /* @__PURE__ */ new WeakMap<Node, Body>();
/** A character controller has a body of its own. */
export const controllerBodies = /* @__PURE__ */ new WeakMap<Node, Body>();

/** Lists the dynamic bodies on a node's descendants, each before those below it. */
export function collectDynamicBelow(node: Node, out: List<Body>): void {
  const children = childrenOf(node);
  for (let i = 0; i < children.length; i++) {
    const body = bodies.get(children[i]);
    if (body?.isBuilt && body.type === ERigidBodyType.DYNAMIC) out.push(body);
    collectDynamicBelow(children[i], out);
  }
}

/** Lists the bodies on a node and its descendants that have ever touched anything. */
export function collectPaired(node: Node, out: List<Body>): void {
  const body = bodies.get(node);
  const controller = controllerBodies.get(node);
  if (body?.hasPaired) out.push(body);
  if (controller?.hasPaired) out.push(controller);
  const children = childrenOf(node);
  for (let i = 0; i < children.length; i++) collectPaired(children[i], out);
}
