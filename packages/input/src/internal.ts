// What crosses the boundary between input and the other Copra packages. This entry is no part of
// the public API, and may change in any release.
import { runningPipeline } from './state';

/** Plays a whole recording at once, calling `afterFrame` after each of its frames. */
export function replayNow(recording: unknown, afterFrame: () => void): void {
  runningPipeline().deck.playNow(recording, afterFrame);
}
