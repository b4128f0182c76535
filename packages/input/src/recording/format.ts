import { between, BOOLEAN, DEVICE_SHAPES, faultOf } from '../server/device-events';
import type { DeviceEvent, Rule, Shape } from '../server/device-events';

/** The canvas in CSS pixels, with its pixel ratio after the cap, and what is fitted into it. */
export interface RecordedView {
  screen: { width: number; height: number; pixelRatio: number };
  designResolution: { width: number; height: number; policy: number };
}

/** What happened to the game from outside. */
export type RecordedEvent =
  DeviceEvent | ({ type: 'resize' } & RecordedView) | { type: 'visibility'; hidden: boolean };

export interface RecordedFrame {
  /** Its length in seconds. */
  dt: number;
  /** What was delivered since the frame before. */
  before?: RecordedEvent[];
  /** What was delivered at its start, such as the state of gamepads. */
  during?: RecordedEvent[];
}

/** Input and frame times, as plain data for `JSON.stringify`. */
export interface Recording extends RecordedView {
  format: 'copra-recording';
  version: 1;
  frames: RecordedFrame[];
  /** What was delivered after the last frame. */
  after?: RecordedEvent[];
}

/** The most frames and events, together, that a recording holds. */
export const MAX_ENTRIES = 500_000;
const MAX_CHARACTERS = 128 * 2 ** 20;

function refuse(cause: string): never {
  throw new Error(`Cannot play this recording: ${cause}.`);
}

function check(data: unknown, shape: Shape, path: string): void {
  const fault = faultOf(data, shape);
  if (fault) refuse(path + fault);
}

function checkView(view: RecordedView, path: string): void {
  const size = { width: between(0.001, 1e6), height: between(0.001, 1e6) };
  const policy: Rule = ['a ResolutionPolicy', (n) => Number.isInteger(n) && between(0, 4)[1](n)];
  check(view.screen, { ...size, pixelRatio: between(0.001, 100) }, `${path}screen.`);
  check(view.designResolution, { ...size, policy }, `${path}designResolution.`);
}

function checkEvents(events: RecordedEvent[] | undefined, list: string): void {
  if (events === undefined) return;
  if (!Array.isArray(events)) refuse(`${list} must be a list of events`);
  for (const [i, event] of events.entries()) {
    const path = `${list}[${i}].`;
    const shape =
      event?.type === 'visibility' ? { hidden: BOOLEAN } : DEVICE_SHAPES.get(event?.type);
    if (shape) check(event, shape, path);
    else if (event?.type === 'resize') checkView(event, path);
    else
      check(event, { type: ['that of a device event, resize or visibility', () => false] }, path);
  }
}

function parseText(text: string): unknown {
  if (text.length > MAX_CHARACTERS) {
    refuse(`it is too large, at ${text.length} characters where the limit is ${MAX_CHARACTERS}`);
  }
  if (text.slice(0, 8).includes('\0')) refuse('it was saved as UTF-16. Save it as UTF-8');
  try {
    // Trimming also takes off a byte order mark.
    return JSON.parse(text.trim());
  } catch (error) {
    return refuse(`it is not JSON (${(error as Error).message})`);
  }
}

/**
 * Checks a recording, given as JSON text or as data.
 *
 * @throws With the cause, if it is malformed, from a newer version of Copra, or has more than
 * 500,000 frames and events.
 */
export function parseRecording(source: unknown): Recording {
  if (ArrayBuffer.isView(source)) refuse("it is bytes, not text. Read the file as 'utf8'");
  const recording = (typeof source === 'string' ? parseText(source) : source) as Recording;
  check(recording, { format: ['"copra-recording"', (name) => name === 'copra-recording'] }, '');
  const { version, frames, after } = recording;
  if (typeof version === 'number' && version > 1) {
    refuse(`its version, ${version}, is newer than this Copra reads. Update Copra`);
  }
  check(recording, { version: ['1', (n) => n === 1], frames: ['a list', Array.isArray] }, '');
  checkView(recording, '');

  const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);
  const entries = frames.reduce(
    (sum, frame) => sum + lengthOf(frame?.before) + lengthOf(frame?.during),
    frames.length + lengthOf(after),
  );
  if (entries > MAX_ENTRIES) {
    refuse(`it is too large, at ${entries} frames and events where the limit is ${MAX_ENTRIES}`);
  }
  const frameShape = { dt: between(0, 3600) };
  for (const [i, frame] of frames.entries()) {
    check(frame, frameShape, `frames[${i}].`);
    checkEvents(frame.before, `frames[${i}].before`);
    checkEvents(frame.during, `frames[${i}].during`);
  }
  checkEvents(after, 'after');
  return recording;
}
