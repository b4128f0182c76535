import type { AbstractConstructor, Constructor } from '../base/types';

const classes = /* @__PURE__ */ new Map<string, AbstractConstructor>();
const names = /* @__PURE__ */ new WeakMap<object, string>();

/** The classes that replace saved components and assets which Copra lacks, by the name of those. */
export const placeholders = /* @__PURE__ */ new Map<string, AbstractConstructor>();

export function addPlaceholder(name: string, type: AbstractConstructor): void {
  placeholders.set(name, Object.defineProperty(type, 'name', { value: name }));
}

/** Registers a class. One that had the name before loses it, which live editing relies on. */
export function setClassName(name: string, type: AbstractConstructor): void {
  classes.set(name, type);
  names.set(type, name);
}

/** Lets a class be found by one more name. */
export function setClassAlias(type: AbstractConstructor, alias: string): void {
  classes.set(alias, type);
}

export function unregisterClass(...types: object[]): void {
  for (const [name, type] of classes) if (types.includes(type)) classes.delete(name);
  for (const type of types) names.delete(type);
}

export function classByName(name: string): Constructor | undefined {
  return classes.get(name) as Constructor | undefined;
}

/** The class of a name. It is undefined if there is none, although typed as in Cocos. */
export function getClassByName(name: string): Constructor {
  return classByName(name) as Constructor;
}

export function isRegistered(type: object): boolean {
  return names.has(type);
}

/** The registered name of a class or of an object's class, or else its name in the source. */
export function classNameOf(objectOrClass: unknown): string {
  const type = typeof objectOrClass === 'function' ? objectOrClass : objectOrClass?.constructor;
  if (!type || type === Object) return '';
  return names.get(type) ?? type.name;
}
