import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AssetReader } from '@copra/core/internal';

export function diskReader(folder: string): AssetReader {
  return {
    // A plain array of this realm. A Buffer's `slice` does not copy, and jest's realm differs.
    read: async (path) => new Uint8Array(await readFile(join(folder, path))),
  };
}
