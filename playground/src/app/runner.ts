// Runs compiled scripts in frames, and turns what the frames report into state.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { batch, effect } from '@preact/signals';
import type { Problem, Script } from '../compiler/compile';
import {
  appendToLog,
  isLocked,
  sendCommandsTo,
} from '../../../packages/cli/src/client/inspector/views/state';
import type { Command, Report, RunMode } from '../protocol';
import { Frame } from './frame';
import * as state from './state';

export interface Run {
  source: string;
  script: Script;
  mode: RunMode;
}

const MAX_PROBLEMS = 20;

/** Holds the frames. Moving a frame reloads it, so this stays in one place in the page. */
export const frames = document.createElement('div');
frames.className = 'frames';

let shown: Frame | null = null;
let spare: Frame | null = null;
/** Whether the last run had physics, in which case the next most likely has too. */
let hadPhysics = false;
let cancelStart = (): void => {};

effect(() => send({ type: 'settings', settings: state.frameSettings.value }));
// A recording holds input only, so a change in the inspector would be missing from its replay.
effect(() => void (isLocked.value = state.mode.value !== 'play'));
sendCommandsTo(send);

/** Tells the running scene. */
export function send(command: Command): void {
  shown?.send(command);
}

export function focusScene(): void {
  shown?.element.focus();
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
  replaceShown(null, 'play');
}

function replaceShown(frame: Frame | null, mode: RunMode['kind']): void {
  const hadFocus = document.activeElement === shown?.element;
  if (shown && state.mode.value === 'record') state.notify('The recording was discarded.');
  shown?.remove();
  shown = frame;
  frame?.show();
  if (hadFocus) focusScene();
  send({ type: 'settings', settings: state.frameSettings.value });
  batch(() => {
    state.hasScene.value = frame !== null;
    state.mode.value = mode;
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
    case 'error': {
      // Its line means nothing in a text that has changed since.
      if (run.source !== state.source.value) break;
      const problems = [...state.problems.value, locate(report, run.script)];
      state.problems.value = problems.slice(0, MAX_PROBLEMS);
      break;
    }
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
      break;
    case 'recorded':
      if (state.mode.value !== 'record') break;
      state.recorded.value = { take: report.take, source: run.source };
      state.mode.value = 'play';
      break;
    case 'replayed':
      if (state.mode.value !== 'replay' || !state.recorded.value) break;
      state.recorded.value = { ...state.recorded.value, difference: report.difference };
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
        replaceShown(frame, run.mode.kind);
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
    void frame.ready.then((api) => {
      state.api.value = api;
      const settings = state.frameSettings.value;
      frame.send({ type: 'run', code: run.script.code, mode: run.mode, settings });
    });
  });
}
