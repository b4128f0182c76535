// What the inspector's views show, and their link to the game.
import { signal } from '@preact/signals';
import { LOG_LENGTH } from '../messages';
import type { InspectorCommand, LogRow, NodeDetails, TreeRow } from '../messages';

export const log = signal<LogRow[]>([]);
export const tree = signal<TreeRow[]>([]);
export const selected = signal<NodeDetails | null>(null);
/** The name of the visible tab. */
export const panel = signal('events');
/** Nodes cannot be changed while the playground records or replays. */
export const isLocked = signal(false);

let receiver: (command: InspectorCommand) => void = () => {};

export function sendCommandsTo(next: typeof receiver): void {
  receiver = next;
}

export function send(command: InspectorCommand): void {
  receiver(command);
}

/** Outlines nodes in the scene. The first stands out. */
export function highlight(ids: number[]): void {
  send({ type: 'highlight', ids });
}

/** Focuses a tab from an element beside it, which may be in a shadow root. */
export function showPanel(name: string, from: Element): void {
  panel.value = name;
  (from.getRootNode() as Document).getElementById(`tab-${name}`)?.focus();
}

/** A row that takes more events moves to the end, so the log stays in the order of its frames. */
export function appendToLog(rows: LogRow[]): void {
  const byId = new Map(log.value.map((row) => [row.id, row]));
  for (const row of rows) {
    const count = row.count + (byId.get(row.id)?.count ?? 0);
    byId.delete(row.id);
    byId.set(row.id, { ...row, count });
  }
  log.value = [...byId.values()].slice(-LOG_LENGTH);
}

/** Every word of the query must be in the row, except that a word after a minus must not be. */
export function matchesQuery(row: LogRow, query: string): boolean {
  const path = row.path.map(({ name }) => name).join('/');
  const stops = row.stops.map(({ name, phase }) => `${name} ${phase}`);
  const marks = [stops.length === 0 ? 'nobody' : '', row.stopped ? 'stopped' : ''];
  const text = [row.type, path, ...stops, ...marks, row.detail].join(' ').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word)));
}
