import type { Host } from './host';

const POINTER_NAME = /\b(touch|mouse)-(start|move|end|cancel|down|up|wheel|enter|leave)\b/g;

function format(value: unknown): string {
  // Adding 0 turns -0 into 0.
  return String(typeof value === 'number' ? Math.round(value * 1e4) / 1e4 + 0 : value);
}

/** Spells the pointer events as the DOM does. Nothing else about a trace is normalised. */
export function normalise(lines: string[]): string[] {
  return lines.map((line) => line.replace(POINTER_NAME, '$1$2'));
}

/** A host's `log`, writing to `lines`. */
export function logTo(lines: string[]): Host<unknown>['log'] {
  return (...values) => void lines.push(values.map(format).join(' '));
}
