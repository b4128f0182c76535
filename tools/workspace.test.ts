import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PACKAGES } from './lib/packages.js';
import { markdownPages } from './lib/pages.js';
import { publishPackages } from './lib/release.js';
import { readJson, root } from './lib/shell.js';

const manifests = PACKAGES.map((name) => readJson(`packages/${name}/package.json`));
const top = readJson('package.json');

const runScript = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });

test('all packages have one version', () => {
  expect(new Set(manifests.map(({ version }) => version))).toEqual(new Set([top.version]));
});

test("the root package, which a git URL installs, has the packages' libraries and cc's entries", () => {
  const libraries = manifests
    .flatMap((it) => Object.entries({ ...it.dependencies, ...it.peerDependencies }))
    .filter(([name]) => !name.startsWith('@copra/'));
  for (const [name, range] of libraries)
    expect([name, top.dependencies[name]]).toEqual([name, range]);
  expect(Object.keys(top.exports)).toEqual(
    Object.keys(readJson('packages/cc/package.json').exports),
  );
});

test('a release whose tag is not the version publishes nothing', () => {
  const { status, stderr } = runScript('tools/publish.js', 'v0.0.0', '--dry-run');
  expect([status, stderr]).toEqual([1, expect.stringContaining('Nothing was published')]);
});

test('a release that stopped halfway publishes only the rest when it runs again', () => {
  const published = [];
  let failing = 'render';
  const npm = ([command, what]) => {
    const [, name] = /copra[/-](\w+)/.exec(what);
    if (command === 'view') return published.includes(name);
    return name !== failing && published.push(name) > 0;
  };
  expect(publishPackages('1.0.0', npm)).toBe(false);
  expect(published).toEqual(PACKAGES.slice(0, PACKAGES.indexOf('render')));
  failing = '';
  expect(publishPackages('1.0.0', npm)).toBe(true);
  expect(published).toEqual(PACKAGES);
});

test('a snippet that does not compile is reported at its line, whatever the line endings', () => {
  const folder = mkdtempSync(join(tmpdir(), 'copra-snippets-'));
  const page = join(folder, 'page.md');
  const lines = [
    '```ts',
    'const a = 1;',
    '```',
    '```sh',
    'not code',
    '```',
    '```ts',
    'a + 1;',
    '```',
  ];
  writeFileSync(page, `\uFEFF${lines.join('\r\n')}`);
  const { status, stderr } = runScript('tools/snippets.js', page);
  rmSync(folder, { recursive: true });
  expect([status, stderr]).toEqual([1, `${page}:8: Cannot find name 'a'.\n`]);
});

const read = (page) => readFileSync(join(root, page), 'utf8');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('each relative link in the docs leads to a file, and to a heading if it names one', () => {
  const broken = markdownPages().flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const file = path ? join(dirname(page), path) : page;
        return !existsSync(join(root, file)) || (anchor && !anchorsOf(file).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
