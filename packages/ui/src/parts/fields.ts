import { EventHandler, Node } from '@copra/core';
import type { Component } from '@copra/core';
import { finite, isStrict, listOf, optional, toNumber } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';

export const optionalNode = /* @__PURE__ */ optional(Node, 'Node');
/** A list such as `clickEvents`. */
export const handlerList = /* @__PURE__ */ listOf(
  /* @__PURE__ */ optional(EventHandler, 'EventHandler'),
);

/** A `progress`. A tolerant game keeps the infinity of a division by zero, as Cocos does. */
export const share: Rule = /* @__PURE__ */ Object.assign({}, finite, {
  repair: (value: unknown) => (Number.isNaN(toNumber(value)) ? undefined : toNumber(value)),
});

/** A rule that also accepts, in a tolerant game, what Cocos's editor lets a project save. */
export function widened(rule: Rule, isSaved: (value: unknown) => boolean): Rule {
  return { ...rule, accepts: (value) => rule.accepts(value) || (!isStrict() && isSaved(value)) };
}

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
