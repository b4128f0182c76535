// npm start: builds what has changed, and serves it on this machine only.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { buildPage, LATER_PARTS, SITE } from './site';

const HOST = '127.0.0.1';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const given = process.env.PORT?.trim() || '5173';
if (!/^\d+$/.test(given) || Number(given) > 65535) {
  fail(`PORT must be a whole number from 0 to 65535, but got "${given}".`);
}

await buildPage();

const serve = sirv(SITE, { dev: true, etag: true });
const updates = new Map<string, Promise<unknown>>();
const server = createServer(async (request, response) => {
  const [, folder] = request.url!.split('/');
  const update = LATER_PARTS.get(folder);
  if (update && !updates.has(folder)) updates.set(folder, update().catch(console.error));
  await updates.get(folder);
  serve(request, response);
});
server.on('error', (error: NodeJS.ErrnoException) => {
  const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
  fail(`Cannot serve on port ${given}: ${cause}. Choose another with PORT=5174 npm start.`);
});
server.listen(Number(given), HOST, () => {
  const { port } = server.address() as AddressInfo;
  console.log(`The Copra playground is at http://${HOST}:${port}/`);
});
