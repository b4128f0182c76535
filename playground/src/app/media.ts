import { signal } from '@preact/signals';
import type { ReadonlySignal } from '@preact/signals';

function matches(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const result = signal(list.matches);
  list.addEventListener('change', () => (result.value = list.matches));
  return result;
}

/** One column, with the editor as a tab. */
export const isCompact = matches('(max-width: 859px), (max-height: 520px)');
/** Room for the gallery beside the rest. */
export const isWide = matches('(min-width: 1260px) and (min-height: 521px)');
export const hasMouse = matches('(any-pointer: fine)');
/** The browser asks that nothing be loaded before it is needed. */
export const savesData: boolean = Object(navigator).connection?.saveData ?? false;
export const prefersDark = matches('(prefers-color-scheme: dark)');
