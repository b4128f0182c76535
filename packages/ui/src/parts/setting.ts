import { _decorator, Color, Size } from '@copra/core';
import type { Component, Constructor, Node } from '@copra/core';
import { badValue, wrongClass } from '@copra/core/internal';

/** Checks a value for the property `name`, and returns what to store. */
export type Rule = (value: unknown, node: Node | null, name: string) => unknown;

/** The method that a component is told by when one of its settings has been assigned. */
export const settingChanged = /* @__PURE__ */ Symbol();

interface Owner {
  node: Node | null;
  [field: string]: unknown;
  [settingChanged]?(key: string, previous: unknown): void;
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

/**
 * Makes a field a setting: it is checked when assigned, takes effect through `settingChanged`, and
 * is stored under Cocos's name for it (`_` and the key), where `instantiate` copies it.
 */
export function setting(rule: Rule): (prototype: object, key: string) => void {
  return (prototype, key) => {
    const field = `_${key}`;
    _decorator.property(prototype, field);
    accessor<Owner, unknown>(
      (owner) => owner[field],
      (owner, given) => {
        const previous = owner[field];
        const value = (owner[field] = rule(given, owner.node, key));
        // There is no node yet while the constructor assigns the defaults.
        if (value !== previous && owner.node) owner[settingChanged]?.(key, previous);
      },
    )(prototype, key);
  };
}

function numberRule(description: string, accepts: (value: number) => boolean): Rule {
  return (value, node, name) => {
    if (Number.isFinite(value) && accepts(value as number)) return value;
    throw badValue(node, name, description, value);
  };
}

export const flag: Rule = (value) => !!value;
export const finite = /* @__PURE__ */ numberRule('a finite number', () => true);
export const nonNegative = /* @__PURE__ */ numberRule('finite and 0 or more', (n) => n >= 0);
export const fraction = /* @__PURE__ */ numberRule('from 0 to 1', (n) => n >= 0 && n <= 1);
export const count = /* @__PURE__ */ numberRule(
  'a whole number above 0',
  (n) => n > 0 && Number.isInteger(n),
);

/** A member of a numeric enum. */
export function oneOf(members: Record<number, string>): Rule {
  const names = Object.values(members).filter((name) => typeof name === 'string');
  return numberRule(`one of ${names.join(', ')}`, (value) => value in members);
}

/** An instance of a class, or null. */
export function optional(type: Constructor<object>, className: string): Rule {
  return (value, node, name) => {
    if (value === null || value === undefined) return null;
    if (value instanceof type) return value;
    throw wrongClass(node, `${name} must be a ${className} or null`, value);
  };
}

export const color: Rule = (value, node, name) => {
  if (value instanceof Color) return value.clone();
  throw wrongClass(node, `${name} must be a Color`, value);
};

export const size: Rule = (value, node, name) => {
  const { width, height } = (value ?? {}) as Size;
  nonNegative(width, node, `${name}.width`);
  nonNegative(height, node, `${name}.height`);
  return new Size(width, height);
};

/** The node of a component that a setting refers to, unless either has been destroyed. */
export function nodeOf(component: Component | null): Node | null {
  return component?.isValid ? component.node : null;
}
