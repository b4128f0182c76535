// What the page shows. `workspace.ts` and `runner.ts` change it, and the components read it.
import { computed, signal } from '@preact/signals';
import { log, panel, selected, tree } from '../../../packages/cli/src/client/inspector/views/state';
import type { Problem } from '../compiler/compile';
import type { Report, RunMode, Settings, Take } from '../protocol';
import type { Example } from './site';

export { log, panel, selected, tree };

/** An example, or the script of a link, as it was before any edit. */
export type Original = Omit<Example, 'script'> & Partial<Pick<Example, 'script'>>;

export type Status =
  | 'starting'
  | 'running'
  | 'failed'
  /** The code came from a link, and has not been allowed to run. */
  | 'waiting';

export const examples = signal<Example[]>([]);
export const editedIds = signal<ReadonlySet<string>>(new Set());
export const original = signal<Original | null>(null);
/** The text in the editor, and its last version that ran. */
export const source = signal('');
export const workingSource = signal('');
export const problems = signal<Problem[]>([]);
/** Why the address could not be opened. */
export const linkError = signal<string | null>(null);

export const status = signal<Status>('starting');
export const hasScene = signal(false);
export const mode = signal<RunMode['kind']>('play');
export const settings = signal<Omit<Settings, 'inspecting' | 'held'>>({
  paused: false,
  speed: 1,
  hitAreas: false,
  colliders: false,
  secondFinger: false,
  tilt: null,
});
export const stats = signal<Extract<Report, { type: 'stats' }> | null>(null);
/** The last recording, the code that it belongs to, and how its last replay differed. */
export const recorded = signal<{ take: Take; source: string; difference?: string | null } | null>(
  null,
);
/** The members of `cc` and of its exports, by path: `''`, `Node`, `Node.EventType`. */
export const api = signal<Record<string, string[]>>({});

export const toast = signal<{ message: string } | null>(null);

export const frameSettings = computed<Settings>(() => ({
  ...settings.value,
  inspecting: panel.value === 'inspector',
  held: status.value === 'starting',
}));

export function changeSettings(changes: Partial<typeof settings.value>): void {
  settings.value = { ...settings.value, ...changes };
}

export function notify(message: string): void {
  toast.value = { message };
}
