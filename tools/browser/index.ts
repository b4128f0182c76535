/**
 * Real Chromium for `*.browser.test.ts` files. Run them with `npm run test:browser -- PATH`.
 *
 *     import { useBrowser } from '../../../tools/browser';
 *
 *     const open = useBrowser(); // One Chromium a file. Each test's tabs close after it.
 *
 *     test('a tap turns the box red', async () => {
 *       // The default page has one <canvas> filling the viewport, `window.cc` and `window.THREE`.
 *       const tab = await open({ viewport: { width: 400, height: 300 }, hasTouch: true });
 *       await tab.page.evaluate(async () => {
 *         await cc.createGame({ canvas: document.querySelector('canvas') });
 *       });
 *       await tab.touch('start', { id: 0, x: 200, y: 150 }); // Trusted; also tab.page.mouse.
 *       await tab.touch('end', { id: 0, x: 200, y: 150 });
 *       await tab.frames(2);
 *       expect((await tab.screenshot()).pixel(200, 150)).toEqual([255, 0, 0]);
 *       expect(tab.errors).toEqual([]);
 *     });
 *
 * `open({ entry: 'packages/ui/test/page.ts' })` bundles a module of your own instead, decorators
 * and all. `tab.screenshot('/tmp/look.png')` also saves the picture. Outside jest, use `launch()`
 * and run the script with `tools/node_modules/.bin/tsx`.
 *
 * Positions are the page's: CSS pixels, with the origin at the top left and y downward.
 */
import { chromium } from 'playwright-core';
import type { BrowserContextOptions, CDPSession, Page } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from './chromium.js';
import { Picture } from './picture';
import { bundle, serve } from './site';
import type { Files, Site } from './site';

export { bundle, findChromium, Picture, serve };
export type { Rgb } from './picture';

/** Playwright's context options (`viewport`, `hasTouch`, `deviceScaleFactor`...), and the page. */
export interface TabOptions extends BrowserContextOptions {
  /** The page's module, from the repository's root. `open` waits for its top-level awaits. */
  entry?: string;
  /** The HTML inside `<body>`. By default, a canvas that fills the viewport. */
  body?: string;
  /** More files to serve, by URL path. */
  files?: Files;
  /** Folders to serve, by URL prefix: `{ '/assets': 'playground/assets' }`. */
  folders?: Record<string, string>;
  /** Opens this instead of a generated page: a path into `files` or `folders`, or a whole URL. */
  url?: string;
  /** Runs before the page loads, for `page.addInitScript` and the like. */
  beforeLoad?(page: Page, cdp: CDPSession): unknown;
}

export interface Finger {
  id: number;
  x: number;
  y: number;
}

export interface Tab {
  readonly page: Page;
  readonly cdp: CDPSession;
  /** The text of each `console.error` and uncaught exception so far. */
  readonly errors: string[];
  /** The text of each `console.warn` so far. */
  readonly warnings: string[];
  /**
   * Sends a trusted touch event; needs `hasTouch`. `fingers` are those that changed. With none,
   * `end` lifts them all. Chromium can only cancel all fingers at once.
   */
  touch(action: 'start' | 'move' | 'end' | 'cancel', ...fingers: Finger[]): Promise<void>;
  /** Waits for animation frames. */
  frames(count?: number): Promise<void>;
  /** Takes a picture of the viewport, and saves it if given a path. */
  screenshot(path?: string): Promise<Picture>;
  close(): Promise<void>;
}

export interface Browser {
  open(options?: TabOptions): Promise<Tab>;
  closeTabs(): Promise<void>;
  close(): Promise<void>;
}

const FULL_CANVAS = '<canvas style="display: block; width: 100vw; height: 100vh"></canvas>';

const TOUCH_TYPES = {
  start: 'touchStart',
  move: 'touchMove',
  end: 'touchEnd',
  cancel: 'touchCancel',
} as const;

/** Gives the enclosing jest file or `describe` a browser, and returns its `open`. */
export function useBrowser(): Browser['open'] {
  const hooks = globalThis as unknown as Record<string, (hook: () => unknown) => void>;
  let browser: Promise<Browser> | undefined;
  hooks.afterEach(async () => (await browser)?.closeTabs());
  hooks.afterAll(async () => (await browser)?.close());
  return async (options) => (await (browser ??= launch())).open(options);
}

/** Starts headless Chromium. Close it when done. */
export async function launch(): Promise<Browser> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  const closers = new Set<() => Promise<void>>();

  async function closeTabs() {
    for (const close of closers) await close();
  }

  async function open(options: TabOptions = {}): Promise<Tab> {
    const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
    let site: Site | undefined = undefined;
    const close = async () => {
      if (!closers.delete(close)) return;
      await context.close();
      await site?.close();
    };
    closers.add(close);

    const generated = options.url === undefined ? await generatePage(options) : {};
    site = await serve({ ...generated, ...options.files }, options.folders);
    const page = await context.newPage();
    const tab = watch(page, await context.newCDPSession(page), close, options.deviceScaleFactor);
    // tsx wraps named functions in a helper, which follows them into `page.evaluate`.
    await page.addInitScript('globalThis.__name ??= (value) => value');
    await options.beforeLoad?.(page, tab.cdp);
    await page.goto(new URL(options.url ?? '/', site.url).href);
    if (options.url === undefined) await page.evaluate('import("/main.js").then(() => {})');
    return tab;
  }

  return {
    open,
    closeTabs,
    async close() {
      await closeTabs();
      await browser.close();
    },
  };
}

async function generatePage({ entry, body = FULL_CANVAS }: TabOptions): Promise<Files> {
  return {
    ...(await bundle(entry ?? 'tools/browser/default-page.js')),
    '/index.html': `<!doctype html>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <script type="module" src="/main.js"></script>
      <body style="margin: 0">${body}</body>`,
  };
}

function watch(page: Page, cdp: CDPSession, close: Tab['close'], deviceScaleFactor?: number): Tab {
  const errors: string[] = [];
  const warnings: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack || error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
    if (message.type() === 'warning') warnings.push(message.text());
  });

  const down = new Map<number, Finger>();

  return {
    page,
    cdp,
    errors,
    warnings,
    close,

    async touch(action, ...fingers) {
      // The protocol wants every finger that is down for a start or a move, but the lifted for an end.
      let touchPoints = action === 'cancel' ? [] : fingers;
      if (action === 'start' || action === 'move') {
        for (const finger of fingers) down.set(finger.id, finger);
        touchPoints = [...down.values()];
      } else if (touchPoints.length === 0) {
        down.clear();
      } else {
        for (const finger of fingers) down.delete(finger.id);
      }
      await cdp.send('Input.dispatchTouchEvent', { type: TOUCH_TYPES[action], touchPoints });
    },

    frames: (count = 1) =>
      page.evaluate(async (frames) => {
        for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
      }, count),

    screenshot: async (path) => new Picture(await page.screenshot({ path }), deviceScaleFactor),
  };
}
