import { badValue, onGameEnd } from '@copra/core/internal';

/** Numbers from 0 up to 1 that follow from the seed alone. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function checkSeed(seed: number | undefined): void {
  if (seed === undefined || Number.isSafeInteger(seed)) return;
  throw badValue(null, 'seed', 'a whole number', seed);
}

/** Makes `Math.random` repeat, until the game ends. */
export function seedMathRandom(seed: number): void {
  const { random } = Math;
  Math.random = seededRandom(seed);
  onGameEnd(() => (Math.random = random));
}
