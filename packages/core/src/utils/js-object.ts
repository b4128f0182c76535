import type { Constructor, Untyped } from '../base/types';

type Fields = Record<string | number, Untyped>;

export function isNumber(value: unknown): boolean {
  return typeof value === 'number' || value instanceof Number;
}

export function isString(value: unknown): boolean {
  return typeof value === 'string' || value instanceof String;
}

export function isEmptyObject(object: unknown): boolean {
  return Object.keys(object ?? {}).length === 0;
}

/** An object without a prototype, for use as a dictionary. */
export function createMap(_forceDictMode?: boolean): Untyped {
  return Object.create(null);
}

/** Deletes all of an object's own properties. */
export function clear(object: Fields): void {
  for (const key of Object.keys(object)) Reflect.deleteProperty(object, key);
}

/** A property's descriptor, from the object or the nearest prototype that has it. */
export function getPropertyDescriptor(object: unknown, name: string): PropertyDescriptor | null {
  if (!object) return null;
  return (
    Object.getOwnPropertyDescriptor(object, name) ??
    getPropertyDescriptor(Object.getPrototypeOf(object), name)
  );
}

function copyProperties(target: Fields, sources: unknown[], overwrite: boolean): Fields {
  for (const source of sources) {
    for (const name in source as Fields) {
      const descriptor = getPropertyDescriptor(source, name);
      if (descriptor && (overwrite || !(name in target)))
        Object.defineProperty(target, name, descriptor);
    }
  }
  return target;
}

/** Copies the enumerable properties of the sources, accessors as accessors. */
export function mixin(target: Fields = {}, ...sources: unknown[]): Fields {
  return copyProperties(target, sources, true);
}

/** As `mixin`, but keeps what the target already has. */
export function addon(target: Fields = {}, ...sources: unknown[]): Fields {
  return copyProperties(target, sources, false);
}

export function getSuper(type: object): Untyped {
  const base = Object.getPrototypeOf((type as Constructor).prototype) as object | null;
  return base?.constructor ?? null;
}

/** Whether `type` is `base` or extends it. */
export function isChildClassOf<T extends Constructor>(type: unknown, base: T): type is T;
export function isChildClassOf(type: unknown, base: unknown): boolean;
export function isChildClassOf(type: unknown, base: unknown): boolean {
  if (typeof type !== 'function' || typeof base !== 'function') return false;
  return type === base || type.prototype instanceof base;
}

/** Fills each `%s` and `%d` with the next value, and appends the values that are left. */
export function formatStr(...parts: unknown[]): string {
  const [format = '', ...values] = parts;
  const filled = String(format).replace(/%[sd]/g, (mark) =>
    values.length > 0 ? String(values.shift()) : mark,
  );
  return [filled, ...values.map(String)].join(' ');
}
