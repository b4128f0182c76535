// Bundles a suite as a game would be, and opens a process or a page for each of its contenders.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launch } from '../../tools/browser';
import type { Browser } from '../../tools/browser';
import { asPublished } from '../../tools/lib/as-published.js';
import { root } from '../../tools/lib/shell.js';
import type { Seat } from './types';

type Ask = (method: keyof Seat, args: unknown[]) => Promise<unknown>;
export type OpenSeat = Seat & { close(): Promise<unknown> };

let browser: Browser | undefined;

/** @returns The folder that holds the suite's `main.js`. */
export async function bundleSuite(name: string, inBrowser: boolean): Promise<string> {
  const outdir = join(root, 'bench/.build', name);
  rmSync(outdir, { recursive: true, force: true });
  await build({
    stdin: {
      contents: `import cases from './suites/${name}.js';
        import { takeSeat } from './harness/seat';
        takeSeat(cases);`,
      resolveDir: join(root, 'bench'),
    },
    outdir,
    entryNames: 'main',
    bundle: true,
    splitting: true,
    minifySyntax: true,
    format: 'esm',
    platform: inBrowser ? 'browser' : 'node',
    external: inBrowser
      ? ['node:*']
      : ['@babylonjs/core', 'playcanvas', 'pixi.js', 'eventemitter3'],
    tsconfig: join(root, 'tsconfig.base.json'),
    plugins: [asPublished],
    logLevel: 'error',
  });
  return outdir;
}

function seatFor(ask: Ask, close: OpenSeat['close']): OpenSeat {
  const methods = (['outline', 'start', 'sample', 'result'] as const).map((method) => [
    method,
    (...args: unknown[]) => ask(method, args),
  ]);
  return { ...(Object.fromEntries(methods) as Seat), close };
}

function openProcess(folder: string): OpenSeat {
  const child = fork(join(folder, 'main.js'), {
    execArgv: ['--expose-gc', '--max-old-space-size=4096'],
  });
  const exited = once(child, 'exit');
  const ask: Ask = async (method, args) => {
    child.send([method, args]);
    const [reply] = await Promise.race([once(child, 'message'), exited]);
    if (!Array.isArray(reply)) throw new Error(`A contender died during "${method}".`);
    return reply[0] ?? undefined;
  };
  return seatFor(ask, () => (child.kill(), exited));
}

async function openPage(folder: string): Promise<OpenSeat> {
  browser ??= await launch();
  const tab = await browser.open({
    viewport: { width: 320, height: 240 },
    folders: { '/suite': folder },
    files: { '/index.html': '<body style="margin: 0"><canvas width="320" height="240"></canvas>' },
    url: '/',
  });
  // For suites that profile themselves.
  await tab.page.exposeFunction('devtools', tab.cdp.send.bind(tab.cdp));
  await tab.page.evaluate('import("/suite/main.js").then(() => {})');
  const ask: Ask = (method, args) => tab.page.evaluate(`ask("${method}", ${JSON.stringify(args)})`);
  return seatFor(ask, tab.close);
}

export async function openSeat(folder: string, inBrowser: boolean): Promise<OpenSeat> {
  return inBrowser ? openPage(folder) : openProcess(folder);
}

export async function closeArena(): Promise<void> {
  await browser?.close();
}
