import type { Node } from '../scene/node/node';
import { host } from './host';

/**
 * Receives what a script threw while the engine was calling it.
 *
 * @param context What was running, such as `main/Level/Coin: Spin.update`.
 */
export type ErrorHandler = (error: unknown, context: string) => void;

let handler: ErrorHandler | undefined;

export function setErrorHandler(next: ErrorHandler | undefined): void {
  handler = next;
}

/** The names from the root down, such as `main/Level/Coin`. Very deep paths lose their middle. */
export function pathOf(node: Node): string {
  const names: string[] = [];
  for (let at: Node | null = node; at; at = at._parent) names.push(at._name);
  names.reverse();
  if (names.length > 16) names.splice(8, names.length - 16, '…');
  return names.join('/');
}

/** Reports an exception from user code, so that the engine can carry on with the rest. */
export function reportError(error: unknown, node: Node | null, activity: string): void {
  const context = node ? `${pathOf(node)}: ${activity}` : activity;
  try {
    if (handler) return handler(error, context);
  } catch (again) {
    // Letting it through would leave the engine's lists half walked.
    if (again !== error) host.console.error('onError threw:', again);
  }
  host.console.error(`${context} threw:`, error);
}

/** A value as an error message shows it. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return value.name || 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return `an instance of ${(value.constructor as { name: string } | undefined)?.name ?? 'Object'}`;
}

/** The error for a refused value, such as `main/Coin: radius must be above 0, but got -1.` */
export function badValue(
  node: Node | null | undefined,
  property: string,
  rule: string,
  value: unknown,
  fix?: string,
): RangeError {
  const got = Array.isArray(value)
    ? `(${value.map(describeValue).join(', ')})`
    : describeValue(value);
  const where = node ? `${pathOf(node)}: ` : '';
  return new RangeError(
    `${where}${property} must be ${rule}, but got ${got}.${fix ? `\n${fix}` : ''}`,
  );
}

export const TWO_COPIES =
  'Two copies of @copra/core are mixed. Import everything from `cc`, or install one version of ' +
  'every @copra package.';

/** The error for an argument of the wrong class, which may come from a second copy of core. */
export function wrongClass(node: Node | null, expected: string, value: unknown): TypeError {
  const prototype = (typeof value === 'function' ? value.prototype : value) as object | null;
  const foreign =
    typeof prototype === 'object' && prototype !== null && '_onPreDestroy' in prototype;
  const where = node ? `${pathOf(node)}: ` : '';
  const hint = foreign ? `\nIf it is one, then this is the cause. ${TWO_COPIES}` : '';
  return new TypeError(`${where}${expected}, but got ${describeValue(value)}.${hint}`);
}
