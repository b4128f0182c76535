import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { LIMITS } from '../limits';

const hashes = new WeakMap<Uint8Array, string>();

export function hashOf(content: Uint8Array | string): string {
  const known = typeof content === 'string' ? undefined : hashes.get(content);
  return known ?? createHash('sha1').update(content).digest('hex').slice(0, 24);
}

/** A file's hash, with the size and times at which the file had that hash. */
export type StampedHash = [stamp: string, hash: string];

/** A file on the disk. It is read for its hash only if it changed since the last import. */
export class DiskFile {
  readonly #path: string;
  readonly #size: number;
  readonly #stamp: string;
  #hash: string | undefined;

  constructor(path: string, stats: Stats, known: StampedHash | undefined) {
    this.#path = path;
    this.#size = stats.size;
    // A second write within one tick of the file system's clock would leave the same stamp.
    const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 20;
    const isSettled = Math.abs(Date.now() - stats.ctimeMs) > tick;
    const times = `${Math.floor(stats.mtimeMs)} ${Math.floor(stats.ctimeMs)}`;
    this.#stamp = isSettled ? `${stats.size} ${times}` : '';
    if (isSettled && known?.[0] === this.#stamp) this.#hash = known[1];
  }

  /** Of the bytes that were read last, so that a result is never stored under another content. */
  get hash(): string {
    try {
      if (this.#hash === undefined) this.read();
    } catch {
      // The importer that reads the file reports the cause.
    }
    return this.#hash ?? 'unreadable';
  }

  get stampedHash(): StampedHash | undefined {
    return this.#hash === undefined ? undefined : [this.#stamp, this.#hash];
  }

  read(): Buffer {
    if (this.#size > LIMITS.fileBytes) {
      const [size, limit] = [this.#size, LIMITS.fileBytes].map((n) => Math.ceil(n / 2 ** 20));
      throw new Error(`The file has ${size} MB, and the limit is ${limit} MB.`);
    }
    const bytes = readFileSync(this.#path);
    this.#hash = hashOf(bytes);
    hashes.set(bytes, this.#hash);
    return bytes;
  }
}
