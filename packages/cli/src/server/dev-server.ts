import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { basename } from 'node:path';
import { ProjectError } from '@copra/project';
import { build } from 'esbuild';
import sirv from 'sirv';
import { CLIENT_OPTIONS } from '../page/bundle-client';
import { pageHtml } from '../page/html';
import type { ServedProject } from './dev-game';

const FIRST_PORT = 7456;
const PORTS_TRIED = 20;

/** The page's code, by its path on the server. */
export async function bundleDevPage(): Promise<Map<string, Uint8Array>> {
  const { outputFiles } = await build({
    ...CLIENT_OPTIONS,
    entryPoints: { page: './dev-page' },
    outdir: 'copra',
    format: 'esm',
    splitting: true,
    loader: { '.css': 'text' },
  });
  return new Map(outputFiles.map((file) => [`/copra/${basename(file.path)}`, file.contents]));
}

/** Another site can point its own name at this machine, and then read the game. So names are checked. */
function isOwnHost(header = ''): boolean {
  const name = header
    .toLowerCase()
    .replace(/:\d+$/, '')
    .replace(/^\[|\]$/g, '');
  const own = hostname().toLowerCase();
  return isIP(name) > 0 || /(^|\.)localhost$/.test(name) || name === own || name === `${own}.local`;
}

/** Serves one imported project, and nothing else on the disk. */
export class DevServer {
  private readonly server = createServer((request, response) => this.respond(request, response));
  private readonly pages = new Set<ServerResponse>();
  private version = randomUUID();

  constructor(
    private project: ServedProject,
    private readonly code: Map<string, Uint8Array>,
    /** The cache may be deleted at any time. */
    private readonly onLostFile: () => void,
  ) {}

  /** Serves a new state of the project, and reloads the open pages. */
  update(project: ServedProject): void {
    this.project = project;
    this.version = randomUUID();
    for (const page of this.pages) this.sendVersion(page);
  }

  /** @param wanted Without one, takes the first free port from 7456. */
  async listen(address: string, wanted?: number): Promise<number> {
    for (let port = wanted ?? FIRST_PORT; ; port++) {
      try {
        await once(this.server.listen(port, address), 'listening');
        return (this.server.address() as AddressInfo).port;
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        const isInUse = code === 'EADDRINUSE';
        if (isInUse && wanted === undefined && port < FIRST_PORT + PORTS_TRIED) continue;
        const cause = isInUse ? 'it is in use' : message;
        throw new ProjectError(
          `Cannot serve on port ${port}: ${cause}. Choose another with --port.`,
        );
      }
    }
  }

  async close(): Promise<void> {
    this.server.close();
    this.server.closeAllConnections();
    await once(this.server, 'close');
  }

  private sendVersion(page: ServerResponse): void {
    page.write(`retry: 500\ndata: ${this.version}\n\n`);
  }

  private respond(request: IncomingMessage, response: ServerResponse): void {
    const head = (status: number, type: string) =>
      response.writeHead(status, {
        'content-type': `${type}; charset=utf-8`,
        'cache-control': 'no-store',
        'x-content-type-options': 'nosniff',
      });
    const { name, game, folder, files } = this.project;
    const path = request.url!.replace(/\?.*/, '');

    if (!isOwnHost(request.headers.host)) {
      head(403, 'text/plain').end('Open this server by its IP address, or as localhost.');
    } else if (path === '/' || path === '/index.html') {
      const version = `<meta name="copra-version" content="${this.version}">`;
      const script = '<script type="module" src="copra/page.js"></script>';
      head(200, 'text/html').end(pageHtml(name, version, script));
    } else if (path === '/game.json') {
      head(200, 'application/json').end(JSON.stringify(game));
    } else if (path === '/changes') {
      this.pages.add(head(200, 'text/event-stream'));
      response.on('close', () => this.pages.delete(response));
      this.sendVersion(response);
    } else if (this.code.has(path)) {
      head(200, 'text/javascript').end(this.code.get(path));
    } else if (path.startsWith('/files/') && files.has(path.slice('/files/'.length))) {
      request.url = path.slice('/files'.length);
      sirv(folder, { dev: true, etag: true })(request, response, () => {
        this.onLostFile();
        head(404, 'text/plain').end('Not found.');
      });
    } else {
      head(404, 'text/plain').end('Not found.');
    }
  }
}
