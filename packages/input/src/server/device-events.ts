import type { KeyCode } from '@copra/core';
import { describeValue } from '@copra/core/internal';

/** A finger, in canvas pixels from the bottom left. */
export interface TouchPoint {
  id: number;
  x: number;
  y: number;
}

/** `'prompt'` until the user has been asked, on the platforms that ask. */
export type MotionPermission = 'prompt' | 'granted' | 'denied';

/** What devices post: plain data, with positions in canvas pixels from the bottom left. */
export interface DeviceEventMap {
  /** `code` is a `KeyboardEvent.code`. An emitter of your own may leave it and `repeat` out. */
  keydown: { type: 'keydown'; keyCode: KeyCode; code?: string; repeat?: boolean };
  keyup: { type: 'keyup'; keyCode: KeyCode; code?: string };
  /** A typed character, or all that an input method composed. */
  char: { type: 'char'; text: string };
  /**
   * From the browser's field of the EditBox that is being edited, with the field's whole text.
   * `'return'` is the Enter key, `'next'` and `'previous'` are Tab, and `'end'` is a lost focus.
   */
  'text-field': {
    type: 'text-field';
    action: 'change' | 'return' | 'next' | 'previous' | 'end';
    text: string;
    /** A password, of which a recording keeps only the length. */
    secret?: boolean;
  };
  /**
   * `'leave'`: the pointer left the canvas. `'cancel'`: the release of its buttons was lost. Under
   * pointer lock the position stays, and `dx` and `dy` are the way moved.
   */
  mouse: {
    type: 'mouse';
    action: 'down' | 'move' | 'up' | 'leave' | 'cancel';
    x: number;
    y: number;
    button: number;
    dx?: number;
    dy?: number;
  };
  /** The deltas are the browser's, always in pixels. */
  wheel: { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number };
  /** `points` are the fingers that changed. */
  touch: { type: 'touch'; action: 'start' | 'move' | 'end' | 'cancel'; points: TouchPoint[] };
  /** Acceleration with gravity in m/s². Without a `time` in milliseconds it is never skipped. */
  motion: { type: 'motion'; x: number; y: number; z: number; time?: number };
  'motion-permission': { type: 'motion-permission'; state: MotionPermission };
  focus: { type: 'focus'; focused: boolean };
  'gamepad-connection': { type: 'gamepad-connection'; id: number; connected: boolean };
  /** `button` is an index of the browser's standard layout, and `value` runs from 0 to 1. */
  'gamepad-button': { type: 'gamepad-button'; id: number; button: number; value: number };
  /** As the browser has them: x then y for each stick, y downwards, with no dead zone. */
  'gamepad-axes': { type: 'gamepad-axes'; id: number; axes: number[] };
}

export type DeviceEvent = DeviceEventMap[keyof DeviceEventMap];

/** What a field must be: in words, and as a test. */
export type Rule = readonly [wanted: string, test: (value: unknown) => boolean];
export type Shape = Readonly<Record<string, Rule>>;

const MAX_POINTS = 64;

const oneOf = (...names: string[]): Rule => [
  `one of ${names.join(', ')}`,
  (value) => names.includes(value as string),
];
export const between = (min: number, max: number): Rule => [
  `a number from ${min} to ${max}`,
  (value) => typeof value === 'number' && value >= min && value <= max,
];
export const BOOLEAN: Rule = ['true or false', (value) => typeof value === 'boolean'];

function deviceShapes(): ReadonlyMap<unknown, Shape> {
  const listOf = (items: string, test: Rule[1]): Rule => [
    `a list of 1 to ${MAX_POINTS} ${items}`,
    (list) =>
      Array.isArray(list) && list.length > 0 && list.length <= MAX_POINTS && list.every(test),
  ];
  const finite: Rule = ['a finite number', Number.isFinite];
  const optional = ([wanted, test]: Rule): Rule => [
    wanted,
    (value) => value === undefined || test(value),
  ];
  const whole: Rule = ['a whole number', Number.isInteger];
  const small = between(0, 31)[1];
  const index: Rule = ['a whole number from 0 to 31', (n) => Number.isInteger(n) && small(n)];
  const text: Rule = ['a string', (value) => typeof value === 'string'];
  const place = { x: finite, y: finite };
  const point = { id: whole, ...place };
  const key = { code: optional(text), keyCode: whole };
  const shapes: Record<keyof DeviceEventMap, Shape> = {
    keydown: { ...key, repeat: optional(BOOLEAN) },
    keyup: key,
    char: { text },
    'text-field': {
      action: oneOf('change', 'return', 'next', 'previous', 'end'),
      text,
      secret: optional(BOOLEAN),
    },
    mouse: {
      action: oneOf('down', 'move', 'up', 'leave', 'cancel'),
      ...place,
      button: index,
      dx: optional(finite),
      dy: optional(finite),
    },
    wheel: { ...place, deltaX: finite, deltaY: finite },
    touch: {
      action: oneOf('start', 'move', 'end', 'cancel'),
      points: listOf('fingers with a whole id and finite x and y', (p) => !faultOf(p, point)),
    },
    motion: { ...place, z: finite, time: optional(finite) },
    'motion-permission': { state: oneOf('prompt', 'granted', 'denied') },
    focus: { focused: BOOLEAN },
    'gamepad-connection': { id: index, connected: BOOLEAN },
    'gamepad-button': { id: index, button: index, value: between(0, 1) },
    'gamepad-axes': { id: index, axes: listOf('numbers from -1 to 1', between(-1, 1)[1]) },
  };
  return new Map(Object.entries(shapes));
}

/** The fields of each device event, by its type. */
export const DEVICE_SHAPES = /* @__PURE__ */ deviceShapes();

/** Says what is wrong with the first field of `data` that breaks its rule, if one does. */
export function faultOf(data: unknown, shape: Shape): string | undefined {
  for (const field in shape) {
    const value = (data as Record<string, unknown> | null | undefined)?.[field];
    if (shape[field][1](value)) continue;
    const got = Array.isArray(value) ? JSON.stringify(value).slice(0, 80) : describeValue(value);
    return `${field} must be ${shape[field][0]}, but got ${got}`;
  }
  return undefined;
}

/** Refuses what is no event, and a device event with a bad field. */
export function checkEvent(event: { readonly type: string }): void {
  if (typeof event?.type !== 'string' || event.type === '*') {
    throw new TypeError(
      `An event must be an object whose type is a string other than '*', but got ${describeValue(event)}.`,
    );
  }
  const shape = DEVICE_SHAPES.get(event.type);
  const fault = shape && faultOf(event, shape);
  if (fault) throw new RangeError(`A '${event.type}' event's ${fault}.`);
}
