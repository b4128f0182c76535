import { signal } from '@preact/signals';
import * as v from 'valibot';

export const PREFIX = 'copra-playground:1:';

/** Values in the browser's storage. Where that is blocked or full, they last until the page closes. */
export class Store {
  readonly hasUnsaved = signal(false);
  private readonly unsaved = new Map<string, unknown>();

  /** @param open Throws if storage is blocked. */
  constructor(private readonly open: () => Storage) {}

  keys(): string[] {
    const keys = new Set(this.unsaved.keys());
    try {
      const storage = this.open();
      for (let i = 0; i < storage.length; i++) {
        const key = storage.key(i);
        if (key?.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      // Only the unsaved keys exist.
    }
    return [...keys];
  }

  load<T>(key: string, schema: v.GenericSchema<T>): T | null {
    try {
      if (this.unsaved.has(key)) return v.parse(schema, this.unsaved.get(key));
      return v.parse(schema, JSON.parse(this.open().getItem(PREFIX + key) ?? 'null'));
    } catch {
      return null;
    }
  }

  /** Stores a value, or removes it if null. That may make room, so unsaved values are tried again. */
  save(key: string, value: unknown): void {
    this.unsaved.delete(key);
    for (const [name, each] of [[key, value] as const, ...this.unsaved]) {
      try {
        if (each === null) this.open().removeItem(PREFIX + name);
        else this.open().setItem(PREFIX + name, JSON.stringify(each));
        this.unsaved.delete(name);
      } catch {
        if (each !== null) this.unsaved.set(name, each);
      }
    }
    this.hasUnsaved.value = this.unsaved.size > 0;
  }

  isUnsaved(key: string): boolean {
    return this.unsaved.has(key);
  }

  /** Whether the browser holds some version of a value, even if a later version is unsaved. */
  holds(key: string): boolean {
    try {
      return this.open().getItem(PREFIX + key) !== null;
    } catch {
      return false;
    }
  }

  /** Gives an unsaved value up, so that the stored value counts again. */
  dropUnsaved(key: string): void {
    this.unsaved.delete(key);
    this.hasUnsaved.value = this.unsaved.size > 0;
  }
}

export const store = new Store(() => localStorage);
