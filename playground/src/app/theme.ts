import { computed, effect, signal } from '@preact/signals';
import { boolean } from 'valibot';
import { prefersDark } from './media';
import { load, save } from './storage';

/** Null follows the system. */
const choseDark = signal(load('dark', boolean()));

export const isDark = computed(() => choseDark.value ?? prefersDark.value);

effect(() => void (document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light'));

/** Switching back to the system's scheme follows the system again. */
export function toggleTheme(): void {
  const dark = !isDark.value;
  choseDark.value = dark === prefersDark.value ? null : dark;
  save('dark', choseDark.value);
}
