import { badValue } from '../base/errors';
import { host } from '../base/host';

/** Receives the bytes so far and in all. `total` is 0 while it is not known. */
export type ProgressListener = (loaded: number, total: number) => void;

/** A URL as an error shows it. */
export function describeUrl(url: string): string {
  return url.startsWith('data:') ? `${url.slice(0, 40)}…` : url;
}

export function decodeText(bytes: Uint8Array): string {
  return new host.TextDecoder().decode(bytes);
}

/** One byte for each character of `text`. */
function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Without `fetch`, which a page's `connect-src` may forbid. */
function readDataUrl(url: string): Uint8Array {
  const comma = url.indexOf(',');
  if (comma < 0) throw new Error('the data URL has no comma');
  const content = url
    .slice(comma + 1)
    .replace(/[^\0-\x7f]+/g, encodeURIComponent)
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return bytesOf(/;base64$/i.test(url.slice(0, comma)) ? host.atob(content) : content);
}

async function download(url: string, onProgress?: ProgressListener): Promise<Uint8Array[]> {
  const response = await host.fetch(url);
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

function readChunks(
  url: string,
  onProgress?: ProgressListener,
): Promise<Uint8Array[]> | Uint8Array[] {
  if (/^data:/i.test(url)) return [readDataUrl(url)];
  const fs = host.process?.getBuiltinModule?.('fs');
  if (!fs || /^(https?|blob):/i.test(url)) return download(url, onProgress);
  return [fs.readFileSync(url.startsWith('file:') ? new host.URL(url) : url)];
}

/** Reads a URL or, in Node, a file's path. The last report of progress has `loaded === total`. */
export async function readUrl(
  url: string,
  onProgress?: ProgressListener,
): Promise<Uint8Array<ArrayBuffer>> {
  const chunks = await readChunks(url, onProgress);
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  onProgress?.(at, at);
  return bytes;
}

/** Runs `load`, and adds to a failure what was being loaded, and from where. */
export async function loadFromUrl<T>(
  kind: string,
  url: string,
  load: () => Promise<T>,
): Promise<T> {
  if (typeof url !== 'string' || url === '') throw badValue(null, `A ${kind}'s URL`, 'text', url);
  try {
    return await load();
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new Error(`Could not load the ${kind} ${describeUrl(url)}: ${reason}`, { cause });
  }
}
