import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, startDev } from '@copra/cli';
import { useBrowser } from '../../../tools/browser';
import {
  asset,
  color,
  component,
  file,
  node,
  png,
  scene,
  writeFiles,
  writeProject,
} from '../../../tools/fixtures';
import { useFolders, usePrinted } from './support';

usePrinted();
const open = useBrowser();
const newFolder = useFolders();
const viewport = { width: 480, height: 320 };

const script = (body) => `import { _decorator, Component } from 'cc';
import { BUILD } from 'cc/env';
@_decorator.ccclass export class Hero extends Component {
  start() {
    ${body}
  }
}`;

async function openGame(options) {
  const tab = await open({ viewport, ...options });
  await tab.page.locator('#copra-loading').waitFor({ state: 'detached' });
  return tab;
}

test('the dev page shows an error at its line, reloads on an edit, and opens the inspector', async () => {
  const project = writeProject({
    'assets/Hero.ts': script(`throw new Error('<i>no</i> ' + BUILD);`),
    'assets/main.scene': scene([node('Hero', {}, [component('assets/Hero.ts')])]),
  });
  const dev = await startDev(project, { port: 0 });
  try {
    const { page } = await openGame({ url: dev.url });
    const overlay = page.locator('#copra-errors');
    expect(await overlay.locator('h2').textContent()).toBe('Error: <i>no</i> false');
    expect(await overlay.locator('b').textContent()).toBe('assets/Hero.ts:5');
    expect(await overlay.locator('mark').textContent()).toContain('throw new Error');

    writeFiles(project, { 'assets/Hero.ts': script(`document.title = 'repaired';`) });
    await page.waitForFunction(`document.title === 'repaired'`);
    expect(await overlay.count()).toBe(0);

    await page.keyboard.press('F2');
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await page.getByRole('treeitem', { name: 'Hero' }).click();
    await page.getByLabel('Local position x').fill('7');
    expect(await page.evaluate(`cc.find('Hero').position.x`)).toBe(7);
  } finally {
    await dev.close();
  }
});

test('a 2D build, which has no three.js, draws the same after its WebGL context was lost', async () => {
  const out = newFolder();
  const project = writeProject({
    'assets/Hero.ts': script(`const { canvas } = cc.game;
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const after = (type) =>
        new Promise((done) => canvas.addEventListener(type, () => setTimeout(done, 50)));
      window.loseAndRestore = async () => {
        extension.loseContext();
        await after('webglcontextlost');
        extension.restoreContext();
        await after('webglcontextrestored');
        await new Promise((done) => cc.director.once(cc.Director.EVENT_END_FRAME, done));
      };`),
    'assets/dot.png': png(40, 40),
    'assets/main.scene': scene([
      node('Camera', {}, [
        component('cc.Camera', {
          _projection: 0,
          _orthoHeight: 160,
          _near: 0,
          _color: color(0, 0, 255),
          _visibility: -1,
        }),
      ]),
      node('Hero', { position: [0, 0, -5] }, [
        component('assets/Hero.ts'),
        component('cc.UITransform'),
        component('cc.RenderRoot2D'),
        component('cc.Sprite', { _spriteFrame: asset('assets/dot.png', 'spriteFrame') }),
      ]),
    ]),
  });
  await build(project, { out });
  const tab = await openGame({ folders: { '/game': out }, url: '/game/' });
  const look = async () => {
    const picture = await tab.screenshot();
    return [picture.pixel(5, 5), picture.pixel(240, 160)];
  };
  await tab.page.waitForFunction('window.loseAndRestore');
  const before = await look();
  await tab.page.evaluate('loseAndRestore()');
  expect(await tab.page.evaluate('window.__THREE__')).toBeUndefined();
  expect(before).toEqual([
    [0, 0, 255],
    [255, 255, 255],
  ]);
  expect([await look(), tab.errors]).toEqual([before, []]);
});

describe('a build', () => {
  const project = writeProject({
    'assets/plugin.js': file(`const TAGS = '</script><!--<script>';`, {
      userData: { isPlugin: true },
    }),
    'assets/Hero.ts': script(`cc.resources.load('dot/spriteFrame', (error, frame) => {
      window.result = [this.constructor.name, BUILD, TAGS, frame.rect.width];
      window.hero = this.node;
    });`),
    'assets/resources/dot.png': png(6, 6),
    'assets/first.png': png(4, 4),
    'assets/main.scene': scene([
      node('Hero', {}, [
        component('assets/Hero.ts'),
        component('cc.RigidBody'),
        component('cc.BoxCollider'),
      ]),
      node('Picture', {}, [
        component('cc.Sprite', { _spriteFrame: asset('assets/first.png', 'spriteFrame') }),
      ]),
    ]),
  });

  async function expectToPlay({ page, errors }) {
    await page.waitForFunction(`window.hero?.position.y < 0`);
    expect(await page.evaluate('result')).toEqual(['Hero', true, '</script><!--<script>', 6]);
    const canvas = page.locator('#GameDiv > #Cocos3dGameContainer > #GameCanvas');
    expect(await canvas.boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
    expect(errors).toEqual([]);
  }

  test('plays under any path, and requests each file once', async () => {
    const out = newFolder();
    await build(project, { out });
    const requests = [];
    const beforeLoad = (page) => page.on('request', (request) => requests.push(request.url()));
    await expectToPlay(await openGame({ folders: { '/a/b': out }, url: '/a/b/', beforeLoad }));
    const files = requests.filter((url) => url.startsWith('http'));
    expect([files.length, new Set(files).size]).toEqual([7, 7]);
  });

  test("as one file plays from file:// under connect-src 'none'", async () => {
    const out = newFolder();
    await build(project, { out, singleFile: true });
    const policy = `<meta http-equiv="Content-Security-Policy" content="connect-src 'none'">`;
    const page = join(out, 'index.html');
    writeFileSync(page, readFileSync(page, 'utf8').replace('<head>', `<head>${policy}`));
    await expectToPlay(await openGame({ url: pathToFileURL(page).href }));
  });
});
