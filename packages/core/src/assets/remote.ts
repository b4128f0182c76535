import { perGame } from '../base/per-game';
import type { Asset } from '../object/asset';
import { assetCache } from './asset-cache';
import { createLoadInput } from './load-input';
import { describeUrl, loadFromUrl, readUrl } from './read-url';
import type { ProgressListener } from './read-url';

export interface RemoteOptions {
  /** The kind of file, such as `.png`, for an address that does not end in it. */
  ext?: string;
  /** Reads the file again, although it has been loaded. */
  reloadAsset?: boolean;
  onFileProgress?: ProgressListener;
  [option: string]: unknown;
}

const downloads = /* @__PURE__ */ perGame(() => new Map<string, Promise<Asset>>());

function extensionOf(url: string): string {
  const found = /^data:\w+\/(\w+)/.exec(url) ?? /\.(\w+)$/.exec(url.split(/[?#]/)[0]);
  return found ? `.${found[1]}` : '';
}

async function download(url: string, { ext, onFileProgress }: RemoteOptions): Promise<Asset> {
  const cache = assetCache();
  const ending = (ext ?? extensionOf(url)).toLowerCase();
  const loader =
    [...cache.loaders.values()].find(({ extensions }) => extensions?.includes(ending)) ??
    cache.loaders.get('cc.TextAsset');
  if (!loader) throw new Error(`this game has no loader for '${ending}' files`);
  const bytes = await readUrl(url, onFileProgress);
  const asset = new loader.assetClass();
  asset.nativeUrl = url;
  const record = { type: loader.type, name: '', source: describeUrl(url) };
  await loader.load(
    asset,
    createLoadInput(record, { data: undefined, bytes, url }, () => null),
  );
  cache.add(asset, url);
  return asset;
}

/** Loads a file that is no part of the project. Its ending decides the type of asset. */
export function loadRemoteAsset(url: string, options: RemoteOptions): Promise<Asset> {
  return loadFromUrl('file', url, async () => {
    const running = downloads();
    const known = options.reloadAsset ? null : assetCache().get(url);
    if (known) return known;
    if (!running.has(url))
      running.set(
        url,
        download(url, options).finally(() => running.delete(url)),
      );
    return running.get(url) as Promise<Asset>;
  });
}
