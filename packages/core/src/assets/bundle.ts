import { perGame } from '../base/per-game';
import type { Constructor, Untyped } from '../base/types';
import { classNameOf } from '../classes/class-registry';
import type { Asset } from '../object/asset';
import { assetCache } from './asset-cache';
import type { BundleRecord } from './manifest';
import { parseArguments, request } from './requests';
import type { AssetType, OnComplete, OnProgress, RequestItem } from './requests';
import { loadAssets } from './scene-assets';
import type { SceneAsset } from './tree-assets';

export interface AssetInfo {
  uuid: string;
  /** Its load path in the bundle. */
  path: string;
  ctor: Constructor<Asset>;
}

/** The bundles of the running game's project. */
export const bundleState = /* @__PURE__ */ perGame(() => ({
  records: {} as Record<string, BundleRecord>,
  /** Those whose scripts have run. */
  loaded: new Map<string, Bundle>(),
  runScripts: (_bundle: string): void | Promise<void> => {},
  scriptsRun: new Map<string, Promise<void>>(),
}));

const EMPTY: BundleRecord = { priority: 0, paths: {}, scenes: {} };

/** Scripts write paths with `./` or a slash at either end too. */
function normalize(path: string): string {
  return String(path ?? '').replace(/^\.?\/+|\/+$/g, '');
}

/** The assets of one folder, by their paths inside it. A path has no file extension. */
export class Bundle {
  readonly deps: string[] = [];

  constructor(readonly name = '') {}

  get base(): string {
    return `assets/${this.name}/`;
  }

  /** Lists the bundle's scenes by their `db://` address. */
  get config(): { name: string; scenes: Map<string, { url: string; uuid: string }> } {
    const scenes = Object.entries(this.#record.scenes).map(
      ([path, uuid]) => [`db://${path}`, { url: `db://${path}`, uuid }] as const,
    );
    return { name: this.name, scenes: new Map(scenes) };
  }

  /** The first asset at a path that has the type, or null. */
  getInfoWithPath(path: string, type?: AssetType | null): AssetInfo | null {
    return this.#infosAt(normalize(path), type)[0] ?? null;
  }

  /** Every asset of the type that lies in a folder or below it, sub-assets included. */
  getDirWithPath(path: string, type?: AssetType | null, out: AssetInfo[] = []): AssetInfo[] {
    const folder = normalize(path);
    for (const each of Object.keys(this.#record.paths)) {
      const isInside = !folder || each === folder || each.startsWith(`${folder}/`);
      if (isInside) out.push(...this.#infosAt(each, type));
    }
    return out;
  }

  getAssetInfo(uuid: string): AssetInfo | null {
    return this.getDirWithPath('').find((info) => info.uuid === uuid) ?? null;
  }

  /** The first scene whose path ends in `name`. */
  getSceneInfo(name: string): { uuid: string; url: string } | null {
    const ending = `/${normalize(name)
      .replace(/^db:\/\//, '')
      .replace(/\.scene$/, '')}.scene`;
    const found = Object.entries(this.#record.scenes).find(([path]) => `/${path}`.endsWith(ending));
    return found ? { uuid: found[1], url: `db://${found[0]}` } : null;
  }

  /**
   * Loads an asset or a list of them, with all that they depend on. The callback runs once, and
   * never before this returns.
   */
  load<T extends Asset>(path: string, onComplete?: OnComplete<T> | null): void;
  load<T extends Asset>(paths: string[], onComplete?: OnComplete<T[]> | null): void;
  load<T extends Asset>(
    path: string,
    type: AssetType<T> | null,
    onComplete?: OnComplete<T> | null,
  ): void;
  load<T extends Asset>(
    paths: string[],
    type: AssetType<T> | null,
    onComplete?: OnComplete<T[]> | null,
  ): void;
  load<T extends Asset>(
    path: string,
    onProgress: OnProgress | null,
    onComplete: OnComplete<T> | null,
  ): void;
  load<T extends Asset>(
    paths: string[],
    onProgress: OnProgress | null,
    onComplete: OnComplete<T[]> | null,
  ): void;
  load<T extends Asset>(
    path: string,
    type: AssetType<T> | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<T> | null,
  ): void;
  load<T extends Asset>(
    paths: string[],
    type: AssetType<T> | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<T[]> | null,
  ): void;
  load(paths: string | string[], ...args: unknown[]): void {
    const { type, ...callbacks } = parseArguments(args);
    requestAssets(() => this.#uuidsAt(paths, type), Array.isArray(paths), callbacks);
  }

  /** Loads every asset of the type that lies in a folder or below it. */
  loadDir<T extends Asset>(folder: string, onComplete?: OnComplete<T[]> | null): void;
  loadDir<T extends Asset>(
    folder: string,
    type: AssetType<T> | null,
    onComplete?: OnComplete<T[]> | null,
  ): void;
  loadDir<T extends Asset>(
    folder: string,
    onProgress: OnProgress | null,
    onComplete: OnComplete<T[]> | null,
  ): void;
  loadDir<T extends Asset>(
    folder: string,
    type: AssetType<T> | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<T[]> | null,
  ): void;
  loadDir(folder: string, ...args: unknown[]): void {
    const { type, ...callbacks } = parseArguments(args);
    requestAssets(() => this.#uuidsIn(folder, type), true, callbacks);
  }

  /** Only reads the files, so that a later `load` is quick. */
  preload(paths: string | string[], onComplete?: OnComplete<RequestItem[]> | null): void;
  preload(
    paths: string | string[],
    typeOrProgress: AssetType | OnProgress | null,
    onComplete?: OnComplete<RequestItem[]> | null,
  ): void;
  preload(
    paths: string | string[],
    type: AssetType | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<RequestItem[]> | null,
  ): void;
  preload(paths: string | string[], ...args: unknown[]): void {
    const { type, ...callbacks } = parseArguments(args);
    requestFiles(() => this.#uuidsAt(paths, type), callbacks);
  }

  preloadDir(folder: string, onComplete?: OnComplete<RequestItem[]> | null): void;
  preloadDir(
    folder: string,
    typeOrProgress: AssetType | OnProgress | null,
    onComplete?: OnComplete<RequestItem[]> | null,
  ): void;
  preloadDir(
    folder: string,
    type: AssetType | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<RequestItem[]> | null,
  ): void;
  preloadDir(folder: string, ...args: unknown[]): void {
    const { type, ...callbacks } = parseArguments(args);
    requestFiles(() => this.#uuidsIn(folder, type), callbacks);
  }

  /** Loads a scene without running it. Pass the result to `director.runScene`. */
  loadScene(name: string, onComplete?: OnComplete<SceneAsset> | null): void;
  loadScene(
    name: string,
    onProgress: OnProgress | null,
    onComplete: OnComplete<SceneAsset> | null,
  ): void;
  loadScene(
    name: string,
    options: Record<string, Untyped> | null,
    onComplete?: OnComplete<SceneAsset> | null,
  ): void;
  loadScene(
    name: string,
    options: Record<string, Untyped> | null,
    onProgress: OnProgress | null,
    onComplete: OnComplete<SceneAsset> | null,
  ): void;
  loadScene(name: string, ...args: unknown[]): void {
    requestAssets(() => [this.#sceneUuid(name)], false, parseArguments(args));
  }

  preloadScene(name: string, onComplete?: ((error?: Error | null) => void) | null): void;
  preloadScene(
    name: string,
    optionsOrProgress: Record<string, Untyped> | OnProgress | null,
    onComplete?: ((error?: Error | null) => void) | null,
  ): void;
  preloadScene(
    name: string,
    options: Record<string, Untyped> | null,
    onProgress: OnProgress | null,
    onComplete: ((error?: Error | null) => void) | null,
  ): void;
  preloadScene(name: string, ...args: unknown[]): void {
    requestFiles(() => [this.#sceneUuid(name)], parseArguments(args));
  }

  /** An asset that has been loaded, or null. */
  get<T extends Asset>(path: string, type?: AssetType<T> | null): T | null {
    const info = this.getInfoWithPath(path, type);
    return info && (assetCache().get(info.uuid) as T | null);
  }

  /** Destroys a loaded asset, and those of its dependencies that nothing else uses. */
  release(path: string, type?: AssetType | null): void {
    const asset = this.get(path, type);
    if (asset) assetCache().release(asset);
  }

  /** Releases its loaded assets that nothing refers to. */
  releaseUnusedAssets(): void {
    for (const asset of this.#loadedAssets()) assetCache().releaseIfUnused(asset);
  }

  releaseAll(): void {
    for (const asset of this.#loadedAssets()) assetCache().release(asset);
  }

  get #record(): BundleRecord {
    return bundleState().records[this.name] ?? EMPTY;
  }

  #loadedAssets(): Asset[] {
    return this.#uuidsIn('').flatMap((uuid) => assetCache().get(uuid) ?? []);
  }

  #infosAt(path: string, type?: AssetType | null): AssetInfo[] {
    const { paths } = this.#record;
    const cache = assetCache();
    return (Object.hasOwn(paths, path) ? paths[path] : []).flatMap((uuid) => {
      const ctor = cache.loaders.get(cache.recordOf(uuid)?.type ?? '')?.assetClass;
      const fits = ctor && (!type || ctor === type || ctor.prototype instanceof type);
      return fits ? { uuid, path, ctor: ctor as Constructor<Asset> } : [];
    });
  }

  #uuidsIn(folder: string, type?: AssetType): string[] {
    return this.getDirWithPath(folder, type).map(({ uuid }) => uuid);
  }

  #uuidsAt(paths: string | string[], type?: AssetType): string[] {
    return [paths].flat().map((path) => {
      const info = this.getInfoWithPath(path, type);
      if (info) return info.uuid;
      const [near] = this.getDirWithPath(normalize(path).replace(/\.\w+$/, ''), type);
      const hint = near ? ` It has '${near.path}'.` : '';
      const kind = type ? classNameOf(type).replace(/^cc\./, '') : 'asset';
      throw new Error(`The bundle ${this.name} has no ${kind} at '${path}'.${hint}`);
    });
  }

  #sceneUuid(name: string): string {
    const info = this.getSceneInfo(name);
    if (!info) throw new Error(`The bundle ${this.name} has no scene '${name}'.`);
    return info.uuid;
  }
}

type Callbacks = ReturnType<typeof parseArguments>;

/** @param find Gives the uuids. What it throws goes to the callback. */
export function requestAssets(find: () => string[], asList: boolean, callbacks: Callbacks): void {
  const cache = assetCache();
  request(async (progress, hold) => {
    const assets = hold(await loadAssets(cache, find(), progress));
    return asList ? assets : assets[0];
  }, callbacks);
}

export function requestFiles(find: () => string[], callbacks: Callbacks): void {
  const cache = assetCache();
  request(async (progress) => {
    const uuids = find();
    await cache.preload(uuids, progress);
    return uuids.map((uuid) => ({ id: uuid, uuid, url: cache.records[uuid].source }));
  }, callbacks);
}

/** The bundle of a project's `assets/resources` folder. */
export const resources = /* @__PURE__ */ new Bundle('resources');

/** Runs a bundle's scripts once, and lists the bundle as loaded. */
export async function loadBundle(nameOrUrl: string): Promise<Bundle> {
  const { records, loaded, runScripts, scriptsRun } = bundleState();
  const name = String(nameOrUrl).split('/').filter(Boolean).pop() ?? '';
  if (!Object.hasOwn(records, name)) {
    const known = Object.keys(records).join(', ');
    throw new Error(`The project has no bundle '${name}'. Its bundles are: ${known}.`);
  }
  if (name !== 'main' && name !== 'resources') {
    if (!scriptsRun.has(name)) scriptsRun.set(name, Promise.resolve(name).then(runScripts));
    await scriptsRun.get(name)?.catch((error: unknown) => {
      scriptsRun.delete(name);
      throw error;
    });
  }
  const bundle = loaded.get(name) ?? (name === 'resources' ? resources : new Bundle(name));
  loaded.set(name, bundle);
  return bundle;
}
