import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './components/app';
import { fetchText, messageOf, urlOf } from './site';
import type { Example } from './site';
import { refused, writing } from './recordings';
import { examples, mode, original } from './state';
import { store } from './storage';
import { onStorageChange, open } from './workspace';

effect(() => {
  document.title = `${original.value ? `${original.value.title} · ` : ''}Copra Playground`;
});

// The browser asks before it closes a page with work that is not stored.
effect(() => {
  const hasUnsavedRecording =
    mode.value === 'record' || writing.value.length + refused.value.length > 0;
  onbeforeunload =
    store.hasUnsaved.value || hasUnsavedRecording ? (event) => event.preventDefault() : null;
});

async function main(): Promise<void> {
  const list: Example[] = JSON.parse(await fetchText(urlOf('examples')));
  examples.value = list;
  void open(location.hash);
  addEventListener('hashchange', () => void open(location.hash));
  addEventListener('storage', onStorageChange);

  const root = document.getElementById('root')!;
  root.replaceChildren();
  render(<App />, root);
}

main().catch((error) => {
  document.getElementById('splash-text')!.textContent = messageOf(error);
});
