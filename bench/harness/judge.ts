import type { CaseOutline, Target } from './types';

export interface Verdict {
  /** Such as `3.1× as fast as three`. */
  measured: string;
  /** Such as `at least 2×`. */
  target: string;
  met: boolean;
  /** How many times as fast as the best peer, for a target that names one. */
  speedUp?: { times: number; peer: string; of: string };
}

export interface Outcome {
  name: string;
  unit: string;
  medians: Record<string, number>;
  verdicts: Verdict[];
}

export function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });
}

export function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

export function agree(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number') {
    return Math.abs(a - b) <= 1e-4 * Math.max(1, Math.abs(a));
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => agree(item, b[i]));
  }
  return JSON.stringify(a) === JSON.stringify(b);
}

function verdictOn(target: Target, medians: Record<string, number>, unit: string): Verdict {
  const { of = 'Copra', against = [], atLeast, atMost = Infinity } = target;
  const own = medians[of];
  const subject = of === 'Copra' ? '' : `${of}: `;
  if (against.length === 0) {
    const measured = `${subject}${figure(own)} ${unit}`;
    return { measured, target: `at most ${figure(atMost)} ${unit}`, met: own <= atMost };
  }
  const peer = against.reduce((best, name) => (medians[name] < medians[best] ? name : best));
  if (atLeast === undefined) {
    const ratio = own / medians[peer];
    const measured = `${subject}${figure(ratio)}× the figure of ${peer}`;
    const speedUp = peer.startsWith('Copra') ? undefined : { times: 1 / ratio, peer, of };
    return { measured, target: `at most ${atMost}×`, met: ratio <= atMost, speedUp };
  }
  const times = medians[peer] / own;
  return {
    measured: `${subject}${figure(times)}× as fast as ${peer}`,
    target: `at least ${atLeast}×`,
    met: times >= atLeast,
    speedUp: { times, peer, of },
  };
}

export function judge(
  { name, unit = 'ms', targets }: CaseOutline,
  medians: Record<string, number>,
): Outcome {
  return {
    name,
    unit,
    medians,
    verdicts: targets.map((target) => verdictOn(target, medians, unit)),
  };
}
