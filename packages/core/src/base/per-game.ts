const resets: (() => void)[] = [];

/** Runs `reset` once, when the current game, or else the next, ends. */
export function onGameEnd(reset: () => void): void {
  resets.push(reset);
}

/** Returns a getter for state that is made on first use and forgotten when the game ends. */
export function perGame<T extends object>(create: () => T): () => T {
  let state: T | undefined;
  const forget = (): void => (state = undefined);
  return () => {
    if (state === undefined) {
      state = create();
      onGameEnd(forget);
    }
    return state;
  };
}

export function resetPerGameState(): void {
  while (resets.length > 0) resets.pop()?.();
}
