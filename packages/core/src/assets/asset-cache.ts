import { warnOnce } from '../base/log';
import { perGame } from '../base/per-game';
import { addSystem } from '../frame/systems';
import type { Asset, AssetOwner } from '../object/asset';
import { isValid } from '../object/cc-object';
import { createLoadInput } from './load-input';
import type { AssetFiles } from './load-input';
import type { AssetLoader, AssetReader } from './loader';
import type { AssetRecord } from './manifest';
import { decodeText } from './read-url';

export type LoadProgress = (finished: number, total: number, uuid: string) => void;

interface Entry {
  readonly asset: Asset;
  /** The assets on which it holds one reference each. */
  readonly held: Asset[];
  /** Settles when its loader has finished, and never rejects. Null after that. */
  building: Promise<void> | null;
  /** Why its loader failed. */
  error?: Error;
}

/** One call of `load`, after its files were read. */
interface Load {
  readonly files: Map<string, AssetFiles>;
  /** The entries whose loaders it waits for. */
  readonly waiting: Set<Entry>;
  readonly isScene: boolean;
}

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);

function failure(record: AssetRecord, cause: unknown): Error {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new Error(`Could not load ${record.source}: ${reason}`, { cause });
}

/**
 * The loaded assets of a game, with their dependencies.
 *
 * A load first reads every file that it needs. If a read fails, nothing has changed, and the load
 * can be tried again. Then the loaders run, dependencies first. If one fails, so do those that
 * depend on it, and none of them is kept. Only a scene runs without such a dependency.
 */
export class AssetCache implements AssetOwner {
  records: Record<string, AssetRecord> = {};
  reader: AssetReader | null = null;
  readonly loaders = new Map<string, AssetLoader>();
  private readonly entries = new Map<string, Entry>();
  private readonly reads = new Map<string, Promise<AssetFiles>>();
  private readonly candidates = new Set<Asset>();

  constructor() {
    addSystem(this);
  }

  recordOf(uuid: string): AssetRecord | undefined {
    return Object.hasOwn(this.records, uuid) ? this.records[uuid] : undefined;
  }

  /** The asset, if it has been loaded and not released. */
  get(uuid: string): Asset | null {
    const entry = this.entryOf(uuid);
    return entry && !entry.building ? entry.asset : null;
  }

  loaded(): Asset[] {
    return [...this.entries.keys()].flatMap((uuid) => this.get(uuid) ?? []);
  }

  /** Reads the files of these assets and of their dependencies, so that a later load need not. */
  async preload(
    uuids: readonly string[],
    onProgress?: LoadProgress,
  ): Promise<Map<string, AssetFiles>> {
    const files = new Map<string, AssetFiles>();
    let total = 0;
    // An asset may be released while the others are read.
    for (;;) {
      const missing = this.closureOf(uuids).filter((uuid) => !files.has(uuid));
      if (missing.length === 0) break;
      total += missing.length;
      const reading = missing.map((uuid) => this.read(uuid));
      for (const read of reading) read.catch(() => {});
      // In a fixed order, so that progress ends with the first failure and a run repeats.
      for (const [i, uuid] of missing.entries()) {
        files.set(uuid, await reading[i]);
        onProgress?.(files.size, total, uuid);
      }
    }
    if (total === 0) uuids.forEach((uuid, i) => onProgress?.(i + 1, uuids.length, uuid));
    return files;
  }

  /** The caller gets one reference on each asset, so that none is released before it arrives. */
  async load(uuids: readonly string[], onProgress?: LoadProgress): Promise<Asset[]> {
    let files = await this.preload(uuids, onProgress);
    while (this.closureOf(uuids).some((uuid) => !files.has(uuid)))
      files = await this.preload(uuids);
    const waiting = new Set<Entry>();
    const isScene = uuids.some((uuid) => this.recordOf(uuid)?.type === 'cc.SceneAsset');
    const entries = uuids.map((uuid) => this.build(uuid, { files, waiting, isScene }));
    for (const entry of entries) entry?.asset.addRef();
    for (const entry of waiting) await entry.building;
    const failed = entries.findIndex((entry) => !entry || entry.error);
    if (failed < 0) return entries.map((entry) => (entry as Entry).asset);
    for (const entry of entries) entry?.asset.decRef(false);
    const record = this.records[uuids[failed]];
    throw entries[failed]?.error ?? failure(record, `Copra has no loader for ${record.type}`);
  }

  /** Takes in an asset that no manifest lists, such as a remote file. */
  add(asset: Asset, uuid: string): void {
    asset._uuid = uuid;
    asset.__owner = this;
    this.entries.set(uuid, { asset, held: [], building: null });
  }

  /** Forgets an asset without destroying it. The caller takes over its references. */
  detach(asset: Asset): Asset[] {
    const entry = this.entries.get(asset._uuid);
    if (entry?.asset !== asset) return [];
    this.entries.delete(asset._uuid);
    asset.__owner = null;
    return entry.held;
  }

  /** Destroys an asset, whatever refers to it. Its dependencies follow if nothing else needs them. */
  release(asset: Asset): void {
    const held = this.detach(asset);
    asset.destroy();
    for (const dependency of held) dependency.decRef();
  }

  releaseIfUnused(asset: Asset): void {
    this.candidates.add(asset);
  }

  finish(): void {
    if (this.candidates.size === 0) return;
    for (const asset of this.candidates) {
      this.candidates.delete(asset);
      if (asset.__owner && !this.isInUse(asset)) this.release(asset);
    }
  }

  dispose(): void {
    for (const { asset } of [...this.entries.values()]) this.release(asset);
  }

  private entryOf(uuid: string): Entry | undefined {
    const entry = this.entries.get(uuid);
    if (!entry || isValid(entry.asset, true)) return entry;
    // A script destroyed it.
    this.release(entry.asset);
    return undefined;
  }

  /** The assets among these and their dependencies that have to be read. */
  private closureOf(uuids: readonly string[]): string[] {
    const seen = new Set(uuids);
    const missing: string[] = [];
    for (const uuid of seen) {
      const record = this.recordOf(uuid);
      if (!record || !this.loaders.has(record.type) || this.entryOf(uuid)) continue;
      missing.push(uuid);
      for (const dependency of record.dependencies ?? []) seen.add(dependency);
    }
    return missing;
  }

  private read(uuid: string): Promise<AssetFiles> {
    let reading = this.reads.get(uuid);
    if (reading) return reading;
    const record = this.records[uuid];
    reading = this.readFiles(record).catch((cause: unknown) => {
      this.reads.delete(uuid);
      throw failure(record, cause);
    });
    this.reads.set(uuid, reading);
    return reading;
  }

  private async readFiles({ type, data, dataFile, file }: AssetRecord): Promise<AssetFiles> {
    const reader = this.reader as AssetReader;
    if (dataFile) data = JSON.parse(decodeText(await reader.read(dataFile)));
    const url = file && reader.urlOf?.(file);
    const wanted = file && this.loaders.get(type)?.needsBytes?.(data as never, url) !== false;
    return { data, url, bytes: wanted ? await reader.read(file) : NO_BYTES };
  }

  /** Starts an asset's loader after those of its dependencies, and adds all to `waiting`. */
  private build(uuid: string, load: Load): Entry | undefined {
    const { files, waiting, isScene } = load;
    const record = this.recordOf(uuid);
    const loader = record && this.loaders.get(record.type);
    const known = this.entryOf(uuid);
    if (known?.building && !waiting.has(known)) {
      waiting.add(known);
      for (const { _uuid } of known.held) if (this.entries.has(_uuid)) this.build(_uuid, load);
    }
    const read = files.get(uuid);
    if (known || !loader || !read) return known;

    const asset = new loader.assetClass();
    asset._name = record.name;
    asset.nativeUrl = read.url ?? '';
    this.add(asset, uuid);
    this.reads.delete(uuid);
    const entry = this.entries.get(uuid) as Entry;
    const dependencies = new Map<string, Entry>();
    for (const each of record.dependencies ?? []) {
      const dependency = this.build(each, load);
      if (dependency) dependencies.set(each, dependency);
      if (dependency && dependency !== entry) entry.held.push(dependency.asset.addRef());
    }
    // In a cycle, the asset that was reached first has no promise yet. So none waits for itself.
    const before = [...dependencies.values()].flatMap(({ building }) => building ?? []);
    const input = createLoadInput(record, read, (each) => {
      const dependency = dependencies.get(each);
      return dependency && !dependency.error ? dependency.asset : null;
    });
    entry.building = Promise.all(before)
      .then(() => {
        if (!isScene) entry.error = [...dependencies.values()].find(({ error }) => error)?.error;
        if (entry.error) throw entry.error;
        return asset.__owner ? loader.load(asset, input) : undefined;
      })
      .catch((cause: unknown) => {
        entry.error ??= failure(record, cause);
        if (isScene) warnOnce(entry.error.message);
        this.release(asset);
      })
      .then(() => void (entry.building = null));
    waiting.add(entry);
    return entry;
  }

  /** Whether anything refers to an asset, apart from its own dependencies in a cycle. */
  private isInUse(asset: Asset): boolean {
    if (asset.refCount === 0) return false;
    const heldBy = (each: Asset): Asset[] => this.entries.get(each._uuid)?.held ?? [];
    const inner = new Map([[asset, 0]]);
    for (const each of inner.keys()) {
      for (const held of heldBy(each)) inner.set(held, (inner.get(held) ?? 0) + 1);
    }
    const used = new Set(
      [...inner].flatMap(([each, count]) => (each.refCount > count ? each : [])),
    );
    for (const each of used) for (const held of heldBy(each)) used.add(held);
    return used.has(asset);
  }
}

export const assetCache = /* @__PURE__ */ perGame(() => new AssetCache());

/** Lets the running game load these types of asset. */
export function addLoaders(loaders: Iterable<AssetLoader>): void {
  for (const loader of loaders) assetCache().loaders.set(loader.type, loader);
}
