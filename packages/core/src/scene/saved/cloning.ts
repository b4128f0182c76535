import { Asset } from '../../object/asset';
import { isRegistered } from '../../classes/class-registry';
import { getClassMetadata } from '../../classes/metadata';
import { ValueType } from '../../math';
import * as flags from '../../object/flags';
import type { Constructor } from '../../base/types';
import { childrenOf } from '../node/child-list';
import { Component } from '../component/component';
import { attachComponent } from '../component/component-list';
import { childListOf } from '../node/hierarchy';
import { Node } from '../node/node';
import { copyLocal } from '../transform/local';

const COPIED_FLAGS =
  flags.ACTIVE |
  flags.HIDDEN |
  flags.NO_INTERACTION |
  flags.TOUCH_FORCED_ON |
  flags.TOUCH_FORCED_OFF |
  flags.MOBILITY;

type Fields = Record<string | symbol, unknown>;

function isLasting(object: Node | Component): boolean {
  return !(object._objFlags & flags.DESTROY_PENDING);
}

/** The keys that are copied, by a class's metadata, which is replaced whenever a class is declared. */
const copiedKeys = /* @__PURE__ */ new WeakMap<object, (string | symbol)[]>();

function copiedKeysOf(type: object): readonly (string | symbol)[] {
  const metadata = getClassMetadata(type);
  let keys = copiedKeys.get(metadata);
  if (!keys) {
    keys = [...metadata.properties].flatMap(([key, { serializable }]) => (serializable ? key : []));
    copiedKeys.set(metadata, keys);
  }
  return keys;
}

/** One deep copy. It remembers what it has copied, so that references point among the copies. */
export class Cloner {
  private readonly copies = new Map<unknown, unknown>();
  /** Each original followed by its copy. They join `copies` when a field first names a node. */
  private readonly nodes: Node[] = [];
  private readonly components: Component[] = [];
  private isTreeIndexed = false;

  /** The whole tree is built before any property is copied, since those may point anywhere in it. */
  cloneTree(root: Node): Node {
    const copy = this.cloneNode(root);
    const { components } = this;
    for (let i = 0; i < components.length; i += 2)
      this.copyProperties(components[i], components[i + 1]);
    return copy;
  }

  cloneValue(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || value instanceof Asset) return value;
    if (value instanceof Node || value instanceof Component) return this.copyInTree(value);
    if (this.copies.has(value)) return this.copies.get(value);
    if (Array.isArray(value)) {
      const list = this.remember(value, value.slice() as unknown[]);
      for (let i = 0; i < list.length; i++)
        if (typeof list[i] === 'object') list[i] = this.cloneValue(list[i]);
      return list;
    }
    if (value instanceof ValueType) return value.clone();
    if (ArrayBuffer.isView(value) && 'slice' in value) return (value as Uint8Array).slice();
    if (value instanceof Map) {
      const map = this.remember(value, new Map());
      for (const [key, item] of value) map.set(this.cloneValue(key), this.cloneValue(item));
      return map;
    }
    if (value instanceof Set) {
      const set = this.remember(value, new Set());
      for (const item of value) set.add(this.cloneValue(item));
      return set;
    }
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (prototype === null || Object.getPrototypeOf(prototype) === null) {
      const copy = this.remember(value, Object.create(prototype) as Fields);
      for (const [key, item] of Object.entries(value)) copy[key] = this.cloneValue(item);
      return copy;
    }
    // An object of a class that declares nothing cannot be rebuilt safely, so it is shared.
    const Class = value.constructor as Constructor<object>;
    if (!isRegistered(Class) && getClassMetadata(Class).properties.size === 0) return value;
    return this.copyProperties(value, this.remember(value, new Class()));
  }

  private remember<T>(original: unknown, copy: T): T {
    this.copies.set(original, copy);
    return copy;
  }

  private copyInTree(original: Node | Component): unknown {
    if (!this.isTreeIndexed) {
      this.isTreeIndexed = true;
      for (const pairs of [this.nodes, this.components]) {
        for (let i = 0; i < pairs.length; i += 2) this.copies.set(pairs[i], pairs[i + 1]);
      }
    }
    return this.copies.get(original) ?? original;
  }

  private cloneNode(node: Node): Node {
    const copy = new (node.constructor as typeof Node)(node._name);
    this.nodes.push(node, copy);
    copy._name = node._name;
    copy._layer = node._layer;
    copy._objFlags = (copy._objFlags & ~COPIED_FLAGS) | (node._objFlags & COPIED_FLAGS);
    copyLocal(node, copy);
    const { components } = node;
    for (let i = 0; i < components.length; i++) {
      const component = components[i];
      if (!isLasting(component)) continue;
      const twin = new (component.constructor as typeof Component)();
      twin._name = component._name;
      twin._enabled = component._enabled;
      attachComponent(copy, twin);
      this.components.push(component, twin);
    }
    const children = childrenOf(node);
    for (let i = 0; i < children.length; i++) {
      if (!isLasting(children[i])) continue;
      const twin = this.cloneNode(children[i]);
      twin._parent = copy;
      childListOf(copy).append(twin);
    }
    return copy;
  }

  private copyProperties(from: object, to: object): object {
    const keys = copiedKeysOf(from.constructor);
    for (let i = 0; i < keys.length; i++) {
      const value = (from as Fields)[keys[i]];
      (to as Fields)[keys[i]] = typeof value === 'object' ? this.cloneValue(value) : value;
    }
    return to;
  }
}
