import { computed, effect, signal } from '@preact/signals';
import { boolean } from 'valibot';
import { prefersDark } from './media';
import { store } from './storage';

/** Null follows the system. */
const choseDark = signal(store.load('dark', boolean()));

export const isDark = computed(() => choseDark.value ?? prefersDark.value);

effect(() => void (document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light'));

/** Switching back to the system's scheme follows the system again. */
export function toggleTheme(): void {
  const dark = !isDark.value;
  choseDark.value = dark === prefersDark.value ? null : dark;
  store.save('dark', choseDark.value);
  // A colour scheme is not work that a person needs to be warned about.
  store.dropUnsaved('dark');
}
