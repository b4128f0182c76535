import { onGameEnd } from '../base/per-game';

let generator: (() => number) | undefined;

/** A number from 0 up to, but not including, 1. */
export function random(): number {
  return generator ? generator() : Math.random();
}

/** Replaces the source behind `random`, its ranges and the vectors' `random`, until the game ends. */
export function setRandGenerator(source: () => number): void {
  if (!generator) onGameEnd(() => (generator = undefined));
  generator = source;
}

/** A number from `min` up to, but not including, `max`. */
export function randomRange(min: number, max: number): number {
  return min + random() * (max - min);
}

/** A whole number from `min` up to, but not including, `max`. */
export function randomRangeInt(min: number, max: number): number {
  return Math.floor(randomRange(min, max));
}

/** A number from 0 up to 1 that depends on the seed alone. */
export function pseudoRandom(seed: number): number {
  return ((seed * 9301 + 49297) % 233280) / 233280;
}

/** A number from `min` up to `max` that depends on the seed alone. */
export function pseudoRandomRange(seed: number, min: number, max: number): number {
  return min + pseudoRandom(seed) * (max - min);
}

/** A whole number from `min` up to `max` that depends on the seed alone. */
export function pseudoRandomRangeInt(seed: number, min: number, max: number): number {
  return Math.floor(pseudoRandomRange(seed, min, max));
}
