import * as v from 'valibot';

const PREFIX = 'copra-playground:1:';

/** A person's changes to one script: what they typed last, and the last version that ran. */
const Edits = v.object({ draft: v.string(), working: v.string() });
export type Edits = v.InferOutput<typeof Edits>;

/** Stands in where the browser's storage is blocked or full, until the page closes. */
const unsaved = new Map<string, unknown>();

export function load<T>(key: string, schema: v.GenericSchema<T>): T | null {
  try {
    if (unsaved.has(key)) return v.parse(schema, unsaved.get(key));
    return v.parse(schema, JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null'));
  } catch {
    return null;
  }
}

/**
 * Stores a value, or removes it if null.
 *
 * @returns Whether it will outlast the page.
 */
export function save(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export const loadEdits = (id: string): Edits | null => load(`script:${id}`, Edits);
export const saveEdits = (id: string, edits: Edits | null): boolean => save(`script:${id}`, edits);
