// The scripts that a person has written: their edits to examples, and their own scripts.
import { signal } from '@preact/signals';
import * as v from 'valibot';
import { PREFIX, store } from './storage';
import type { Store } from './storage';

const KEY = 'script:';

const SavedScript = v.object({
  /** What was typed last, and the last version that worked. */
  draft: v.string(),
  working: v.string(),
  /** The edits to an example have no name. */
  name: v.optional(v.string()),
  /** The code came from a link, and has not been allowed to run. */
  waits: v.optional(v.boolean()),
});
export type SavedScript = v.InferOutput<typeof SavedScript>;

/** An id that no other tab makes. Later ids sort after earlier ones. */
export const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export class Library {
  /** By the id of the example or of the person's own script. */
  readonly scripts = signal<ReadonlyMap<string, SavedScript>>(new Map());

  constructor(private readonly store: Store) {
    this.refresh();
  }

  read(id: string): SavedScript | null {
    const script = this.store.load(KEY + id, SavedScript);
    // The first playground stored the edits to a link under the link's checksum, with no name.
    if (script && script.name === undefined && id.startsWith('link-')) {
      return { ...script, name: 'Edited shared script', waits: true };
    }
    return script;
  }

  /**
   * @param basedOn The stored draft that this version was edited from.
   * @returns False, and writes nothing, if another tab has stored another draft since.
   */
  write(id: string, script: SavedScript | null, basedOn: string | undefined): boolean {
    const stored = this.read(id)?.draft;
    if (stored !== undefined && stored !== basedOn && stored !== script?.draft) return false;
    this.put(id, script);
    return true;
  }

  /** Adds a script under a name that is free, and returns its id. */
  add(name: string, script: SavedScript): string {
    const taken = new Set([...this.scripts.value.values()].map((each) => each.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
    const id = `my-${newId()}`;
    this.put(id, { ...script, name: free });
    return id;
  }

  /**
   * Copies a script that is about to be replaced.
   *
   * @returns The copy's name, or null if a version of the script is stored and the copy finds no room.
   */
  backUp(id: string, name: string): string | null {
    const script = this.read(id)!;
    for (const [other, { draft, name }] of this.scripts.value) {
      if (other !== id && name && draft === script.draft && this.isStored(other)) return name;
    }
    const copy = this.add(name, script);
    if (this.isStored(copy) || !this.store.holds(KEY + id)) return this.read(copy)!.name!;
    this.remove(copy);
    return null;
  }

  remove(id: string): void {
    this.put(id, null);
  }

  /**
   * Call it for each `storage` event. If this tab could not store its own version of that script,
   * its version becomes a new script.
   */
  noteChangeElsewhere(storageKey: string | null): { id: string; movedTo: string } | undefined {
    this.refresh();
    const id = storageKey?.startsWith(PREFIX + KEY) && storageKey.slice((PREFIX + KEY).length);
    if (!id || this.isStored(id)) return undefined;
    const script = this.read(id)!;
    this.store.dropUnsaved(KEY + id);
    const movedTo = this.add(`${script.name ?? id} (second version)`, script);
    this.refresh();
    return { id, movedTo };
  }

  private isStored(id: string): boolean {
    return !this.store.isUnsaved(KEY + id);
  }

  private put(id: string, script: SavedScript | null): void {
    this.store.save(KEY + id, script);
    const scripts = new Map(this.scripts.value);
    if (script) scripts.set(id, script);
    else scripts.delete(id);
    this.scripts.value = scripts;
  }

  private refresh(): void {
    const scripts = new Map<string, SavedScript>();
    for (const key of this.store.keys().sort()) {
      const script = key.startsWith(KEY) && this.read(key.slice(KEY.length));
      if (script) scripts.set(key.slice(KEY.length), script);
    }
    this.scripts.value = scripts;
  }
}

export const library = new Library(store);
