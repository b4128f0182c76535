// What a user gets: `npm run test:install` packs the workspace and installs it into empty folders.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { useBrowser } from '../browser';
import { file, writeFiles } from '../fixtures';
import { readJson, root } from '../lib/shell.js';
import { commitWorkingTree, Folder, Project, tarballs } from './project';

const open = useBrowser();
const tool = (name) => join(root, 'tools/node_modules/.bin', name);

const { devDependencies } = readJson('tools/package.json');
const TEST_TOOLS = ['jest', 'ts-jest', 'typescript', '@types/jest'].map(
  (name) => `${name}@${devDependencies[name]}`,
);

const from = (pattern, sources) => sources.filter((source) => pattern.test(source));
const RAPIER = /rapier3d|backends\/rapier\//;
const THREE = /node_modules\/three\//;

/** Opens a page that plays browser-game.js, and checks that it played to the end. */
async function expectToPlay(physics, scripts, served) {
  const html = `<body style="margin: 0"><canvas style="width: 200px; height: 200px"></canvas>${scripts}`;
  const fetched = [];
  const tab = await open({
    ...served,
    files: { ...served.files, '/index.html': html },
    url: `/?physics=${physics}`,
    viewport: { width: 200, height: 200 },
    beforeLoad: (page) =>
      page.on('request', (request) => fetched.push(new URL(request.url()).pathname)),
  });
  await tab.page.evaluate('played');
  await tab.frames(2);
  const picture = await tab.screenshot();
  expect(tab.errors).toEqual([]);
  expect(picture.pixel(50, 150)).toEqual([255, 0, 0]);
  expect(picture.pixel(150, 50)).not.toEqual([255, 0, 0]);
  return fetched;
}

function expectCleanPackage(folder, tarball) {
  expect(folder.run(tool('publint'), 'run', '--strict', tarball)).toContain('All good');
  // Neither jest's configuration nor a plain script is imported by TypeScript.
  const untyped = ['jest-preset', 'cc.min.js', 'cc.builtin.min.js'];
  folder.run(tool('attw'), tarball, '--profile', 'esm-only', '--exclude-entrypoints', ...untyped);
  const files = folder.run('tar', '-tzf', tarball).split('\n');
  expect(files).toEqual(expect.arrayContaining(['package/LICENSE', 'package/README.md']));
}

const JEST = '../node_modules/jest/bin/jest.js';

/** What the README tells a new user to do. */
function testTheSample(projectOf) {
  const copra = (...args) => projectOf().run('node', 'node_modules/.bin/copra', ...args);

  /** Taps Play, and waits for the first catch. */
  async function expectToCatch(options) {
    const tab = await open({ ...options, viewport: { width: 320, height: 180 } });
    await tab.page.locator('#copra-loading').waitFor({ state: 'detached' });
    await tab.frames(2);
    expect((await tab.screenshot()).pixel(130, 110)).toEqual([255, 107, 94]);
    await tab.page.mouse.click(160, 110);
    await tab.page.waitForFunction(
      `cc.director.getScene().getComponentInChildren('Level')?.score > 0`,
    );
    expect([...tab.errors, ...tab.warnings.filter((it) => !/GL Driver/.test(it))]).toEqual([]);
    await tab.close();
  }

  test('copra new writes the sample, which passes check and its jest test', () => {
    copra('new', 'game');
    copra('check', 'game');
    const output = projectOf().runIn('game', 'node', JEST, '--no-colors');
    expect(output).toContain('1 passed, 1 total');
    expect(output).not.toMatch(/warn|did not exit/i);
  });

  test('copra dev plays the sample', async () => {
    const { path, env } = projectOf();
    const args = ['node_modules/.bin/copra', 'dev', 'game', '--port', '0'];
    const server = spawn('node', args, { cwd: path, env, stdio: ['ignore', 'pipe', 'inherit'] });
    try {
      let url;
      for await (const line of createInterface(server.stdout))
        if ((url = /http:\S+/.exec(line)?.[0])) break;
      await expectToCatch({ url });
    } finally {
      server.kill();
    }
  });

  test('copra build makes a site that plays the sample', async () => {
    expect(copra('build', 'game', '--out', 'site')).not.toMatch(/three|rapier|planck/i);
    await expectToCatch({
      folders: { '/games/1': join(projectOf().path, 'site') },
      url: '/games/1/',
    });
  });
}

describe('cc, installed from the git URL into a CommonJS project', () => {
  let project, repository;

  beforeAll(() => {
    project = new Project('commonjs');
    repository = new Folder();
    project.install(`cc@${commitWorkingTree(repository)}`, ...TEST_TOOLS);
  });

  afterAll(() => {
    project.remove();
    repository.remove();
  });

  testTheSample(() => project);

  test("has types that compile in a strict project, the libraries' included", () => {
    expect(project.run('node', 'node_modules/typescript/bin/tsc')).toBe('');
  });
});

describe('cc, installed from the tarballs with install scripts off', () => {
  const MAIN = '<script type="module" src="/main.js"></script>';
  let project;

  beforeAll(() => {
    project = new Project();
    project.install('--ignore-scripts', ...tarballs(), ...TEST_TOOLS);
  });

  afterAll(() => project.remove());

  testTheSample(() => project);

  test('copra smoke plays the sample in plain Node', () => {
    const args = ['node_modules/.bin/copra', 'smoke', 'game', '--seconds', '10', '--seed', '1'];
    expect(project.run('node', ...args)).toContain('level');
  });

  test("the preset compiles a project's scripts as the commands do", () => {
    const files = {
      'assets/Extras.ts': readFileSync(join(project.path, 'project-tests/Extras.ts')),
      'test/scripts.test.ts': readFileSync(join(project.path, 'project-tests/scripts.test.ts')),
      'assets/Broken.ts': 'let = =',
      'assets/plugin.js': file("var fromPlugin = 'plugin';", { userData: { isPlugin: true } }),
      'node_modules/only-esm/package.json': { type: 'module', main: 'index.js' },
      'node_modules/only-esm/index.js': "export const format = 'esm';",
    };
    project.run('node', 'node_modules/.bin/copra', 'new', 'extended');
    writeFiles(join(project.path, 'extended'), files);
    expect(project.runIn('extended', 'node', JEST, '--no-colors', 'scripts.test')).toContain(
      '5 passed, 5 total',
    );
  });

  test('runs a game headless in plain Node, which then exits by itself', () => {
    expect(project.run('node', 'falling-box.mjs')).toBe(
      'box tapped\nlevel heard box\nbox entered\nbox left\n',
    );
  });

  test('loads with require', () => {
    expect(project.run('node', '--no-warnings', 'required.cjs')).toBe('true\n');
  });

  test("runs the jest tests of a Cocos project's decorated component through the preset", () => {
    const flags = ['--no-colors', '--config', 'jest.config.cjs', '--rootDir', 'cocos'];
    const output = project.run('node', 'node_modules/jest/bin/jest.js', ...flags);
    expect(output).toContain('2 passed, 2 total');
    expect(output).not.toMatch(/warn|did not exit/i);
  });

  test("has types that compile in a strict project, the libraries' included", () => {
    expect(project.run('node', 'node_modules/typescript/bin/tsc')).toBe('');
  });

  test('has source maps that lead to the TypeScript', () => {
    const script = "import('cc').then(({ Node }) => new Node().addComponent(42))";
    expect(() => project.run('node', '--enable-source-maps', '-e', script)).toThrow(/\w\.ts:\d+/);
  });

  test('bundles into a game that fetches Rapier only when it asks for it', async () => {
    const { files } = await project.bundle('bundled.js', { splitting: true });
    const [largest] = Object.keys(files).sort((a, b) => files[b].length - files[a].length);
    expect(await expectToPlay('rapier', MAIN, { files })).toContain(largest);
    expect(await expectToPlay('builtin', MAIN, { files })).not.toContain(largest);
  });

  test('bundles with no Rapier at all under the copra-builtin condition', async () => {
    expect(from(RAPIER, (await project.bundle('bundled.js')).sources)).not.toEqual([]);
    const { files, sources } = await project.bundle('bundled.js', {
      conditions: ['copra-builtin'],
    });
    expect(from(RAPIER, sources)).toEqual([]);
    await expectToPlay('builtin', MAIN, { files });
    await expect(expectToPlay('rapier', MAIN, { files })).rejects.toThrow('built without Rapier');
  });

  test('bundles cc/testing for a browser, without the importer', async () => {
    const { sources } = await project.bundle('./node_modules/cc/dist/testing/index.js');
    expect(from(/test-game/, sources)).toHaveLength(1);
    expect(from(/@copra\/project/, sources)).toEqual([]);
  });

  test('leaves out of a bundle what a script does not use', async () => {
    const { sources } = await project.bundle('math-only.js');
    expect(from(/math\/vec3/, sources)).toHaveLength(1);
    expect([...from(THREE, sources), ...from(RAPIER, sources)]).toEqual([]);
  });

  test.each([
    ['cc.min.js', 'rapier'],
    ['cc.builtin.min.js', 'builtin'],
  ])('has %s, which gives a plain script the global cc', async (file, physics) => {
    const scripts = `<script src="/node_modules/cc/dist/${file}"></script>
      <script>played = import('/browser-game.js').then(({ play }) => play(cc))</script>`;
    await expectToPlay(physics, scripts, { folders: { '/': project.path } });
    const code = readFileSync(join(project.path, 'node_modules/cc/dist', file), 'utf8');
    expect(/\bimportProject\b|["']node:(fs|path|os|url|module)/.test(code)).toBe(false);
  });

  test('passes publint and attw', () => {
    const packed = project.run('npm', 'pack', '--silent', '--ignore-scripts', './node_modules/cc');
    expectCleanPackage(project, join(project.path, packed.trim()));
  });
});

describe('the scoped packages, installed without cc', () => {
  let project;

  beforeAll(() => {
    project = new Project();
    project.install(...tarballs(/^copra-(?!cc|cli|project)/));
  });

  afterAll(() => project.remove());

  test('run a game headless, and let the process exit once it ends', () => {
    expect(project.run('node', 'scoped.mjs')).toBe('landed on floor\n');
  });

  test('bundle into a core-only game that holds nothing but core', async () => {
    const { sources } = await project.bundle('core-only.js');
    expect(from(/@copra\/core\//, sources)).not.toEqual([]);
    expect(from(/node_modules\/(?!@copra\/core\/)/, sources)).toEqual([]);
  });

  test('pin each other to one exact version, since they share internals', () => {
    const manifest = join(project.path, 'node_modules/@copra/ui/package.json');
    const { version, dependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
    expect(new Set(Object.values(dependencies))).toEqual(new Set([version]));
  });

  test.each(tarballs(/^copra-/).map((path) => [basename(path), path]))(
    '%s passes publint and attw',
    (_, tarball) => expectCleanPackage(project, tarball),
  );
});
