import { httpReader } from '@copra/cc/internal';
import type { AssetReader } from '@copra/cc/internal';
import type { BuiltGame, EmbeddedIndex, GameSource } from './game-data';
import { showProgress } from './play';

export interface BuiltFiles {
  game: BuiltGame;
  reader: AssetReader;
  wasm?: Promise<Uint8Array>;
}

/** The share of the progress bar that downloading takes. */
export const DOWNLOAD_SHARE = 0.85;

const parseJson = <T>(bytes: Uint8Array): T => JSON.parse(new TextDecoder().decode(bytes));

async function download(path: string, onBytes: (count: number) => void): Promise<Uint8Array> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded: status ${response.status}.`);
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body!.pipeThrough(counter)).arrayBuffer());
}

async function filesBesidePage(
  source: Extract<GameSource, { index: string }>,
): Promise<BuiltFiles> {
  if (location.protocol === 'file:')
    throw new Error(
      'This build needs a web server. Build with --single-file to open it as a file.',
    );
  const total = Object.values(source.sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const count = (bytes: number) => showProgress((DOWNLOAD_SHARE * (done += bytes)) / total);
  const started = new Map(Object.keys(source.sizes).map((path) => [path, download(path, count)]));
  await Promise.all(started.values());

  const take = (path: string) => {
    const bytes = started.get(path);
    started.delete(path);
    return bytes;
  };
  const game = parseJson<BuiltGame>(await take(source.index)!);
  const http = httpReader('./');
  const readPack = (path: string): Promise<Uint8Array> => {
    if (!started.has(path)) {
      started.set(path, http.read(path));
      // A later load tries again.
      started.get(path)!.catch(() => started.delete(path));
    }
    return started.get(path)!;
  };
  const reader: AssetReader = {
    urlOf: (path) => (path in game.packed ? undefined : http.urlOf!(path)),
    async read(path) {
      if (!(path in game.packed)) return http.read(path);
      const [pack, start, end] = game.packed[path];
      return (await readPack(pack)).slice(start, end);
    },
  };
  return { game, reader, wasm: source.wasm ? take(source.wasm) : undefined };
}

/** It makes no request, not even for a `data:` address, which `connect-src 'none'` forbids. */
async function filesInPage(id: string): Promise<BuiltFiles> {
  const element = document.getElementById(id)!;
  const text = atob(element.textContent!);
  element.remove();
  const zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
  const stream = new Response(zipped).body!.pipeThrough(new DecompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());

  const lineEnd = bytes.indexOf(0x0a);
  const { game, wasm } = parseJson<EmbeddedIndex>(bytes.subarray(0, lineEnd));
  const pack = bytes.subarray(lineEnd + 1);
  return {
    game,
    reader: { read: async (path) => pack.slice(game.packed[path][1], game.packed[path][2]) },
    wasm: wasm && Promise.resolve(pack.subarray(...wasm)),
  };
}

export function openBuiltFiles(source: GameSource): Promise<BuiltFiles> {
  return 'element' in source ? filesInPage(source.element) : filesBesidePage(source);
}
