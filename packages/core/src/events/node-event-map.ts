import type { Color, Vec2 } from '../math';
import type { Component } from '../scene/component/component';
import type { Node } from '../scene/node/node';
import type { TransformBit } from '../scene/transform/enums';
import type { PointerEventMap } from './pointer-events';

/** Each node event's arguments. Augment this interface to type events of your own. */
export interface NodeEventMap extends PointerEventMap {
  'transform-changed': [bits: TransformBit];
  'position-changed': [];
  'rotation-changed': [];
  'scale-changed': [];
  'size-changed': [];
  'anchor-changed': [anchor: Readonly<Vec2>];
  'color-changed': [color: Readonly<Color>];
  'layer-changed': [layer: number];
  'mobility-changed': [];
  'child-added': [child: Node];
  'child-removed': [child: Node];
  'parent-changed': [oldParent: Node | null];
  'sibling-order-changed': [];
  'active-changed': [node: Node, active: boolean];
  'active-in-hierarchy-changed': [node: Node];
  'scene-changed-for-persists': [scene: Node];
  'component-added': [component: Component];
  'component-removed': [component: Component];
  'node-destroyed': [node: Node];
}

export type NodeListener<K extends keyof NodeEventMap> = (...args: NodeEventMap[K]) => unknown;
