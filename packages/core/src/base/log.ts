import { host } from './host';
import { perGame } from './per-game';

/** Writes to the console at its debug level. */
export function debug(...data: unknown[]): void {
  host.console.debug(...data);
}

/** Writes to the console. */
export function log(...data: unknown[]): void {
  host.console.log(...data);
}

/** Writes a warning to the console. */
export function warn(...data: unknown[]): void {
  host.console.warn(...data);
}

/** Writes an error to the console, without throwing. */
export function error(...data: unknown[]): void {
  host.console.error(...data);
}

/** Writes an error to the console if `condition` is false. As in Cocos, it does not throw. */
export function assert(
  condition: unknown,
  message = 'Assertion failed',
  ...data: unknown[]
): asserts condition {
  if (!condition) error(message, ...data);
}

const warned = /* @__PURE__ */ perGame(() => new Set<string>());

/** Warns once per game for each `key`. Pass a function for a message that is costly to make. */
export function warnOnce(message: string, key?: string): void;
export function warnOnce(message: () => string, key: string): void;
export function warnOnce(message: string | (() => string), key = message as string): void {
  if (warned().has(key)) return;
  warned().add(key);
  warn(typeof message === 'string' ? message : message());
}
