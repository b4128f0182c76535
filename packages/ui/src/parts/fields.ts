import type { Component, Node } from '@copra/core';

/** Turns a field into an accessor. */
export function accessor<T, V>(
  get: (owner: T) => V,
  set: (owner: T, value: V) => void,
): (prototype: object, key: string) => void {
  return (prototype, key) =>
    void Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: T) {
        return get(this);
      },
      set(this: T, value: V) {
        set(this, value);
      },
    });
}

/** The node of a component that a field refers to, unless either has been destroyed. */
export function nodeOf(component: Component | null): Node | null {
  return component?.isValid ? component.node : null;
}
