// What the inspector's views show, and their link to the game.
import { signal } from '@preact/signals';
import { LOG_LENGTH } from '../messages';
import type { InspectorCommand, LogRow, NodeDetails, TreeRow } from '../messages';

export const log = signal<LogRow[]>([]);
export const tree = signal<TreeRow[]>([]);
export const selected = signal<NodeDetails | null>(null);
/** The name of the tab on show. */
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

export function appendToLog(rows: LogRow[]): void {
  const byId = new Map([...log.value, ...rows].map((row) => [row.id, row]));
  log.value = [...byId.values()].sort((a, b) => a.id - b.id).slice(-LOG_LENGTH);
}
