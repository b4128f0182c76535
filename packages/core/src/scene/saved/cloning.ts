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

/** One deep copy. It remembers what it has copied, so that references point among the copies. */
export class Cloner {
  private readonly copies = new Map<unknown, unknown>();
  private readonly components: Component[] = [];

  /** The whole tree is built before any property is copied, since those may point anywhere in it. */
  cloneTree(root: Node): Node {
    const copy = this.cloneNode(root);
    for (const component of this.components) {
      this.copyProperties(component, this.copies.get(component) as Component);
    }
    return copy;
  }

  cloneValue(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (this.copies.has(value)) return this.copies.get(value);
    if (value instanceof Node || value instanceof Component || value instanceof Asset) return value;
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
    if (Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null) {
      const copy = this.remember(
        value,
        (Array.isArray(value) ? [] : Object.create(prototype)) as Fields,
      );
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

  private cloneNode(node: Node): Node {
    const copy = this.remember(node, new (node.constructor as typeof Node)(node._name));
    copy._name = node._name;
    copy._layer = node._layer;
    copy._objFlags = (copy._objFlags & ~COPIED_FLAGS) | (node._objFlags & COPIED_FLAGS);
    copyLocal(node, copy);
    for (const component of node.components.filter(isLasting)) {
      const twin = this.remember(component, new (component.constructor as typeof Component)());
      twin._name = component._name;
      twin._enabled = component._enabled;
      attachComponent(copy, twin);
      this.components.push(component);
    }
    for (const child of childrenOf(node)) {
      if (!isLasting(child)) continue;
      const twin = this.cloneNode(child);
      twin._parent = copy;
      childListOf(copy).append(twin);
    }
    return copy;
  }

  private copyProperties(from: object, to: object): object {
    for (const [key, options] of getClassMetadata(from.constructor).properties) {
      if (options.serializable) (to as Fields)[key] = this.cloneValue((from as Fields)[key]);
    }
    return to;
  }
}
