import { readFileSync } from 'node:fs';
import { encodeLink } from '../src/app/share-link';
import { usePlayground } from './playground';

const openPlayground = usePlayground();

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

/** A script that fills the scene with one colour. `body` starts on line 5. */
const script = (color, body = '') => `import { Camera, Color, Component, Node, Nod } from 'cc';
export const options = { physics: false };
export default function (scene) {
  scene.addChild(Object.assign(new Node('Camera').addComponent(Camera), { clearColor: Color.${color} }).node);
  ${body}
}`;
const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

async function background(playground) {
  await playground.tab.frames(2);
  const { x, y, width, height } = await playground.sceneBox();
  return (await playground.tab.screenshot()).pixel(x + width / 2, y + height / 2);
}

async function enter(playground, source) {
  await playground.replaceCode(source);
  await playground.page.waitForSelector('[data-status=running], [data-status=failed]');
}

describe('editing', () => {
  test('the next run is made ready; an edit is kept, and nothing outlives a run', async () => {
    const requests = [];
    const playground = await openPlayground({
      saveData: false,
      beforeLoad: (page) => page.on('request', (request) => requests.push(request.url())),
    });
    const { page, tab } = playground;
    await playground.pause();
    await playground.prepared();
    await (page.workers()[0] ?? page.waitForEvent('worker'));

    await enter(playground, script('RED', "setInterval(() => console.warn('old timer'), 10);"));
    expect(await background(playground)).toEqual(RED);
    expect(tab.warnings).toContain('old timer');
    await enter(playground, script('BLUE'));
    expect(await background(playground)).toEqual(BLUE);
    tab.warnings.length = 0;
    await tab.frames(5);
    expect(tab.warnings).not.toContain('old timer');
    await playground.prepared();
    expect(await page.locator('iframe').count()).toBe(2);

    // A broken draft is kept too, while the last code that worked is what runs.
    await playground.press('Resume');
    await playground.worked();
    await enter(playground, script('RED', 'const broken = ;'));
    await page.reload();
    await page.waitForSelector('iframe:not([inert])');
    expect(await background(playground)).toEqual(BLUE);
    expect(await playground.problems()).toEqual(['Line 5 Expression expected.']);
    await playground.press('Restore the last working code');
    await playground.running();
    expect(await page.locator('.cm-content').innerText()).toContain('Color.BLUE');

    await playground.press('Reset');
    expect(await playground.code()).toContain('A first scene');
    await page.getByRole('button', { name: 'Scripts' }).click();
    await page.getByRole('link', { name: 'A first scene (before Restore)' }).waitFor();
    await page.getByRole('link', { name: 'A first scene (before Reset)' }).click();
    await page.locator('.cm-content', { hasText: 'Color.BLUE' }).waitFor();
    expect(
      requests.filter((url) => !/^(blob:|http:\/\/127[^/]+\/copra\/playground\/)/.test(url)),
    ).toEqual([]);
    expect(tab.errors).toEqual([]);
  });

  test('a script finds a clean engine in a frame that was warmed up, and its own options', async () => {
    const report = `globalThis.found = [cc.director.getTotalFrames(), scene.children.length];`;
    const playground = await openPlayground({ source: script('RED', report), saveData: false });
    const cold = await playground.scene.evaluate('found');
    await playground.prepared();

    const options = 'physics: false, render: { antialias: false }';
    await enter(playground, script('BLUE', report).replace('physics: false', options));
    await playground.running();
    expect(await playground.scene.evaluate('found')).toEqual(cold);
    const attributes = "cc.game.canvas.getContext('webgl2').getContextAttributes()";
    expect(await playground.scene.evaluate(attributes)).toMatchObject({ antialias: false });
    expect(await background(playground)).toEqual(BLUE);
    expect(playground.tab.errors).toEqual([]);
  });

  test('each kind of error shows at its line, while the last good scene goes on', async () => {
    const playground = await openPlayground({
      source: script('BLUE', 'globalThis.count = () => { for (let i = 0; i < 1000; i++); };'),
    });
    // A stall in drawing is not taken for an endless loop.
    await playground.scene.evaluate(() => {
      const now = performance.now.bind(performance);
      cc.director.on(cc.Director.EVENT_BEFORE_UPDATE, count);
      cc.director.once(cc.Director.EVENT_AFTER_DRAW, () => (performance.now = () => now() + 7000));
      cc.game.step();
      cc.game.step();
    });
    expect(playground.tab.errors).toEqual([]);

    const failing =
      'class Late extends Component { update() {\nthrow new Error("<b>late</b>"); } }';
    for (const [body, problem] of [
      ['\nnew Nod();', /^Line 6 ReferenceError: 'cc' has no export named 'Nod'/],
      ['let a;\n\nlet a;', /^Line 7 SyntaxError: Identifier 'a' has already been declared$/],
      ['new Node().setPosition(NaN, 0, 0);', /^Line 5 RangeError: .*NaN/],
      ['\nfor (let i = 0; i < 10; );', /^Line 6 RangeError: This loop ran for 3 seconds/],
      [
        `${failing}\nscene.children[0].addComponent(Late);`,
        /^Line 6 Error: <b>late<\/b>\nin main\/Camera: Late.update$/,
      ],
    ]) {
      await enter(playground, script('RED', body));
      expect(await playground.problems()).toEqual([expect.stringMatching(problem)]);
      expect(await playground.page.locator('.cm-lint-marker-error:visible').count()).toBe(1);
    }
    expect(await background(playground)).toEqual(BLUE);
    await enter(playground, 'throw { code: 7 };');
    expect(await playground.problems()).toEqual(['The script threw {"code":7}.']);
    await enter(
      playground,
      "import * as cc from 'cc'; export default class extends cc.Component {}",
    );
    expect(await playground.problems()).toEqual([expect.stringContaining('add it to a node')]);
    const frames = await playground.scene.evaluate(() => cc.director.getTotalFrames());
    await playground.scene.waitForFunction((past) => cc.director.getTotalFrames() > past, frames);

    const fifth =
      'class Fifth extends Component { n = 0; update() {\nif (++this.n === 5) scene.nothing(); } }';
    await enter(playground, script('RED', `${fifth}\nscene.children[0].addComponent(Fifth);`));
    await playground.page
      .getByText('Error on line 6. This is the last version that worked.')
      .waitFor();
    for (let i = 0; i < 40 && (await background(playground))[0] > 0; i++);
    expect(await background(playground)).toEqual(BLUE);
    await playground.press('Restore the last working code');
    expect(await playground.code()).toContain('Color.BLUE');
  });
});

test('a new script has a name and types, and follows another tab', async () => {
  const playground = await openPlayground({
    hash: '#none',
    viewport: { width: 1280, height: 600 },
  });
  const { page } = playground;
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await playground.press('New');
  await page.getByLabel('Name of the script').fill('My <b>game');
  await page.getByRole('link', { name: 'My <b>game' }).waitFor();
  expect(requests.filter((url) => url.includes('/types/'))).toEqual([]);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByText('setContentSize').first().waitFor();
  await playground.replaceCode(
    "import { v3 } from 'cc';\nexport default () => v3().normalize();\nconst n: number = 'a';\n",
  );
  await other.locator('.cm-content', { hasText: 'normalize' }).waitFor();
  await other.close();
  await page
    .locator('.type-problems', { hasText: "Line 3 Type 'string' is not assignable" })
    .waitFor();
  await page.getByText('normalize').hover();
  await page.locator('.docs', { hasText: 'Vec3.normalize()' }).waitFor();
  await page.keyboard.type('new Labe');
  await page.locator('.cm-completionInfo', { hasText: 'Shows text' }).waitFor();
  await page.locator('.cm-completionLabel').first().click();
  expect(await playground.code()).toMatch(/import \{ Label, v3 \}[^]*new Label/);

  await playground.press('Delete this script');
  await playground.press('Delete');
  await page.waitForURL(/#01-/);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test('the link to the sample project opens a game that runs', async () => {
  const { page, tab } = await openPlayground({
    hash: '#none',
    viewport: { width: 1280, height: 600 },
  });
  await page.goto(
    await page.getByRole('link', { name: 'Sample project' }).evaluate((link) => link.href),
  );
  await page.waitForFunction(() => globalThis.cc?.director.getScene());
  expect(tab.errors).toEqual([]);
});

test('the keyboard reaches the scene from the top of the page, and leaves it again', async () => {
  const playground = await openPlayground({ example: '02-propagation' });
  const { page, scene } = playground;
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await scene.locator('canvas:focus').waitFor();
  await page.keyboard.press('Tab');
  await page.locator('[aria-label=Pause]:focus').press('Enter');
  await page.getByText('Paused').waitFor();
  await playground.press('Restart');
  await playground.running();
  await playground.scene.locator('canvas:focus').waitFor();
  // This browser saves data, so the example ran with no compiler and no second frame.
  expect([page.workers().length, page.frames().length]).toEqual([0, 2]);
});

describe('links', () => {
  test('a shared script waits for a click, and then runs', async () => {
    const source = script('BLUE', "console.warn('ran'); // 🥥");
    const author = await openPlayground({ source: script('RED') });
    await enter(author, source);
    await author.press('Share');
    const link = await author.page.getByRole('textbox', { name: 'Link' }).inputValue();
    await author.tab.close();

    const reader = await openPlayground({ hash: new URL(link).hash });
    await reader.page.locator('.cm-content', { hasText: '🥥' }).press('Enter');
    await reader.page.waitForTimeout(1000);
    expect(await reader.page.getAttribute('.stage', 'data-status')).toBe('waiting');
    expect(reader.tab.warnings).not.toContain('ran');
    await reader.press('Run this script');
    await reader.running();
    expect(reader.tab.warnings).toContain('ran');
    expect(await background(reader)).toEqual(BLUE);
  });

  test('a bad link says what is wrong with it, and a version 1 link runs', async () => {
    const playground = await openPlayground({
      hash: (await encodeLink(script('RED'))).slice(0, -9),
    });
    const { page } = playground;
    const go = (hash) => page.evaluate((to) => (location.hash = to), hash);
    const alert = (hasText) => page.getByRole('alert').filter({ hasText }).waitFor();
    await alert('damaged');
    await go(`#code=1.${'A'.repeat(70_000)}`);
    await alert('too long');
    await go('#code=9.A');
    await alert('newer playground');
    await go('#no-such-example');
    await alert('no example called “no-such-example”');

    await go(fixture('version-1.link').trim());
    await playground.press('Run this script');
    await playground.running();
    expect(await playground.scene.evaluate(() => cc.find('From version 1') !== null)).toBe(true);
    expect(playground.tab.errors).toEqual([]);
  });

  test("a script cannot reach the page, its storage or the site's server", async () => {
    const body = `globalThis.refusals = Promise.all([
      () => parent.document.title,
      () => localStorage.length,
      () => document.cookie,
      () => indexedDB.open('a'),
      () => (top.location.href = new URL('logo.svg', document.baseURI).href),
      () => fetch(new URL('logo.svg', document.baseURI), { mode: 'no-cors' }),
    ].map((act) => Promise.resolve().then(act).then(() => 'allowed', (error) => error.name)));`;
    const { scene, page } = await openPlayground({ source: script('RED', body) });
    expect(await scene.evaluate('refusals')).toEqual([
      ...Array(5).fill('SecurityError'),
      'TypeError',
    ]);
    expect(await page.getAttribute('iframe', 'sandbox')).toBe('allow-scripts');

    const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-src'));
    await scene.evaluate(() => void setTimeout(() => location.assign('logo.svg')));
    await refusal;
  });
});

describe('the tools', () => {
  const valueOf = (playground, path, key) =>
    playground.scene.evaluate(([path, key]) => cc.find(path)[key], [path, key]);

  async function picture(playground) {
    await playground.page.addStyleTag({ content: '.badges { display: none }' });
    await playground.settle();
    // Cropped here, since after a clipped screenshot Chromium sends the next press past the frame.
    const box = await playground.sceneBox();
    const channels = [];
    (await playground.tab.screenshot()).count((color, x, y) => {
      // The edge is left out, because it shows whether the scene has the keyboard.
      const [left, top] = [x - box.x, y - box.y];
      const inside = Math.min(left, top, box.width - left, box.height - top) > 4;
      if (inside) channels.push(...color);
    });
    return Buffer.from(channels);
  }

  async function drag({ page }, from, dx) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x + dx, from.y, { steps: 3 });
    await page.mouse.up();
  }

  test('the log shows who received each event, folds streams, filters and stays bounded', async () => {
    const playground = await openPlayground({ source: fixture('drop.ts') });
    const { page } = playground;
    await playground.pause();
    await drag(playground, await playground.pointOf('Outer/Inner'), 12);
    await playground.click('Marker');
    await page.keyboard.press('a');
    const throughBoth = ['Outer capture', 'Inner target', 'Outer bubble'];
    expect(await playground.log()).toMatchObject([
      { type: 'touchstart', path: 'Outer/Inner', heardBy: throughBoth, stopped: false },
      { type: 'touchmove', heardBy: throughBoth, count: 3 },
      { type: 'touchend', heardBy: ['Outer capture', 'Inner target'], stopped: true },
      { type: 'touchstart', target: '', heardBy: [] },
      { type: 'keydown', heardBy: ['input global'], detail: 'KEY_A' },
      { type: 'keyup', heardBy: [] },
    ]);

    const plain = await picture(playground);
    await page.locator('.log tr', { hasText: 'touchend' }).hover();
    expect((await picture(playground)).equals(plain)).toBe(false);
    await page.getByRole('heading', { level: 1 }).hover();
    expect((await picture(playground)).equals(plain)).toBe(true);

    await playground.click('Box');
    await playground.step(45);
    await page.getByRole('searchbox').fill('gate -exit');
    expect(await playground.log()).toMatchObject([
      { type: 'onTriggerEnter', target: 'Gate', detail: 'with Box', count: 1 },
      { type: 'onTriggerStay', target: 'Gate' },
    ]);
    expect((await playground.log())[1].count).toBeGreaterThan(20);

    await page.getByRole('searchbox').fill('');
    await playground.scene.evaluate(() => {
      cc.find('Marker').on('count', () => {});
      for (let i = 1; i <= 5000; i++) cc.find('Marker').emit('count', i);
    });
    const rows = await playground.log();
    expect([rows.length, rows.at(-1).detail]).toEqual([200, '5000']);
    expect(playground.tab.errors).toEqual([]);
  });

  test('the inspector edits a paused scene by keyboard, and the overlays draw on it', async () => {
    const playground = await openPlayground({ source: fixture('drop.ts') });
    const { page } = playground;
    await playground.pause();
    const time = await valueOf(playground, 'Clock', 'x');
    await page.getByRole('tab', { name: 'Events' }).press('ArrowRight');
    await page.getByRole('treeitem', { name: 'Outer' }).click();
    await page.getByRole('group', { name: 'Properties of Outer' }).waitFor();
    await page.keyboard.press('ArrowDown');
    await page.getByRole('group', { name: 'Properties of Inner' }).waitFor();
    await page.getByLabel('World position x').fill('200');
    await page.getByLabel('touchEnabled').press('Space');
    await playground.settle();
    expect(await page.getByLabel('Local position x').inputValue()).toBe('50');
    expect(await valueOf(playground, 'Outer/Inner', 'touchEnabled')).toBe(false);

    await page.getByRole('treeitem', { name: 'Box' }).click();
    await page.getByRole('group', { name: 'Properties of Box' }).waitFor();
    await page.getByLabel('Local position y').fill('2');
    expect(await playground.colorOf('Box', { x: -0.5, y: 0.5 })).toEqual(RED);

    await page.getByRole('tab', { name: 'Events' }).click();
    const plain = await picture(playground);
    for (const overlay of ['Hit areas', 'Colliders']) {
      await playground.press(overlay);
      expect([overlay, (await picture(playground)).equals(plain)]).toEqual([overlay, false]);
      await playground.press(overlay);
    }
    expect((await picture(playground)).equals(plain)).toBe(true);

    expect(await valueOf(playground, 'Clock', 'x')).toBe(time);
    await playground.step(3);
    expect(await valueOf(playground, 'Clock', 'x')).toBeCloseTo(time + 3 / 60, 5);
    expect(await page.locator('.stats').textContent()).toMatch(/frame \d+.* ms1 draw call$/);

    await page.getByLabel('Speed').selectOption('0.1');
    await playground.press('Resume');
    const pace = await playground.scene.evaluate(async () => {
      const [real, played] = [performance.now(), cc.director.getTotalTime()];
      await new Promise((resolve) => setTimeout(resolve, 800));
      return (cc.director.getTotalTime() - played) / (performance.now() - real);
    });
    expect(pace).toBeGreaterThan(0);
    expect(pace).toBeLessThan(0.2);
    expect(playground.tab.errors).toEqual([]);
  });

  test('two fingers, tilt and keys are recorded, and replay alike in a window of another size', async () => {
    const playground = await openPlayground({ source: fixture('drop.ts') });
    const { page } = playground;
    await playground.record(async () => {
      await playground.pause();
      await playground.press('Tilt');
      await page.getByRole('application').press('ArrowRight');
      await playground.press('Two fingers');
      await playground.click('Outer/Inner');
      await playground.click('Box');
      await page.keyboard.press('a');
      await playground.step(20);
      await playground.click('Outer/Inner');
    });
    const ofTouches = (rows) => rows.filter(({ type }) => type.startsWith('touch'));
    const touches = ofTouches(await playground.log());
    expect(touches).toMatchObject([
      { type: 'touchstart', target: 'Inner', detail: expect.stringContaining('finger 1') },
      { type: 'touchstart', target: 'Box', detail: expect.not.stringContaining('finger') },
      { type: 'touchend', target: 'Inner' },
    ]);
    expect(await valueOf(playground, 'Marker', 'position')).toMatchObject({ x: 0.1, y: 0, z: 1 });
    expect(await valueOf(playground, 'Box', 'y')).toBeLessThan(-0.5);

    await page.setViewportSize({ width: 900, height: 560 });
    await page.reload();
    await playground.running();
    expect(await playground.replay()).toBe('The replay matched.');
    expect(ofTouches(await playground.log())).toEqual(touches);

    await enter(playground, fixture('drop.ts').replace('-3 - Math', '-1 - Math'));
    await page.getByText('Click the scene to use the keyboard').waitFor();
    expect(await page.getByText('The replay matched.').count()).toBe(0);
    expect(await playground.replay()).toMatch(/^The replay differed\. .*Box/);

    // A recording that something interrupts is kept too, beside the first.
    await playground.press('Record');
    await page.locator('.badge-record').waitFor();
    await playground.press('Restart');
    await page.getByRole('option', { name: '2 of 2' }).waitFor({ state: 'attached' });
    expect(playground.tab.errors).toEqual([]);
  });
});

test('on a phone with storage blocked, the page fits, follows the dark scheme, and edits in a tab', async () => {
  const playground = await openPlayground({
    source: script('RED'),
    saveData: false,
    beforeLoad: (page) =>
      page.addInitScript(() =>
        Object.defineProperty(window, 'localStorage', {
          get() {
            throw new DOMException('Blocked.', 'SecurityError');
          },
        }),
      ),
    viewport: { width: 360, height: 700 },
    colorScheme: 'dark',
    hasTouch: true,
    isMobile: true,
  });
  const { page, tab } = playground;
  const brightness = async () => Math.max(...(await tab.screenshot()).pixel(2, 2));
  expect(await brightness()).toBeLessThan(40);
  await playground.press('Switch to light');
  expect(await brightness()).toBeGreaterThan(220);

  // Nothing is loaded for editing until the editor is shown.
  expect(await page.locator('iframe').count()).toBe(1);
  await page.getByRole('tab', { name: 'Code' }).tap();
  await playground.replaceCode(`\uFEFF${script('BLUE').replaceAll('\n', '\r\n')}`);
  await page.getByText('storage is blocked or full').waitFor();
  await playground.running();
  await page.evaluate(() => scrollTo(0, 0));
  expect(await background(playground)).toEqual(BLUE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const editor = await page.locator('.cm-editor').boundingBox();
  expect([editor.height > 150, editor.y + editor.height <= 700]).toEqual([true, true]);

  await playground.press('Scripts');
  await page.getByRole('link', { name: 'A first scene' }).tap();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.waitForURL(/#01-/);
  expect(tab.errors).toEqual([]);
});
