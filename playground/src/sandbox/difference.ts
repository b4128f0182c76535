import type { Take } from '../protocol';

type Outcome = Pick<Take, 'events' | 'nodes'>;

/** As `expect.closeTo(value, 2)` in the downloaded test. */
const TOLERANCE = 0.005;

function differenceInEvents(events: string[], expected: string[]): string | null {
  for (let i = 0; i < Math.max(events.length, expected.length); i++) {
    if (events[i] === expected[i]) continue;
    return `It had “${events[i] ?? 'no more events'}” for “${expected[i] ?? 'no more events'}”.`;
  }
  return null;
}

function differenceInNodes(nodes: Outcome['nodes'], expected: Outcome['nodes']): string | null {
  if (nodes.length !== expected.length) return 'It ended with another number of nodes.';
  for (const [i, { path, active, transform, shows }] of nodes.entries()) {
    const other = expected[i];
    if (path !== other.path) return `It ended with ${path} instead of ${other.path}.`;
    if (active !== other.active) return `${path} ended ${active ? 'active' : 'inactive'}.`;
    if (shows !== other.shows) {
      return `${path} ended with ${shows || 'nothing to show'} instead of ${other.shows || 'nothing'}.`;
    }
    if (transform.some((value, j) => Math.abs(value - other.transform[j]) >= TOLERANCE)) {
      return `${path} ended with another position, rotation or scale.`;
    }
  }
  return null;
}

/** @returns The first way in which a replay failed to repeat its recording, if there is one. */
export function findDifference(
  replay: Outcome & { error: string | null },
  recorded: Outcome,
): string | null {
  if (replay.error !== null) return `The script threw “${replay.error}”.`;
  return (
    differenceInEvents(replay.events, recorded.events) ??
    differenceInNodes(replay.nodes, recorded.nodes)
  );
}
