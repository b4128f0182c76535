// Runs compiled scripts in frames, and turns what the frames report into state.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { batch, effect } from '@preact/signals';
import type { Problem, Script } from '../compiler/compile';
import {
  appendToLog,
  isLocked,
  sendCommandsTo,
} from '../../../packages/cli/src/client/inspector/views/state';
import type { Command, Report, RunMode, Take } from '../protocol';
import { Frame } from './frame';
import * as state from './state';

export interface Run {
  source: string;
  script: Script;
  mode: RunMode;
  /** Called after each error, and after each report of frames that have run. */
  onError(): void;
  onProgress(frame: number): void;
  onRecorded(take: Take): void;
}

const MAX_PROBLEMS = 20;
/** How long a replaced frame has to hand over its recording, in milliseconds. */
const HANDOVER_TIME = 10_000;

/** Holds the frames. Moving a frame reloads it, so this stays in one place in the page. */
export const frames = document.createElement('div');
frames.className = 'frames';

let shown: Frame | null = null;
let shownRun: Run | null = null;
let spare: Frame | null = null;
/** Whether the last run had physics, in which case the next most likely has too. */
let hadPhysics = false;
let cancelStart = (): void => {};

effect(() => send({ type: 'settings', settings: state.frameSettings.value }));
// A recording holds input only, so a change in the inspector would be missing from its replay.
effect(() => void (isLocked.value = state.mode.value !== 'play'));
sendCommandsTo(send);

const noteFocus = () => (state.sceneHasFocus.value = document.activeElement === shown?.element);
// The window loses the focus to the frame, and gets it back.
for (const type of ['focus', 'blur']) addEventListener(type, () => setTimeout(noteFocus));

/** Sends a command to the running scene. */
export function send(command: Command): void {
  shown?.send(command);
}

export function focusScene(): void {
  shown?.element.focus({ preventScroll: true });
  noteFocus();
}

/** Loads and warms up the engine for the next run, ahead of its code. */
export function prepare(): void {
  if (spare) return;
  const frame = (spare = new Frame(frames));
  frame.onReport = ({ type }) => {
    if (type === 'ready') frame.send({ type: 'rehearse', physics: hadPhysics });
    if (type !== 'error') return;
    // The next run makes a frame of its own, and reports the fault if it is still there.
    frame.remove();
    spare = null;
  };
}

/** Gives up a run that has not yet replaced the one on show. */
export function cancel(): void {
  cancelStart();
}

export function stop(): void {
  cancel();
  replaceShown(null, null);
}

/** A recording that is interrupted ends there, and is kept. */
function finishRecording(frame: Frame, run: Run): void {
  frame.hide();
  frame.send({ type: 'stopRecording' });
  const timer = setTimeout(() => frame.remove(), HANDOVER_TIME);
  frame.onReport = (report) => {
    if (report.type !== 'recorded') return;
    clearTimeout(timer);
    frame.remove();
    run.onRecorded(report.take);
    state.notify('The recording has stopped. It is kept with its script.');
  };
}

function replaceShown(frame: Frame | null, run: Run | null): void {
  const hadFocus = document.activeElement === shown?.element;
  if (shown && shownRun && state.mode.value === 'record') finishRecording(shown, shownRun);
  else shown?.remove();
  [shown, shownRun] = [frame, run];
  frame?.show();
  if (hadFocus) focusScene();
  noteFocus();
  send({ type: 'settings', settings: state.frameSettings.value });
  batch(() => {
    state.hasScene.value = frame !== null;
    state.mode.value = run?.mode.kind ?? 'play';
    state.log.value = [];
    state.tree.value = [];
    state.selected.value = state.stats.value = null;
  });
}

function locate({ message, line, column = 0 }: Problem, script: Script): Problem {
  if (line === undefined || line < 1 || column < 0) return { message };
  const place = originalPositionFor(new TraceMap(script.map), { line, column });
  return place.line === null ? { message } : { message, line: place.line, column: place.column };
}

function receive(report: Report, run: Run): void {
  switch (report.type) {
    case 'error':
      // Its line means nothing in a text that has changed since.
      if (run.source === state.source.value) {
        state.problems.value = [...state.problems.value, locate(report, run.script)].slice(
          0,
          MAX_PROBLEMS,
        );
      }
      return run.onError();
    case 'notice':
      return state.notify(report.message);
    case 'log':
      return appendToLog(report.rows);
    case 'tree':
      state.tree.value = report.rows;
      state.selected.value = report.selected;
      break;
    case 'stats':
      state.stats.value = report;
      return run.onProgress(report.frame);
    case 'recorded':
      if (state.mode.value !== 'record') break;
      run.onRecorded(report.take);
      state.mode.value = 'play';
      break;
    case 'replayed':
      if (state.mode.value !== 'replay' || run.mode.kind !== 'replay') break;
      state.verdict.value = {
        take: run.mode.take,
        source: run.source,
        difference: report.difference,
      };
      state.mode.value = 'play';
      break;
  }
}

/**
 * Starts a script out of sight. It replaces the scene on show once its first frame has run.
 *
 * @returns What kept it from starting, if anything; or `'cancelled'`.
 */
export function start(run: Run): Promise<Problem | 'started' | 'cancelled'> {
  cancel();
  const frame = spare ?? new Frame(frames);
  spare = null;
  return new Promise((resolve) => {
    const finish = (outcome: Problem | 'started' | 'cancelled'): void => {
      cancelStart = () => {};
      if (outcome === 'started') {
        frame.onReport = (report) => batch(() => receive(report, run));
        replaceShown(frame, run);
      } else {
        frame.remove();
      }
      resolve(outcome);
    };
    cancelStart = () => finish('cancelled');
    frame.onReport = (report) => {
      if (report.type === 'error') finish(locate(report, run.script));
      if (report.type !== 'started') return;
      hadPhysics = report.physics;
      finish('started');
    };
    void frame.ready.then(() => {
      const settings = state.frameSettings.value;
      frame.send({ type: 'run', code: run.script.code, mode: run.mode, settings });
    });
  });
}
