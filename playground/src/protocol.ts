// What the page and the sandboxed frame say to each other, over a MessagePort. The frame runs other
// people's code, so the page checks every message from it against these schemas.
import * as v from 'valibot';
import { LOG_LENGTH, TREE_LENGTH } from '../../packages/cli/src/client/inspector/messages';
import type { InspectorCommand } from '../../packages/cli/src/client/inspector/messages';

const text = v.pipe(
  v.string(),
  v.transform((value) => value.slice(0, 2000)),
);
const number = v.pipe(v.number(), v.finite());
const listOf = <T extends v.GenericSchema>(item: T, limit: number) =>
  v.pipe(v.array(item), v.maxLength(limit));
const vector = v.tuple([v.number(), v.number(), v.number()]);

const NodeName = v.object({ id: number, name: text });

const LogRow = v.object({
  id: number,
  frame: number,
  kind: v.picklist(['pointer', 'device', 'physics', 'node', 'other']),
  type: text,
  path: listOf(NodeName, 64),
  stops: listOf(
    v.object({
      ...NodeName.entries,
      phase: v.picklist(['capture', 'target', 'bubble', 'global', 'other']),
    }),
    64,
  ),
  stopped: v.boolean(),
  detail: text,
  count: number,
});

const TreeRow = v.object({
  ...NodeName.entries,
  depth: number,
  children: number,
  omitted: number,
  expanded: v.boolean(),
  active: v.boolean(),
  component: text,
});

const NodeDetails = v.object({
  ...NodeName.entries,
  components: listOf(text, 64),
  editable: v.boolean(),
  vectors: v.object({
    position: vector,
    eulerAngles: vector,
    scale: vector,
    worldPosition: vector,
    worldEulerAngles: vector,
    worldScale: vector,
  }),
  flags: v.object({
    active: v.boolean(),
    visible: v.boolean(),
    touchEnabled: v.boolean(),
    userInteractionEnabled: v.boolean(),
  }),
});

/** A recording, with all that is needed to repeat it and to check the result. */
export const Take = v.object({
  seed: number,
  screen: v.object({ width: number, height: number, pixelRatio: number }),
  frames: number,
  /** The engine's recording, as JSON. */
  recording: v.string(),
  events: v.array(v.string()),
  nodes: v.array(
    v.object({
      path: v.string(),
      active: v.boolean(),
      transform: v.array(number),
      shows: v.string(),
    }),
  ),
});

const message = <K extends string, E extends v.ObjectEntries>(type: K, entries: E) =>
  v.object({ type: v.literal(type), ...entries });

export const Report = v.variant('type', [
  message('need', { file: v.pipe(v.string(), v.regex(/^[\w-]+(\.[\w-]+)*$/)) }),
  message('ready', {}),
  message('started', { physics: v.boolean() }),
  /** The position is in the compiled script. */
  message('error', { message: text, line: v.optional(number), column: v.optional(number) }),
  message('notice', { message: text }),
  message('log', { rows: listOf(LogRow, LOG_LENGTH) }),
  message('tree', { rows: listOf(TreeRow, TREE_LENGTH), selected: v.nullable(NodeDetails) }),
  message('stats', { frame: number, milliseconds: number, fps: number, drawCalls: number }),
  message('recorded', { take: Take }),
  message('replayed', { difference: v.nullable(text) }),
]);

export type Report = v.InferOutput<typeof Report>;
export type Take = v.InferOutput<typeof Take>;

/** The page's switches. They outlast a run. */
export interface Settings {
  paused: boolean;
  speed: number;
  hitAreas: boolean;
  colliders: boolean;
  secondFinger: boolean;
  /** How far the device leans to the right and away, each from -1 to 1. */
  tilt: { x: number; y: number } | null;
  inspecting: boolean;
  /** Stops the frames of a scene that is about to be replaced, to leave the machine to the next. */
  held: boolean;
}

export type RunMode = { kind: 'play' } | { kind: 'record' } | { kind: 'replay'; take: Take };

export type Command =
  | { type: 'file'; file: string; text: string }
  | { type: 'rehearse'; physics: boolean }
  | { type: 'run'; code: string; mode: RunMode; settings: Settings }
  | { type: 'settings'; settings: Settings }
  | { type: 'step' }
  | { type: 'stopRecording' }
  | InspectorCommand;
