import { describeUrl, readUrl } from '@copra/core/internal';
import type { ProgressListener } from '@copra/core/internal';
import { LoaderUtils } from 'three';

/** Some exporters do not encode their URIs, so a `%` may stand for itself. */
function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** The files of one model, with one count of progress for all of them. */
export class ModelFiles {
  private readonly counts: { loaded: number; total: number }[] = [];

  constructor(
    private readonly url: string,
    private readonly onProgress?: ProgressListener,
  ) {}

  /** Reads a file that the model refers to. */
  async readLinked(uri: string): Promise<Uint8Array<ArrayBuffer>> {
    const isPath = !/^[a-z]{2,}:/i.test(this.url) && typeof document === 'undefined';
    const folder = (isPath ? this.url : this.url.replace(/[?#].*/, '')).replace(/[^/\\]*$/, '');
    const url = LoaderUtils.resolveURL(isPath ? decodePath(uri) : uri, folder);
    try {
      return await this.read(url);
    } catch (cause) {
      throw new Error(`${describeUrl(url)}: ${(cause as Error).message}`, { cause });
    }
  }

  read(url: string): Promise<Uint8Array<ArrayBuffer>> {
    const { counts } = this;
    const index = counts.length;
    counts.push({ loaded: 0, total: 0 });
    const sum = (name: 'loaded' | 'total'): number =>
      counts.reduce((all, each) => all + each[name], 0);
    return readUrl(url, (loaded, total) => {
      counts[index] = { loaded, total };
      const known = counts.every((each) => each.total >= each.loaded);
      this.onProgress?.(sum('loaded'), known ? sum('total') : 0);
    });
  }
}
