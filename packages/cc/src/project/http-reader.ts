import { readUrl } from '@copra/core/internal';
import type { AssetReader } from '@copra/core/internal';

/** Reads an imported project's files from below an address, which ends in a slash. */
export function httpReader(baseUrl: string): AssetReader {
  const urlOf = (path: string): string => new URL(path, new URL(baseUrl, location.href)).href;
  return { urlOf, read: (path) => readUrl(urlOf(path)) };
}
