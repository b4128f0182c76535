/**
 * Drives the built playground in Chromium, as a person would.
 *
 *     const openPlayground = usePlayground();
 *
 *     test('a tap is received by the box', async () => {
 *       const playground = await openPlayground({ example: '01-first-scene' });
 *       await playground.pause(); // Optional: from here on, time moves only by `step`.
 *       await playground.click('Box');
 *       await playground.step(30);
 *       expect(await playground.log()).toContainEqual(
 *         expect.objectContaining({ type: 'touchstart', target: 'Box' }),
 *       );
 *       expect(await playground.scene.evaluate(() => cc.find('Box').y)).toBeGreaterThan(1);
 *       expect(playground.tab.errors).toEqual([]);
 *     });
 *
 * Outside jest: `buildIfNeeded()`, then `openPlayground((await launch()).open, options)`.
 */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Frame, Page } from 'playwright-core';
import { useBrowser } from '../../tools/browser';
import type { Browser, Rgb, Tab, TabOptions } from '../../tools/browser';
import { root } from '../../tools/lib/shell.js';
import { encodeLink } from '../src/app/share-link';

declare const cc: any;

export interface PlaygroundOptions extends TabOptions {
  /** An example's file name without `.ts`. By default, the first example. */
  example?: string;
  /** Opens this `#` part instead, and does not wait for a scene. */
  hash?: string;
  /** Runs this script instead, by way of a link. */
  source?: string;
  /** True by default, since loading the compiler and the next frame ahead would slow each test. */
  saveData?: boolean;
}

export interface LoggedEvent {
  type: string;
  /** The target's name, and its path from the scene. Empty for an event without a node. */
  target: string;
  path: string;
  /** Who received it, in order: `A capture`, `D target`, `A bubble`, `input global`. */
  heardBy: string[];
  stopped: boolean;
  detail: string;
  count: number;
}

/** The site is served under a sub-path, by a plain static server. */
const BASE = '/copra/playground/';

export function buildIfNeeded(): void {
  const tsx = join(root, 'playground/node_modules/tsx/dist/cli.mjs');
  execFileSync(process.execPath, [tsx, join(root, 'playground/build/build.ts')]);
}

/** Gives the enclosing jest file a built site and a browser. */
export function usePlayground(): (options?: PlaygroundOptions) => Promise<Playground> {
  const open = useBrowser();
  beforeAll(buildIfNeeded, 300_000);
  return (options) => openPlayground(open, options);
}

export async function openPlayground(
  open: Browser['open'],
  { example, hash, source, saveData = true, ...options }: PlaygroundOptions = {},
): Promise<Playground> {
  const link = source && (await encodeLink(source));
  const tab = await open({
    viewport: { width: 1000, height: 700 },
    ...options,
    async beforeLoad(page, cdp) {
      const connection = JSON.stringify({ value: { saveData } });
      await page.addInitScript(`Object.defineProperty(navigator, 'connection', ${connection})`);
      await options.beforeLoad?.(page, cdp);
    },
    url: BASE + (hash ?? link ?? (example ? `#${example}` : '')),
    folders: { [BASE]: 'playground/dist' },
  });
  const playground = new Playground(tab);
  if (link) await playground.press('Run this script');
  if (hash === undefined) await playground.running();
  return playground;
}

export class Playground {
  readonly page: Page;
  /** The sandboxed frame of the last run that was waited for. `cc` is a global there. */
  scene!: Frame;

  constructor(readonly tab: Tab) {
    this.page = tab.page;
  }

  /** Waits until the script runs, and throws its error if it cannot. */
  async running(): Promise<void> {
    const stage = await this.page.waitForSelector('[data-status=running], [data-status=failed]');
    if ((await stage.getAttribute('data-status')) === 'failed') {
      throw new Error(`The script did not start: ${await this.problems()} ${this.tab.errors}`);
    }
    this.scene = (await (await this.page.waitForSelector('iframe:not([inert])')).contentFrame())!;
  }

  /** Waits until the running script has become the last version that worked. */
  async worked(): Promise<void> {
    await this.page.waitForFunction(() =>
      Object.values({ ...localStorage }).every(
        (text) => JSON.parse(text).draft === JSON.parse(text).working,
      ),
    );
  }

  /** Goes to another example in the same tab, which is quicker than a new tab. */
  async show(example: string): Promise<void> {
    await this.page.evaluate(async (hash) => {
      if (location.hash === hash) return;
      location.hash = hash;
      await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }, `#${example}`);
    await this.running();
  }

  /** Waits until the frame for the next run has begun to warm up. Needs `saveData: false`. */
  async prepared(): Promise<void> {
    const spare = await this.page.waitForSelector('iframe[inert]', { state: 'attached' });
    await (await spare.contentFrame())!.waitForSelector('canvas[width]', { state: 'attached' });
  }

  /** Clicks one of the page's own buttons. */
  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async pause(): Promise<void> {
    await this.press('Pause');
    await this.settle();
  }

  /** Pauses, and runs frames of 1/60 s. The keyboard's focus stays where it is. */
  async step(frames = 1): Promise<void> {
    const before = await this.scene.evaluate(() => cc.director.getTotalFrames());
    await this.page.evaluate((count) => {
      const button = document.querySelector<HTMLElement>('[aria-label="Step one frame"]')!;
      for (let i = 0; i < count; i++) button.click();
    }, frames);
    await this.scene.waitForFunction(
      (total) => cc.director.getTotalFrames() >= total,
      before + frames,
      { timeout: 0 },
    );
    await this.settle();
  }

  /** Waits until the scene has drawn, and the page has received all that happened in it. */
  async settle(): Promise<void> {
    await this.scene.evaluate(async () => {
      // Two turns of the frame's reporting, each of which has to wait for the commands before it.
      for (let i = 0; i < 2; i++) await new Promise((resolve) => setTimeout(resolve, 110));
      await new Promise(requestAnimationFrame);
    });
    await this.tab.frames();
  }

  /** Where a node is on the page, by its path from the scene. `offset` is in its own space. */
  async pointOf(path: string, offset = { x: 0, y: 0 }): Promise<{ x: number; y: number }> {
    const { x, y } = await this.scene.evaluate(
      ([path, offset]) => {
        const node = cc.find(path);
        if (!node) throw new Error(`There is no node at ${path}.`);
        const world = cc.v3(offset.x, offset.y, 0).transformMat4(node.worldMatrix);
        const scene = cc.director.getScene();
        const canvases = scene.getComponentsInChildren(cc.Canvas);
        const camera = node.getComponent(cc.UITransform)
          ? canvases.find((it: any) => node.isChildOf(it.node))?.cameraComponent
          : scene
              .getComponentsInChildren(cc.Camera)
              .find((it: any) => !canvases.some((canvas: any) => canvas.cameraComponent === it));
        const viewport = cc.view.getViewportRect();
        const pixel = camera?.worldToScreen(world) ?? {
          x: viewport.x + world.x * cc.view.getScaleX(),
          y: viewport.y + world.y * cc.view.getScaleY(),
        };
        const { width, height } = cc.screen.windowSize;
        const box = cc.game.canvas.getBoundingClientRect();
        return {
          x: box.x + (pixel.x / width) * box.width,
          y: box.y + (1 - pixel.y / height) * box.height,
        };
      },
      [path, offset] as const,
    );
    const box = await this.sceneBox();
    return { x: box.x + x, y: box.y + y };
  }

  /** The scene's rectangle on the page. */
  async sceneBox() {
    return (await this.page.locator('.viewport').boundingBox())!;
  }

  /** Clicks a node with the mouse, which also gives the scene the keyboard. */
  async click(path: string, offset?: { x: number; y: number }): Promise<void> {
    const { x, y } = await this.pointOf(path, offset);
    await this.page.mouse.click(x, y);
  }

  /** Taps a node with a finger. The tab needs `hasTouch`. */
  async tap(path: string, offset?: { x: number; y: number }): Promise<void> {
    const finger = { id: 0, ...(await this.pointOf(path, offset)) };
    await this.tab.touch('start', finger);
    await this.tab.touch('end', finger);
  }

  async colorOf(path: string, offset?: { x: number; y: number }): Promise<Rgb> {
    await this.settle();
    const { x, y } = await this.pointOf(path, offset);
    return (await this.tab.screenshot()).pixel(x, y);
  }

  /** The rows of the event log, oldest first. */
  async log(): Promise<LoggedEvent[]> {
    await this.settle();
    return this.page.locator('.log tbody tr').evaluateAll((rows) =>
      rows.map((row) => {
        const text = (selector: string) => row.querySelector(selector)?.textContent ?? '';
        return {
          type: text('.event-type'),
          target: text('.log-target b'),
          path: text('.log-target'),
          heardBy: [...row.querySelectorAll<HTMLElement>('[data-phase]')].map(
            (stop) => `${stop.lastChild!.textContent} ${stop.dataset.phase}`,
          ),
          stopped: row.querySelector('.stopped') !== null,
          detail: text('.detail'),
          count: Number(text('.count').slice(1) || 1),
        };
      }),
    );
  }

  async clearLog(): Promise<void> {
    await this.settle();
    await this.page.getByRole('button', { name: 'Clear the log' }).dispatchEvent('click');
  }

  /** The errors under the editor, such as `Line 3 TypeError: ...`. */
  problems(): Promise<string[]> {
    return this.page.locator('.problems:not(.type-problems) li').allTextContents();
  }

  code(): Promise<string> {
    return this.page.locator('.cm-content').innerText();
  }

  /** Restarts the script, and records what `act` does to it. */
  async record(act: () => Promise<unknown>): Promise<void> {
    await this.press('Record');
    await this.running();
    await act();
    await this.press('Stop');
    await this.page.getByRole('group', { name: 'Recording' }).waitFor();
  }

  /** Replays the recording, and returns the page's verdict. */
  async replay(): Promise<string> {
    await this.press('Replay');
    await this.running();
    await this.page.getByText(/^The replay \w+\.$/).waitFor({ timeout: 60_000 });
    return (await this.page.locator('.recording p').innerText()).replace(/^.*?\. /, '');
  }

  /** Saves the recording's jest test in a folder, and returns the file's name. */
  async downloadTest(folder: string): Promise<string> {
    const downloading = this.page.waitForEvent('download');
    await this.press('Download jest test');
    const download = await downloading;
    await download.saveAs(join(folder, download.suggestedFilename()));
    return download.suggestedFilename();
  }

  /** Pastes over all the code in the editor. */
  async replaceCode(source: string): Promise<void> {
    await this.page.locator('.cm-content').click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.locator('.cm-content').evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
    }, source);
  }
}
