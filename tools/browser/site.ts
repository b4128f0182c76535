import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import sirv from 'sirv';
import { root } from '../lib/shell.js';

/** Contents by URL path, such as `/index.html`. */
export type Files = Record<string, string | Uint8Array>;

export interface Site {
  /** `http://127.0.0.1:PORT`, with no slash at the end. */
  readonly url: string;
  close(): Promise<void>;
}

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

const bundles = new Map<string, Promise<Files>>();

/** Bundles a module from source, once, into `/main.js` and the chunks that it loads later. */
export function bundle(entry: string): Promise<Files> {
  const path = resolve(root, entry);
  if (!bundles.has(path)) bundles.set(path, buildFiles(path));
  return bundles.get(path)!;
}

async function buildFiles(entry: string): Promise<Files> {
  const outdir = join(root, '.build/page');
  const { outputFiles } = await build({
    entryPoints: { main: entry },
    absWorkingDir: root,
    tsconfig: join(root, 'tsconfig.base.json'),
    bundle: true,
    splitting: true,
    // The glTF library names these for its Node reader, which no page uses.
    external: ['node:fs', 'node:path'],
    format: 'esm',
    target: 'es2022',
    outdir,
    write: false,
    logLevel: 'silent',
  });
  return Object.fromEntries(
    outputFiles.map((file) => [`/${relative(outdir, file.path)}`, file.contents]),
  );
}

/** Serves files from memory, and folders by URL prefix, on 127.0.0.1 at a free port. */
export async function serve(files: Files, folders: Record<string, string> = {}): Promise<Site> {
  const mounts = Object.entries(folders)
    .map(([prefix, folder]) => ({
      prefix: prefix.replace(/\/?$/, '/'),
      respond: sirv(resolve(root, folder), { dev: true }),
    }))
    .sort((a, b) => b.prefix.length - a.prefix.length);

  const server = createServer((request, response) => {
    const url = request.url ?? '/';
    const path = url.replace(/\?.*/, '').replace(/\/$/, '/index.html');
    const mount = mounts.find(({ prefix }) => path.startsWith(prefix));
    if (Object.hasOwn(files, path)) {
      response.setHeader(
        'content-type',
        CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      );
      response.end(files[path]);
    } else if (path === '/favicon.ico') {
      response.writeHead(204).end();
    } else if (mount) {
      request.url = url.slice(mount.prefix.length - 1);
      mount.respond(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
