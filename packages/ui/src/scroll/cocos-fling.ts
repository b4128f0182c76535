// A fit to flings that were measured in games built by Creator 3.8.

/** A fling goes as far as the finger would in this time, less the share that `brake` takes. */
const SECONDS_AHEAD = 0.7;
/** Content of this length gets the most help. */
const LONG_RANGE = 10_000;
/** The help is at most this many times the fling's own way. */
const MOST_HELP = 6;

/**
 * How far and how long content glides in a Cocos project. Long content glides farther, so that a
 * few flings cross it.
 *
 * @param speed The finger's, in units per second.
 * @param range How far the content can scroll.
 */
export function cocosFling(
  speed: number,
  range: number,
  brake: number,
): { way: number; seconds: number } {
  const kept = 1 - brake;
  const own = Math.abs(speed) * kept * SECONDS_AHEAD;
  const help = Math.min((range * kept ** 2) / (1 + (range / LONG_RANGE) ** 2), MOST_HELP * own);
  const seconds = ((Math.abs(speed) * kept) / 5) ** 0.25;
  // With much help it takes longer, so that it does not race away from a slow finger.
  return { way: Math.sign(speed) * (own + help), seconds: help > 3 * own ? 3 * seconds : seconds };
}
