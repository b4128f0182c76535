import type { Untyped } from '../base/types';
import { Asset } from '../object/asset';
import { assetCache } from './asset-cache';
import { Bundle, bundleState, loadBundle, requestAssets, requestFiles } from './bundle';
import { loadRemoteAsset } from './remote';
import type { RemoteOptions } from './remote';
import { parseArguments, request } from './requests';
import type { AssetType, OnComplete, OnProgress } from './requests';
import type * as requestTypes from './requests';
import { loadAssets } from './scene-assets';
import { decodeUuid } from './uuids';

/** One thing for `loadAny`: a uuid, or an object that says where the asset is. */
export type AssetRequest =
  | string
  | {
      uuid?: string;
      url?: string;
      path?: string;
      dir?: string;
      scene?: string;
      /** The bundle of `path`, `dir` or `scene`; by default `resources`. */
      bundle?: string;
      type?: AssetType;
      [option: string]: unknown;
    };

/** What is loaded, by uuid or by name. */
export class Cache<T> {
  constructor(
    private readonly read: () => Map<string, T>,
    private readonly write: (key: string, value: T | undefined) => void,
  ) {}

  add(key: string, value: T): T {
    this.write(key, value);
    return value;
  }

  /** Forgets an item without releasing it. */
  remove(key: string): T | undefined {
    const value = this.get(key);
    this.write(key, undefined);
    return value;
  }

  get count(): number {
    return this.read().size;
  }

  get(key: string): T | undefined {
    return this.read().get(key);
  }

  has(key: string): boolean {
    return this.read().has(key);
  }

  forEach(visit: (value: T, key: string) => void): void {
    this.read().forEach((value, key) => visit(value, key));
  }

  find(matches: (value: T, key: string) => boolean): T | null {
    return [...this.read()].find(([key, value]) => matches(value, key))?.[1] ?? null;
  }
}

function uuidsOf(given: AssetRequest): string[] {
  const wanted = typeof given === 'string' ? { uuid: given } : given;
  const { uuid, path, dir, scene, type, bundle: name = 'resources' } = wanted ?? {};
  const bundle = new Bundle(name);
  if (dir !== undefined) return bundle.getDirWithPath(dir, type).map((info) => info.uuid);
  let found = uuid && decodeUuid(uuid);
  if (path !== undefined) found = bundle.getInfoWithPath(path, type)?.uuid;
  if (scene !== undefined) found = bundle.getSceneInfo(scene)?.uuid;
  if (found && assetCache().recordOf(found)) return [found];
  throw new Error(
    `The project has no asset '${uuid ?? path ?? scene}', or Copra could not import it.`,
  );
}

/** Loads and releases assets: those of the project's bundles, and remote files. */
export class AssetManager {
  static readonly Bundle = Bundle;
  static readonly Cache = Cache;

  static get instance(): AssetManager {
    return assetManager;
  }

  /** The loaded assets, by uuid. */
  readonly assets = new Cache<Asset>(
    () =>
      new Map(
        assetCache()
          .loaded()
          .map((each) => [each.uuid, each]),
      ),
    (uuid, asset) => {
      const old = assetCache().get(uuid);
      if (old) assetCache().detach(old);
      if (asset) assetCache().add(asset, uuid);
    },
  );
  /** The loaded bundles, by name. */
  readonly bundles = new Cache<Bundle>(
    () => bundleState().loaded,
    (name, bundle) =>
      void (bundle ? bundleState().loaded.set(name, bundle) : bundleState().loaded.delete(name)),
  );

  /** Scripts tune Cocos's downloads with these. Copra leaves that to the browser, and ignores them. */
  readonly downloader = {
    maxConcurrency: 6,
    maxRequestsPerFrame: 6,
    maxRetryCount: 3,
    retryInterval: 2000,
    bundleVers: {} as Record<string, string>,
  };

  get main(): Bundle | null {
    return this.getBundle('main');
  }

  get resources(): Bundle | null {
    return this.getBundle('resources');
  }

  /** A bundle that has been loaded, or null. */
  getBundle(name: string): Bundle | null {
    return bundleState().loaded.get(name) ?? null;
  }

  /** Runs a bundle's scripts, and makes its assets and scenes known. An address counts by its end. */
  loadBundle(nameOrUrl: string, onComplete?: OnComplete<Bundle> | null): void;
  loadBundle(
    nameOrUrl: string,
    options: Record<string, Untyped> | null,
    onComplete?: OnComplete<Bundle> | null,
  ): void;
  loadBundle(nameOrUrl: string, ...args: unknown[]): void {
    request(() => loadBundle(nameOrUrl), parseArguments(args));
  }

  /** Forgets a bundle. Its assets stay until they are released. */
  removeBundle(bundle: Bundle): void {
    bundleState().loaded.delete(bundle?.name);
  }

  /** Loads assets by uuid, or as the objects say. A list or a `dir` gives a list. */
  loadAny<T = Untyped>(
    requests: AssetRequest | AssetRequest[],
    onComplete?: OnComplete<T> | null,
  ): void;
  loadAny<T = Untyped>(
    requests: AssetRequest | AssetRequest[],
    onProgress: OnProgress | null,
    onComplete: OnComplete<T> | null,
  ): void;
  loadAny<T = Untyped>(
    requests: AssetRequest | AssetRequest[],
    options: Record<string, Untyped> | null,
    onComplete?: OnComplete<T> | null,
  ): void;
  loadAny<T = Untyped>(
    requests: AssetRequest | AssetRequest[],
    options: Record<string, Untyped> | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<T> | null,
  ): void;
  loadAny(requests: AssetRequest | AssetRequest[], ...args: unknown[]): void {
    const callbacks = parseArguments(args);
    const list = [requests].flat();
    const objects = list.map((each) => (typeof each === 'object' && each) || {});
    const asList = Array.isArray(requests) || objects.some(({ dir }) => dir !== undefined);
    if (!objects.some(({ url }) => url))
      return requestAssets(() => list.flatMap(uuidsOf), asList, callbacks);
    const cache = assetCache();
    request(
      async (progress, hold) => {
        const remote = await Promise.all(
          objects.map((each) => each.url && loadRemoteAsset(each.url, each)),
        );
        const assets: Asset[] = [];
        for (const [i, each] of remote.entries())
          assets.push(
            ...(each ? [each] : hold(await loadAssets(cache, uuidsOf(list[i]), progress))),
          );
        return asList ? assets : assets[0];
      },
      callbacks,
      true,
    );
  }

  /** Only reads the files, so that a later load is quick. */
  preloadAny(
    requests: AssetRequest | AssetRequest[],
    onComplete?: OnComplete<Untyped> | null,
  ): void;
  preloadAny(
    requests: AssetRequest | AssetRequest[],
    optionsOrProgress: Record<string, Untyped> | OnProgress | null,
    onComplete?: OnComplete<Untyped> | null,
  ): void;
  preloadAny(
    requests: AssetRequest | AssetRequest[],
    options: Record<string, Untyped> | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<Untyped> | null,
  ): void;
  preloadAny(requests: AssetRequest | AssetRequest[], ...args: unknown[]): void {
    requestFiles(() => [requests].flat().flatMap(uuidsOf), parseArguments(args));
  }

  /** Loads a picture, a sound, JSON, text or bytes from an address. Its ending decides which. */
  loadRemote<T extends Asset>(url: string, onComplete?: OnComplete<T> | null): void;
  loadRemote<T extends Asset>(
    url: string,
    options: RemoteOptions | null,
    onComplete?: OnComplete<T> | null,
  ): void;
  loadRemote(url: string, ...args: unknown[]): void {
    const options = (typeof args[0] === 'object' && args[0]) || {};
    request(() => loadRemoteAsset(url, options as RemoteOptions), parseArguments(args), true);
  }

  /** Destroys an asset, and those of its dependencies that nothing else uses. */
  releaseAsset(asset: Asset): void {
    if (asset instanceof Asset) assetCache().release(asset);
  }

  /** Releases the loaded assets that nothing refers to, at the end of the frame. */
  releaseUnusedAssets(): void {
    for (const asset of assetCache().loaded()) assetCache().releaseIfUnused(asset);
  }

  releaseAll(): void {
    for (const asset of assetCache().loaded()) assetCache().release(asset);
  }
}

type BundleClass = Bundle;
type CacheClass<T> = Cache<T>;

// Scripts use these as types.
export declare namespace AssetManager {
  type Bundle = BundleClass;
  type Cache<T> = CacheClass<T>;
  type RequestItem = requestTypes.RequestItem;
}

export const assetManager = /* @__PURE__ */ new AssetManager();
