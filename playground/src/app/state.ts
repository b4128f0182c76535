// What the page shows. `workspace.ts` and `runner.ts` change it, and the components read it.
import { computed, signal } from '@preact/signals';
import { log, panel, selected, tree } from '../../../packages/cli/src/client/inspector/views/state';
import type { Problem } from '../compiler/compile';
import type { TypeProblem } from '../compiler/language';
import type { Report, RunMode, Settings, Take } from '../protocol';
import type { Example } from './site';

export { log, panel, selected, tree };

/** The open script as it was before any edit. A person's own script has no such source. */
export type Original = Omit<Example, 'script'> &
  Partial<Pick<Example, 'script'>> & { kind: 'example' | 'link' | 'own' };

export type Status =
  | 'starting'
  | 'running'
  | 'failed'
  /** The code came from a link, and has not been allowed to run. */
  | 'waiting';

export const examples = signal<Example[]>([]);
export const original = signal<Original | null>(null);
/** Counts the scripts that were opened. A script that only gets a new id is not counted. */
export const openings = signal(0);
/** The text in the editor, and its last version that worked. */
export const source = signal('');
export const workingSource = signal('');
export const problems = signal<Problem[]>([]);
/** These do not keep the script from running. */
export const typeProblems = signal<TypeProblem[]>([]);
/** Why the address could not be opened. */
export const linkError = signal<string | null>(null);

export const status = signal<Status>('starting');
export const hasScene = signal(false);
export const sceneHasFocus = signal(false);
export const usesKeys = computed(() =>
  /\bKEY_(DOWN|UP|PRESSING)\b|\bKeyCode\b|['"](key(down|up)|char)['"]/.test(source.value),
);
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
/** How the last replay differed from its take. It holds only for the code that was replayed. */
export const verdict = signal<{ take: Take; source: string; difference: string | null } | null>(
  null,
);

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
