import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { useBrowser } from '../../tools/browser';
import { root } from '../../tools/lib/shell.js';
import { Playground } from './playground';

const open = useBrowser();

const START = ['node_modules/tsx/dist/cli.mjs', 'build/start.ts'];
const on = (PORT) => ({ cwd: join(root, 'playground'), env: { ...process.env, PORT } });
const startOn = (port) => spawnSync(process.execPath, START, { ...on(port), encoding: 'utf8' });

test('npm start prints the address at which the first example runs, and refuses a port in use', async () => {
  const server = spawn(process.execPath, START, {
    ...on('0'),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, 'data'));
    const playground = new Playground(await open({ url, viewport: { width: 400, height: 600 } }));
    await playground.running();
    expect(await playground.page.locator('.stats').textContent()).toMatch(/[1-9]\d* draw call/);
    expect(playground.tab.errors).toEqual([]);
    await playground.tab.close();
    expect(startOn(port)).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') });
  } finally {
    server.kill();
  }
});

test('a PORT that is not a port is refused', () => {
  expect(startOn('80x')).toMatchObject({ status: 1, stderr: expect.stringContaining('"80x"') });
});
