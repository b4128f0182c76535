// Evaluates the user's compiled script, and reports where its errors are.
import * as cc from 'cc';
import * as env from 'cc/env';
import { report } from './link';
import { loops } from './loop-watch';
import { seedRandom } from './repeatable';
import type { GameTimers } from './repeatable';

const FILE = 'playground-script.js';
const PLACE = /playground-script\.js:(\d+):(\d+)/;
const MAX_ERRORS = 20;
/** Enough calls of a stack to lead from deep in the engine back to the script. */
const STACK_DEPTH = 100;

export interface ScriptExports {
  default: cc.SceneBuilder;
  options?: cc.GameOptions;
}

const reported = new Set<string>();
export let firstError: string | null = null;

function describeError(error: unknown): string {
  // Chromium puts the call that added the script before its errors of syntax.
  if (error instanceof Error)
    return String(error).replace(/Failed to execute 'appendChild'.*?: /, '');
  try {
    return `The script threw ${JSON.stringify(error) ?? String(error)}.`;
  } catch {
    return 'The script threw an object that is not an Error.';
  }
}

/**
 * Reports an error once, however many frames repeat it.
 *
 * @param fallback The line and column, for an error whose stack does not pass through the script.
 * @returns Whether it is a new one.
 */
export function reportError(error: unknown, context?: string, fallback: number[] = []): boolean {
  const [line, column = 1] = PLACE.exec(Object(error).stack)?.slice(1) ?? fallback;
  const text = describeError(error);
  firstError ??= text;
  const key = `${line} ${text}`;
  if (reported.has(key) || reported.size >= MAX_ERRORS) return false;
  reported.add(key);
  report({
    type: 'error',
    message: context ? `${text}\nin ${context}` : text,
    line: line === undefined ? undefined : Number(line),
    column: Number(column) - 1,
  });
  return true;
}

let evaluating = false;

export function watchErrors(): void {
  Object.assign(Error, { stackTraceLimit: STACK_DEPTH });
  addEventListener('error', ({ error, message, lineno, colno }) => {
    reportError(error ?? new Error(message), undefined, evaluating ? [lineno, colno] : []);
  });
  addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
}

/** A module that names a missing export, where a plain object would give `undefined`. */
function strictModule(name: string, members: object): object {
  const missing = new Proxy(
    {},
    {
      get(plain, key) {
        if (typeof key === 'symbol' || key === 'then' || key in plain)
          return Reflect.get(plain, key);
        throw new ReferenceError(`'${name}' has no export named '${key}'.`);
      },
    },
  );
  return Object.setPrototypeOf({ ...members, __esModule: true }, missing);
}

function requireModule(name: string): object {
  if (name === 'cc') return strictModule(name, cc);
  if (name === 'cc/env') return strictModule(name, env);
  throw new Error(`Cannot import '${name}'. A playground script imports from 'cc' and 'cc/env'.`);
}

/**
 * @param timers Replaces the browser's timers.
 * @returns Null if the browser could not parse the code, which has been reported.
 */
export function evaluate(code: string, seed: number, timers?: GameTimers): ScriptExports | null {
  const element: HTMLScriptElement & { body?: (...given: unknown[]) => void } =
    document.createElement('script');
  // All on the first line, so that the lines of errors are those of the source map.
  const given = {
    Math: seedRandom(seed),
    __loops: loops,
    require: requireModule,
    ...timers?.functions,
  };
  const head = `document.currentScript.body = function (exports, ${Object.keys(given)}) {`;
  element.text = `${head} (() => {${code}\n})() };\n//# sourceURL=${FILE}`;
  evaluating = true;
  document.head.appendChild(element).remove();
  evaluating = false;
  if (!element.body) return null;

  const exports: Partial<ScriptExports> = {};
  element.body.call(undefined, exports, ...Object.values(given));
  if (typeof exports.default !== 'function' || exports.default.prototype instanceof cc.Component) {
    throw new TypeError(
      'The script needs `export default function (scene: Scene) { … }`. ' +
        'To run a component, add it to a node of that scene.',
    );
  }
  return exports as ScriptExports;
}
