import { getClassMetadata, js } from '@copra/cc';
import { ignoredFieldsOf } from '@copra/project/internal';

export interface BuiltInFields {
  /** The saved keys that Copra restores. */
  read: Set<string>;
  /** The saved keys that Copra has no use for. */
  ignored: Set<string>;
}

const known = new Map<string, BuiltInFields>();

/** Undefined if Copra has no class of this name. */
export function builtInFields(type: string): BuiltInFields | undefined {
  const Class: object | undefined = js.getClassByName(type);
  if (!Class || known.has(type)) return known.get(type);
  const fields = { read: new Set<string>(), ignored: new Set(['__type__', '_name', '_enabled']) };
  for (const [key, options] of getClassMetadata(Class).properties) {
    if (!options.serializable && !options.rule) continue;
    for (const name of [key, options.accessor, options.formerlySerializedAs]) {
      if (typeof name === 'string') fields.read.add(name);
    }
  }
  for (let base = Class; typeof base === 'function'; base = Object.getPrototypeOf(base) as object) {
    for (const name of ignoredFieldsOf(js.getClassName(base))) fields.ignored.add(name);
  }
  known.set(type, fields);
  return fields;
}

/** Whether a saved value leaves its feature switched off, so that not reading it changes nothing. */
export function isSwitchedOff(value: unknown): boolean {
  if (!value || (Array.isArray(value) && value.length === 0)) return true;
  const { _enabled, _enable } = value as Record<string, unknown>;
  return _enabled === false || _enable === false;
}
