// Keeps the open script and its stored version in step, also with other tabs.
import { batch } from '@preact/signals';
import { library } from './library';
import type { SavedScript } from './library';
import * as state from './state';
import type { Original } from './state';

export const OWN_PREFIX = '#my/';

/** The stored draft that the editor's text was edited from. */
let basedOn: string | undefined;
/** Whether another tab wrote the text. Only that tab stores what happens when it runs. */
let isFromElsewhere = false;

export function ownScript(id: string, { name }: SavedScript): Original {
  return { kind: 'own', id, title: name ?? id, hint: '', source: '' };
}

/** Puts a script into the editor, with its stored edits. */
export function load(original: Original | null): void {
  const saved = original && library.read(original.id);
  basedOn = saved?.draft;
  isFromElsewhere = false;
  batch(() => {
    state.original.value = original;
    state.source.value = saved?.draft ?? original?.source ?? '';
    state.workingSource.value = saved?.working ?? original?.source ?? '';
  });
}

const current = (): SavedScript => ({
  draft: state.source.value,
  working: state.workingSource.value,
  waits: state.status.value === 'waiting' || undefined,
});

/** Goes on with one of the person's own scripts that has the editor's text. */
function continueAs(id: string, reason: string): void {
  const saved = library.read(id)!;
  basedOn = saved.draft;
  state.original.value = ownScript(id, saved);
  // A new entry, so that Back leads to the link or to the other version.
  history.pushState(null, '', OWN_PREFIX + id);
  state.notify(`${reason} It is now “${saved.name}”, under My scripts.`);
}

const CONFLICT = 'Another tab has changed this script, so your version is kept beside it.';

/** Stores the editor's text. A script from a link becomes one of the person's own. */
export function save(): void {
  const { kind, id, title, source } = state.original.value!;
  const script = current();
  isFromElsewhere = false;
  if (kind === 'link') {
    return continueAs(
      library.add('My copy of a shared script', script),
      'You have your own copy of this script.',
    );
  }
  const edits = script.draft === source ? null : script;
  const value = kind === 'own' ? { ...script, name: title } : edits;
  if (library.write(id, value, basedOn)) basedOn = value?.draft;
  else continueAs(library.add(`${title} (second version)`, script), CONFLICT);
}

/** Stores what a run has shown: that the script may run, and which version works. */
export function saveOutcome(): void {
  const { id } = state.original.value!;
  const stored = library.read(id);
  if (isFromElsewhere || stored?.draft !== state.source.value) return;
  library.write(id, { ...stored, ...current() }, stored.draft);
}

export function rename(name: string): void {
  if (name.trim() === '') return;
  state.original.value = { ...state.original.value!, title: name.trim() };
  save();
}

/**
 * Keeps a copy of the editor's text, which a button is about to replace.
 *
 * @returns False if there is no room for the copy.
 */
export function backUp(button: string): boolean {
  save();
  const { id, title } = state.original.value!;
  if (!library.read(id)) return true;
  const name = library.backUp(id, `${title} (before ${button})`);
  state.notify(
    name === null
      ? `${button} keeps a copy of your code, but this browser’s storage is full. Delete a script first.`
      : `Your code is kept as “${name}”, under My scripts.`,
  );
  return name !== null;
}

/** Takes over what another tab has stored. Returns whether the editor's text has changed. */
export function followOtherTab(storageKey: string | null): boolean {
  const moved = library.noteChangeElsewhere(storageKey);
  const opened = state.original.value;
  if (!opened || opened.kind === 'link') return false;
  if (moved?.id === opened.id) {
    continueAs(moved.movedTo, CONFLICT);
    return false;
  }
  const saved = library.read(opened.id);
  // A script that is gone from the storage stays in the editor, and the next edit stores it again.
  if (!saved && (opened.kind === 'own' || storageKey === null)) return false;
  const [before, wasFromElsewhere] = [state.source.value, isFromElsewhere];
  load(opened.kind === 'own' ? ownScript(opened.id, saved!) : opened);
  isFromElsewhere = wasFromElsewhere || state.source.value !== before;
  return state.source.value !== before;
}
