import { onGameEnd } from '../base/per-game';

/**
 * @param source The node, collider or other object whose listeners are about to run.
 * @param argument Their first argument: for a dispatch, the event.
 * @param second Their second argument, such as the other collider of a 2D contact.
 */
export type EventObserver = (
  source: unknown,
  type: string | number,
  argument: unknown,
  second?: unknown,
) => void;

/** Null while nobody observes, which is all that an emit then has to check. */
export const observation: { observers: readonly EventObserver[] | null } = { observers: null };

export function tellObservers(
  source: unknown,
  type: string | number,
  argument: unknown,
  second?: unknown,
): void {
  for (const observer of observation.observers ?? []) observer(source, type, argument, second);
}

/**
 * For logs and tests: calls `observer` whenever any listeners are about to receive an event. Unlike a
 * listener, it makes nothing pickable and changes no routing. It must not throw.
 *
 * @returns A function that stops it. So does the end of the game.
 */
export function observeEvents(observer: EventObserver): () => void {
  const stop = (): void => {
    const others = observation.observers?.filter((each) => each !== observer);
    observation.observers = others?.length ? others : null;
  };
  observation.observers = [...(observation.observers ?? []), observer];
  onGameEnd(stop);
  return stop;
}
