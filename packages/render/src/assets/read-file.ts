import { badValue } from '@copra/core/internal';

/** Hears the bytes so far and in all. `total` is 0 while it is not known. */
export type ProgressListener = (loaded: number, total: number) => void;

interface NodeGlobals {
  process?: { getBuiltinModule?(id: 'fs'): { readFileSync(path: string | URL): Uint8Array } };
}

/** A URL as an error shows it. */
export function describeUrl(url: string): string {
  return url.startsWith('data:') ? `${url.slice(0, 40)}…` : url;
}

/** Runs `load`, and adds to a failure what was being loaded, and from where. */
export async function loadAsset<T>(kind: string, url: string, load: () => Promise<T>): Promise<T> {
  if (typeof url !== 'string' || url === '') throw badValue(null, `A ${kind}'s URL`, 'text', url);
  try {
    return await load();
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new Error(`Could not load the ${kind} ${describeUrl(url)}: ${reason}`, { cause });
  }
}

async function download(url: string, onProgress?: ProgressListener): Promise<Uint8Array[]> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // The length of a compressed answer says nothing of the file's.
  const { headers } = response;
  const total = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    chunks.push(next.value);
    loaded += next.value.length;
    if (loaded < total || total === 0) onProgress?.(loaded, total);
  }
  return chunks;
}

/** Reads a URL or, in Node, a file's path. The last report of progress has `loaded === total`. */
export async function readFile(
  url: string,
  onProgress?: ProgressListener,
): Promise<Uint8Array<ArrayBuffer>> {
  const fs = (globalThis as NodeGlobals).process?.getBuiltinModule?.('fs');
  const chunks =
    fs && !/^(https?|data|blob):/i.test(url)
      ? [fs.readFileSync(url.startsWith('file:') ? new URL(url) : url)]
      : await download(url, onProgress);
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  onProgress?.(at, at);
  return bytes;
}
