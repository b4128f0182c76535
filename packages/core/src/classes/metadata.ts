import type { AbstractConstructor } from '../base/types';
import type { Rule } from './rules';

/** What `@property` may say. Only `serializable` changes behaviour; the rest is kept for tools. */
export interface IPropertyOptions {
  type?: unknown;
  /** Whether `instantiate` copies it. The default is true for a field, false for an accessor. */
  serializable?: boolean;
  visible?: boolean | ((this: never) => boolean);
  displayName?: string;
  displayOrder?: number;
  tooltip?: string;
  group?: string | { id?: string; name: string; displayOrder?: number; style?: string };
  multiline?: boolean;
  readonly?: boolean | { deep?: boolean };
  min?: number | ((this: never) => number);
  max?: number | ((this: never) => number);
  step?: number;
  range?: number[];
  slide?: boolean;
  unit?: string;
  radian?: boolean;
  radioGroup?: boolean;
  editorOnly?: boolean;
  override?: boolean;
  animatable?: boolean;
  formerlySerializedAs?: string;
  userData?: Record<string, unknown>;
  /** @internal Checks the values of a built-in component's field. */
  rule?: Rule;
  /** @internal The public name of a built-in component's field, where its storage has another. */
  accessor?: string;
}

/** What the class decorators say. All from `menu` on are hints for tools. */
export interface ClassSettings {
  executionOrder?: number;
  requireComponent?: readonly unknown[];
  disallowMultiple?: boolean;
  menu?: string;
  help?: string;
  icon?: string;
  inspector?: string;
  executeInEditMode?: boolean;
  playOnFocus?: boolean;
  uniquelyReferenced?: boolean;
}

export interface ClassMetadata extends ClassSettings {
  readonly properties: Map<string | symbol, IPropertyOptions>;
}

const declared = /* @__PURE__ */ new WeakMap<object, ClassMetadata>();
let merged = /* @__PURE__ */ new WeakMap<object, ClassMetadata>();

/** What a class declares itself, for a decorator to add to. */
export function editMetadata(type: object): ClassMetadata {
  merged = new WeakMap();
  let metadata = declared.get(type);
  if (!metadata) declared.set(type, (metadata = { properties: new Map() }));
  return metadata;
}

/** All that the decorators of a class and of its base classes declared. */
export function getClassMetadata(type: object): Readonly<ClassMetadata> {
  let metadata = merged.get(type);
  if (metadata) return metadata;
  const base: unknown = Object.getPrototypeOf(type);
  const inherited = typeof base === 'function' ? getClassMetadata(base) : undefined;
  const own = declared.get(type);
  metadata = {
    ...inherited,
    ...own,
    requireComponent: [...(inherited?.requireComponent ?? []), ...(own?.requireComponent ?? [])],
    properties: new Map([...(inherited?.properties ?? []), ...(own?.properties ?? [])]),
  };
  merged.set(type, metadata);
  return metadata;
}

/** The class that declared `@disallowMultiple` for `type`, if any did. */
export function singletonBaseOf(type: AbstractConstructor): AbstractConstructor | undefined {
  if (!getClassMetadata(type).disallowMultiple) return undefined;
  return singletonBaseOf(Object.getPrototypeOf(type) as AbstractConstructor) ?? type;
}
