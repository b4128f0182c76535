// Opening, editing and running scripts.
import { batch } from '@preact/signals';
import type { Compilation, Problem } from '../compiler/compile';
import type { RunMode } from '../protocol';
import { compiler } from './compiler';
import { library } from './library';
import { isCompact } from './media';
import { NEW_SCRIPT } from './new-script';
import * as openScript from './open-script';
import { addRecording, deleteRecording, loadRecordings, recordings } from './recordings';
import * as runner from './runner';
import { cleanHash, decodeLink, isShareLink } from './share-link';
import { messageOf } from './site';
import * as state from './state';
import type { Original } from './state';

/** How long the typing has to rest before the script is compiled, and runs, in milliseconds. */
const COMPILE_DELAY = 60;
const EDIT_DELAY = 250;
/** A version counts as working once it has run this many frames without an error. */
const TRIAL_FRAMES = 30;
const PLAY: RunMode = { kind: 'play' };

let editTimer: ReturnType<typeof setTimeout> | undefined;
/** Counts the things asked for, so that a slow one gives way to a later one. */
let turn = 0;
let lastCompiled: { source: string; result: Promise<Compilation> } | null = null;

function nextTurn(): () => boolean {
  clearTimeout(editTimer);
  runner.cancel();
  const own = ++turn;
  return () => own === turn;
}

function compileOnce(source: string): Promise<Compilation> {
  if (lastCompiled?.source === source) return lastCompiled.result;
  const result = compiler.ask('compile', source).catch((error) => {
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

function setWorking(source: string): void {
  if (source === state.workingSource.value) return;
  state.workingSource.value = source;
  openScript.saveOutcome();
}

/** Decides from a run's reports whether its source is the last version that worked. */
function watch(source: string, mode: RunMode, isCurrent: () => boolean) {
  const scriptId = state.original.value!.id;
  const workedBefore = state.workingSource.value;
  let phase: 'trial' | 'worked' | 'failed' = 'trial';
  return {
    onProgress(frame) {
      if (phase !== 'trial' || frame < TRIAL_FRAMES) return;
      phase = 'worked';
      setWorking(source);
    },
    onError() {
      if (phase === 'worked') setWorking(workedBefore);
      if (phase === 'trial' && mode.kind === 'play' && source !== workedBefore && isCurrent()) {
        state.status.value = 'failed';
        void attempt(workedBefore, PLAY, isCurrent);
      }
      phase = 'failed';
    },
    onRecorded: (take) => void addRecording({ scriptId, source, take }),
  } satisfies Partial<runner.Run>;
}

/** @returns What kept the source from running; nothing if it runs or its turn is over. */
async function attempt(
  source: string,
  mode: RunMode,
  isCurrent: () => boolean,
): Promise<Problem[]> {
  const { script, problems } = await compile(source);
  if (!script || !isCurrent()) return problems;
  const outcome = await runner.start({ source, script, mode, ...watch(source, mode, isCurrent) });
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
  const waited = state.status.value === 'waiting';
  state.status.value = 'starting';
  if (waited) openScript.saveOutcome();
  const problems = await attempt(source, mode, isCurrent);
  if (!isCurrent()) return;
  settle(problems);
  if (problems.length > 0 && !state.hasScene.value && state.workingSource.value !== source) {
    await attempt(state.workingSource.value, PLAY, isCurrent);
  }
}

/** Runs from the start, with the keyboard in the scene. */
export async function restart(mode = PLAY): Promise<void> {
  if (mode.kind !== 'play') {
    state.changeSettings({ paused: false });
    state.verdict.value = null;
  }
  // A recording needs a script to be kept with.
  if (mode.kind === 'record' && state.original.value?.kind === 'link') openScript.save();
  const focused = document.activeElement;
  await run(mode);
  if ([focused, document.body].includes(document.activeElement)) runner.focusScene();
}

function runSoon(): void {
  if (state.status.value === 'waiting') return;
  nextTurn();
  state.status.value = 'starting';
  runner.prepare();
  editTimer = setTimeout(() => {
    void compile(state.source.value);
    editTimer = setTimeout(run, EDIT_DELAY - COMPILE_DELAY);
  }, COMPILE_DELAY);
}

export function edit(source: string): void {
  if (source === state.source.value || !state.original.value) return;
  state.source.value = source;
  openScript.save();
  runSoon();
}

/** Replaces the editor's text for a button, and keeps the old text as a script of its own. */
export function replaceCode(source: string, button: string): void {
  if (openScript.backUp(button)) edit(source);
}

export function onStorageChange({ key }: StorageEvent): void {
  if (!openScript.followOtherTab(key) || state.mode.value === 'record') return;
  if (document.hidden) document.addEventListener('visibilitychange', runSoon, { once: true });
  else runSoon();
}

export function createScript(): void {
  location.hash =
    openScript.OWN_PREFIX + library.add('My script', { draft: NEW_SCRIPT, working: NEW_SCRIPT });
  if (isCompact.value) state.panel.value = 'code';
}

export function deleteScript(): void {
  // With the mode changed first, a recording in progress is not kept.
  state.mode.value = 'play';
  recordings.value.forEach(deleteRecording);
  library.remove(state.original.value!.id);
  location.replace(`#${state.examples.value[0].id}`);
}

function show(original: Original | null, linkError: string | null): void {
  runner.stop();
  batch(() => {
    openScript.load(original);
    state.openings.value++;
    state.linkError.value = linkError;
    state.problems.value = [];
    state.status.value = original ? 'waiting' : 'failed';
    state.changeSettings({ paused: false, tilt: null, secondFinger: false });
  });
  if (original) void loadRecordings(original.id);
}

async function readLink(hash: string): Promise<Original> {
  const hint = 'This code came from a link. Edit it to get your own copy.';
  return { kind: 'link', id: 'link', source: await decodeLink(hash), title: 'Shared script', hint };
}

/** @returns The example or the person's own script that an address names, or else why there is none. */
function find(hash: string): Original | string {
  if (hash.startsWith(openScript.OWN_PREFIX)) {
    const id = hash.slice(openScript.OWN_PREFIX.length);
    const saved = library.read(id);
    if (saved) return openScript.ownScript(id, saved);
    return 'This script was deleted, or it is stored in another browser. To send a script, use Share.';
  }
  const examples = state.examples.value;
  const example =
    hash.length > 1 ? examples.find(({ id }) => `#${id}` === cleanHash(hash)) : examples[0];
  return example
    ? { ...example, kind: 'example' }
    : `There is no example called “${hash.slice(1, 60)}”.`;
}

/** Opens what the address names. Code from a link waits for a click, and all other code runs. */
export async function open(hash: string): Promise<void> {
  const isCurrent = nextTurn();
  if (isShareLink(hash)) {
    show(null, null);
    return readLink(hash).then(
      (original) => void (isCurrent() && show(original, null)),
      (error) => void (isCurrent() && show(null, messageOf(error))),
    );
  }
  const found = find(hash);
  if (typeof found === 'string') return show(null, found);
  show(found, null);
  if (library.read(found.id)?.waits) return;
  await (state.usesKeys.value ? restart() : run());
}
