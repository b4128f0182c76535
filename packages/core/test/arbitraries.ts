import fc from 'fast-check';
import { Quat, quat, v3 } from '@copra/core';

/** Numbers on a fine grid, which often include the ends and 0 but never a denormal. */
export const number = (min: number, max: number) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
export const vector = (min: number, max: number) =>
  fc.tuple(number(min, max), number(min, max), number(min, max)).map((parts) => v3(...parts));
export const point = vector(-10, 10);
export const direction = point.filter((p) => p.length() > 0.1).map((p) => p.normalize());
export const rotation = vector(-180, 180).map(({ x, y, z }) => Quat.fromEuler(quat(), x, y, z));

/** Runs a seeded property test. */
export function check<Args extends unknown[]>(
  inputs: { [I in keyof Args]: fc.Arbitrary<Args[I]> },
  property: (...args: Args) => void,
  numRuns = 100,
): void {
  fc.assert(
    fc.property(fc.tuple<Args>(...inputs), (args) => void property(...args)),
    { seed: 20, numRuns },
  );
}

/** Compares the numbers of two arrays or values. */
export function expectClose(actual: object, expected: object, tolerance = 1e-5): void {
  const wanted = Object.values(expected);
  const snapped = Object.values(actual).map((value, i) =>
    Math.abs(value - wanted[i]) <= tolerance ? wanted[i] : value,
  );
  expect(snapped).toEqual(wanted);
}
