import { isEnum } from './enums';
import { editMetadata } from './metadata';
import type { IPropertyOptions } from './metadata';
import { CCBoolean, CCFloat, CCInteger, CCString, PrimitiveType } from './primitive-types';

export type LegacyPropertyDecorator = (
  target: object,
  key: string | symbol,
  descriptor?: unknown,
) => void;

function declare(options: IPropertyOptions): LegacyPropertyDecorator {
  return (prototype, key, descriptor) => {
    if (typeof key === 'object') {
      throw new TypeError('@property needs "experimentalDecorators": true in tsconfig.json.');
    }
    const { properties } = editMetadata(prototype.constructor);
    const { get, set } = (descriptor ?? {}) as PropertyDescriptor;
    properties.set(key, { serializable: !get && !set, ...properties.get(key), ...options });
  };
}

function isOptions(value: unknown): value is IPropertyOptions {
  if (typeof value !== 'object' || value === null) return false;
  return !Array.isArray(value) && !(value instanceof PrimitiveType) && !isEnum(value);
}

/**
 * Declares a field as part of a component's data, so that `instantiate` copies it. Written bare, or
 * with a type (`Node`, `[Node]`, `CCInteger`), or with options.
 */
export function property(options?: IPropertyOptions): LegacyPropertyDecorator;
export function property(type: object | string): LegacyPropertyDecorator;
export function property(target: object, key: string | symbol, descriptor?: unknown): void;
export function property(
  first?: unknown,
  key?: string | symbol,
  descriptor?: unknown,
): LegacyPropertyDecorator | void {
  if (key !== undefined) return declare({})(first as object, key, descriptor);
  return declare(isOptions(first) ? first : first === undefined ? {} : { type: first });
}

/** Declares a property of a type. */
export function type(propertyType: unknown): LegacyPropertyDecorator {
  return declare({ type: propertyType });
}

export const integer = /* @__PURE__ */ type(CCInteger);
export const float = /* @__PURE__ */ type(CCFloat);
export const boolean = /* @__PURE__ */ type(CCBoolean);
export const string = /* @__PURE__ */ type(CCString);

/** The same as a bare `@property`. */
export const serializable = /* @__PURE__ */ declare({ serializable: true });

export function formerlySerializedAs(name: string): LegacyPropertyDecorator {
  return declare({ formerlySerializedAs: name });
}

// Hints for an editor, as decorators of their own. They do not make a field a property.
export const editable: LegacyPropertyDecorator = () => {};
export const tooltip = (_hint: unknown): LegacyPropertyDecorator => editable;
export {
  editable as disallowAnimation,
  editable as override,
  editable as slide,
  tooltip as displayName,
  tooltip as displayOrder,
  tooltip as range,
  tooltip as rangeStep,
  tooltip as visible,
};
