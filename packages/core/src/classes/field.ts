// How built-in components declare their data: once, for setters, `instantiate`, saved scenes and
// inspectors.
import { badValue, wrongClass } from '../base/errors';
import { refuse } from '../base/strictness';
import { ValueType } from '../math';
import type { Node } from '../scene/node/node';
import { classNameOf } from './class-registry';
import { editMetadata } from './metadata';
import type { Rule } from './rules';

/** The method that is called for each changed field of a class, unless the field names its own. */
export const fieldChanged = /* @__PURE__ */ Symbol();

export interface FieldOptions<Owner> {
  /** The name that Cocos saves the field under, which is also its storage. By default `_key`. */
  savedAs?: string;
  /**
   * Runs after an assignment that changed the value. It does not run for the default, nor when a
   * scene is restored or a node is copied. A value type is changed in place, so it has no `previous`.
   */
  changed?(owner: Owner, key: string, previous: unknown): void;
}

interface Storage {
  [name: string]: unknown;
  [fieldChanged]?(key: string, previous: unknown): void;
}

/** The error for a value that a rule does not accept. */
export function brokenRule(rule: Rule, value: unknown, node: Node | null, name: string): Error {
  const isObject = typeof value === 'object' && value !== null;
  const isValue = (rule.type as { prototype?: unknown }).prototype instanceof ValueType;
  const { type } = rule;
  if (typeof type === 'function' && !(isValue && isObject) && !(value instanceof type)) {
    return wrongClass(node, `${name} must be ${rule.expected}`, value);
  }
  const shown = isValue ? Object.values(value as object) : value;
  return badValue(node, name, rule.expected, shown, rule.fix);
}

/**
 * Checks a value for a property or an argument of `owner`, and returns what to use. A strict game
 * throws for a bad value. A tolerant game warns, and gets a repaired value or else `fallback`.
 */
export function check<T>(rule: Rule, value: T, fallback: T, owner: object, key: string): T {
  if (rule.accepts(value)) return rule.convert ? (rule.convert(value as never) as T) : value;
  const { node = null } = owner as { node?: Node | null };
  refuse(brokenRule(rule, value, node, `${classNameOf(owner).replace(/^cc\./, '')}.${key}`));
  return (rule.repair?.(value) as T | undefined) ?? fallback;
}

function declare(prototype: object, key: string, rule: Rule, accessor?: string): void {
  const { type, min, max } = rule;
  const { properties } = editMetadata(prototype.constructor);
  properties.set(key, { serializable: true, type, min, max, rule, accessor });
}

/**
 * Declares data that is saved and copied under its own name: the storage behind a hand-written
 * accessor, which should `check` with the same rule, or a plain list such as `clickEvents`.
 */
export function stored(rule: Rule, accessor?: string): (prototype: object, key: string) => void {
  return (prototype, key) =>
    declare(prototype, key, rule, accessor ?? (key[0] === '_' ? key.slice(1) : undefined));
}

/** For a class whose checked fields Cocos saves under their public names, such as `brake`. */
export function savedWithPublicNames(type: object): void {
  for (const options of editMetadata(type).properties.values())
    options.formerlySerializedAs = options.accessor;
}

/**
 * Turns a field into an accessor that checks what is assigned. The field needs a default. A value
 * type, such as a Color, is copied into the one that the field holds.
 */
export function field<Owner extends object>(
  rule: Rule,
  { savedAs, changed }: FieldOptions<Owner> = {},
): (prototype: Owner, key: string) => void {
  return (prototype, key) => {
    const name = savedAs ?? `_${key}`;
    declare(prototype, name, rule, key);
    Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: Storage) {
        return this[name];
      },
      set(this: Storage, given: unknown) {
        const previous = this[name];
        if (previous === undefined) {
          this[name] = given instanceof ValueType ? given.clone() : given;
          return;
        }
        const value = check(rule, given, previous, this, key);
        if (previous instanceof ValueType) {
          // The field's own value comes back when a script has changed it in place.
          if (given !== previous && previous.equals(value as object)) return;
          previous.set(value as object);
        } else if (value === previous && !Array.isArray(value)) return;
        else this[name] = value;
        if (changed) changed(this as Owner, key, previous);
        else if (this.node !== null) this[fieldChanged]?.(key, previous);
      },
    });
  };
}
