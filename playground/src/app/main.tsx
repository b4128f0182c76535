import { render } from 'preact';
import { App } from './components/app';
import { fetchText, messageOf, urlOf } from './site';
import type { Example } from './site';
import { editedIds, examples } from './state';
import { loadEdits } from './storage';
import { open } from './workspace';

async function main(): Promise<void> {
  const list: Example[] = JSON.parse(await fetchText(urlOf('examples')));
  examples.value = list;
  editedIds.value = new Set(list.map(({ id }) => id).filter((id) => loadEdits(id)));
  void open(location.hash);
  addEventListener('hashchange', () => void open(location.hash));

  const root = document.getElementById('root')!;
  root.replaceChildren();
  render(<App />, root);
}

main().catch((error) => {
  document.getElementById('splash-text')!.textContent = messageOf(error);
});
