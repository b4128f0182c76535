// Opening, editing, keeping and running scripts.
import { batch } from '@preact/signals';
import type { Compilation, Problem } from '../compiler/compile';
import type { RunMode } from '../protocol';
import support from '../sandbox/repeatable.ts?raw';
import { askCompiler } from './compiler';
import * as runner from './runner';
import { decodeLink, isShareLink } from './share-link';
import { messageOf } from './site';
import * as state from './state';
import type { Original } from './state';
import { loadEdits, saveEdits } from './storage';

/** How long the typing has to rest before the script is compiled, and runs, in milliseconds. */
const COMPILE_DELAY = 60;
const EDIT_DELAY = 250;
const PLAY: RunMode = { kind: 'play' };

let editTimer: ReturnType<typeof setTimeout> | undefined;
/** Counts the things asked for, so that a slow one gives way to a later one. */
let turn = 0;
let warnedOfStorage = false;
let lastCompiled: { source: string; result: Promise<Compilation> } | null = null;

function nextTurn(): () => boolean {
  clearTimeout(editTimer);
  runner.cancel();
  const own = ++turn;
  return () => own === turn;
}

function keep(): void {
  const { id, source: unedited } = state.original.value!;
  const draft = state.source.value;
  const saved = saveEdits(
    id,
    draft === unedited ? null : { draft, working: state.workingSource.value },
  );
  const edited = new Set(state.editedIds.value);
  if (draft === unedited) edited.delete(id);
  else edited.add(id);
  state.editedIds.value = edited;
  if (saved || warnedOfStorage) return;
  warnedOfStorage = true;
  state.notify('This browser’s storage is blocked or full. Use Share to keep your edits.');
}

function compileOnce(source: string): Promise<Compilation> {
  if (lastCompiled?.source === source) return lastCompiled.result;
  const result = askCompiler('compile', source).catch((error) => {
    lastCompiled = null;
    return { script: null, problems: [{ message: messageOf(error) }] };
  });
  lastCompiled = { source, result };
  return result;
}

async function compile(source: string): Promise<Compilation> {
  const { source: unedited, script } = state.original.value!;
  return script && source === unedited ? { script, problems: [] } : compileOnce(source);
}

/** Does all that it can of the next run's work: it starts the compiler, and a frame. */
export function prepareForEdits(): void {
  void compileOnce(state.source.value);
  runner.prepare();
}

/** @returns What kept the source from running; nothing if it runs or its turn is over. */
async function attempt(source: string, mode: RunMode, isCurrent: () => boolean) {
  const { script, problems } = await compile(source);
  if (!script || !isCurrent()) return problems;
  const outcome = await runner.start({ source, script, mode });
  return typeof outcome === 'string' ? [] : [outcome];
}

function settle(problems: Problem[]): void {
  batch(() => {
    state.problems.value = problems;
    state.status.value = problems.length > 0 ? 'failed' : 'running';
  });
}

/** Runs the editor's text. If that fails, the last version that worked stays on show. */
export async function run(mode = PLAY): Promise<void> {
  if (!state.original.value) return;
  const isCurrent = nextTurn();
  const source = state.source.value;
  state.status.value = 'starting';
  const problems = await attempt(source, mode, isCurrent);
  if (!isCurrent()) return;
  settle(problems);
  if (problems.length === 0) {
    if (state.workingSource.value === source) return;
    state.workingSource.value = source;
    keep();
  } else if (!state.hasScene.value && state.workingSource.value !== source) {
    await attempt(state.workingSource.value, PLAY, isCurrent);
  }
}

/** Runs from the start, unpaused, with the keyboard in the scene. */
export async function restart(mode = PLAY): Promise<void> {
  if (mode.kind !== 'play') state.changeSettings({ paused: false });
  await run(mode);
  if (mode.kind === 'record') runner.focusScene();
}

export function edit(source: string): void {
  if (source === state.source.value || !state.original.value) return;
  state.source.value = source;
  keep();
  if (state.status.value === 'waiting') return;
  nextTurn();
  state.status.value = 'starting';
  runner.prepare();
  editTimer = setTimeout(() => {
    void compile(source);
    editTimer = setTimeout(run, EDIT_DELAY - COMPILE_DELAY);
  }, COMPILE_DELAY);
}

function show(original: Original | null, linkError: string | null): void {
  const edits = original && loadEdits(original.id);
  runner.stop();
  batch(() => {
    state.original.value = original;
    state.linkError.value = linkError;
    state.source.value = edits?.draft ?? original?.source ?? '';
    state.workingSource.value = edits?.working ?? original?.source ?? '';
    state.problems.value = [];
    state.recorded.value = null;
    state.status.value = original ? 'waiting' : 'failed';
    state.changeSettings({ paused: false, tilt: null, secondFinger: false });
  });
  document.title = `${original ? `${original.title} · ` : ''}Copra Playground`;
}

async function readLink(hash: string): Promise<Original> {
  const source = await decodeLink(hash);
  // The end of a link is a checksum of its script, so edits to different links are kept apart.
  const id = `link-${hash.length}-${hash.slice(-24)}`;
  return { id, source, title: 'Shared script', hint: 'This code came from a link.' };
}

/** Opens what the address names: an example, which runs, or a link, which waits for a click. */
export async function open(hash: string): Promise<void> {
  const isCurrent = nextTurn();
  if (isShareLink(hash)) {
    show(null, null);
    return readLink(hash).then(
      (original) => void (isCurrent() && show(original, null)),
      (error) => void (isCurrent() && show(null, messageOf(error))),
    );
  }
  const examples = state.examples.value;
  const example = hash.length > 1 ? examples.find(({ id }) => `#${id}` === hash) : examples[0];
  if (!example) return show(null, `There is no example called “${hash.slice(1, 60)}”.`);
  show(example, null);
  await run();
}

export async function downloadTest(): Promise<void> {
  const { take, source } = state.recorded.value!;
  const { id, title, script } = state.original.value!;
  try {
    const text = await askCompiler('writeJestTest', { title, source, take, support });
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    link.download = `${script ? id.replace(/^\d+-/, '') : 'shared-script'}.test.ts`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    state.notify(messageOf(error));
  }
}
