import { readFileSync } from 'node:fs';
import { jest } from '@jest/globals';

const EXAMPLE = { kind: 'example', id: '02-propagation', title: 'Propagation', source: 'original' };
const LINK = { kind: 'link', id: 'link', title: 'Shared script', source: 'from the sender' };
const KEY = `copra-playground:1:script:${EXAMPLE.id}`;

let items: Map<string, string>;
let quota: number;

beforeEach(() => {
  [items, quota] = [new Map(), Infinity];
  globalThis.history = { pushState() {} };
  globalThis.localStorage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      const size = [...new Map(items).set(key, value).values()].join('').length;
      if (size > quota) throw new Error('The quota is exceeded.');
      items.set(key, value);
    },
  };
});

/** A tab has its own modules, and shares the storage. */
async function openTab(original = EXAMPLE) {
  jest.resetModules();
  const script = await import('../src/app/open-script');
  const state = await import('../src/app/state');
  const { library } = await import('../src/app/library');
  const { store } = await import('../src/app/storage');
  script.load(original);
  return {
    ...script,
    state,
    library,
    store,
    type(text) {
      state.source.value = text;
      script.save();
    },
  };
}

/** What a new tab finds: each draft by its script's name or example. */
async function stored() {
  const { library } = await openTab();
  return Object.fromEntries(
    [...library.scripts.value].map(([id, it]) => [it.name ?? id, it.draft]),
  );
}

test('all that the first release stored opens whole', async () => {
  const released = JSON.parse(
    readFileSync(new URL('fixtures/version-1-storage.json', import.meta.url), 'utf8'),
  );
  items = new Map(Object.entries(released));
  const tab = await openTab();
  expect(tab.state.source.value).toBe(JSON.parse(released[KEY]).draft);
  expect(tab.state.workingSource.value).toContain("new Node('Worked')); // 椰子 🥥");

  const [id, edited] = [...tab.library.scripts.value].find(([id]) => id !== EXAMPLE.id);
  expect(edited).toEqual({
    ...JSON.parse(released[`copra-playground:1:script:${id}`]),
    name: 'Edited shared script',
    waits: true,
  });
  tab.load(tab.ownScript(id, edited));
  tab.rename('Mine');
  expect(await stored()).toEqual({
    [EXAMPLE.id]: expect.stringContaining('Draft'),
    Mine: edited.draft,
  });
});

describe('two tabs', () => {
  test('a tab takes over what the other has stored, and goes on from there', async () => {
    const [first, second] = [await openTab(), await openTab()];
    second.type('second');
    expect(first.followOtherTab(KEY)).toBe(true);
    first.type(`${first.state.source.value} and first`);
    expect(await stored()).toEqual({ [EXAMPLE.id]: 'second and first' });
  });

  test('a tab that missed the change keeps its version beside the other', async () => {
    const [first, second] = [await openTab(), await openTab()];
    second.type('second');
    first.type('first');
    first.type('first, again');
    expect(await stored()).toEqual({
      [EXAMPLE.id]: 'second',
      'Propagation (second version)': 'first, again',
    });
  });

  test('a run that ends in one tab does not store an old draft over a new one', async () => {
    const [first, second] = [await openTab(), await openTab()];
    first.type('old');
    second.followOtherTab(KEY);
    second.type('new');
    first.saveOutcome();
    expect(await stored()).toEqual({ [EXAMPLE.id]: 'new' });
  });

  test('edits that found no room survive a change from the other tab', async () => {
    const [first, second] = [await openTab(), await openTab()];
    quota = 0;
    first.type('first');
    quota = Infinity;
    second.type('second');
    first.followOtherTab(KEY);
    expect(first.state.source.value).toBe('first');
    expect(Object.values(await stored()).sort()).toEqual(['first', 'second']);
  });
});

test('Reset keeps one copy of the edits, and is refused if the copy finds no room', async () => {
  const tab = await openTab();
  tab.type('mine');
  quota = items.get(KEY).length;
  expect(tab.backUp('Reset')).toBe(false);
  tab.type('mine, and more than fits');
  expect(tab.backUp('Reset')).toBe(false);
  tab.type('mine');
  quota = Infinity;
  expect([tab.backUp('Reset'), tab.backUp('Reset')]).toEqual([true, true]);
  tab.type(EXAMPLE.source);
  expect(await stored()).toEqual({ 'Propagation (before Reset)': 'mine' });
});

test('with full storage, edits count as unsaved until a deletion makes room', async () => {
  const tab = await openTab();
  const large = tab.library.add('Large', { draft: 'x'.repeat(100), working: '' });
  quota = 150;
  tab.type('mine');
  tab.load(EXAMPLE);
  expect([tab.store.hasUnsaved.value, tab.state.source.value]).toEqual([true, 'mine']);
  tab.library.remove(large);
  expect(tab.store.hasUnsaved.value).toBe(false);
  expect(await stored()).toEqual({ [EXAMPLE.id]: 'mine' });
});

test("an edited link becomes a script of one's own, which still waits for a click", async () => {
  const tab = await openTab(LINK);
  tab.state.status.value = 'waiting';
  tab.type('edited');
  expect(tab.library.read(tab.state.original.value.id)).toMatchObject({
    draft: 'edited',
    waits: true,
  });
  tab.load(LINK);
  expect(tab.state.source.value).toBe(LINK.source);
  tab.type('edited again');
  expect(await stored()).toEqual({
    'My copy of a shared script': 'edited',
    'My copy of a shared script 2': 'edited again',
  });
});
