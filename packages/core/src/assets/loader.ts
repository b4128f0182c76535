import type { Asset } from '../object/asset';
import type { Node } from '../scene/node/node';
import type { SavedTree } from '../scene/saved/saved-tree';
import type { AssetRecord } from './manifest';

/** Turns a path of the imported project into bytes: over HTTP, from disk, or from the page itself. */
export interface AssetReader {
  read(path: string): Promise<Uint8Array>;
  /** An address at which a browser finds the file itself, if there is one. */
  urlOf?(path: string): string | undefined;
}

/** What a loader makes one asset from. */
export interface LoadInput<Data> {
  readonly record: AssetRecord;
  /** What the importer wrote. It is shared between loads, so do not change it. */
  readonly data: Data;
  /** The content of the record's file. Empty if it has none, or if the loader did not need it. */
  readonly bytes: Uint8Array;
  /** The address of the record's file, if the reader has one. */
  readonly url: string | undefined;
  /** The dependency that `{ __uuid__ }` names. It is null if the project lacks that asset. */
  asset<T extends Asset>(reference: { __uuid__: string } | null | undefined): T | null;
  /**
   * Turns a value in Cocos's saved form into objects: `{ __uuid__ }` into an asset, and
   * `{ __type__ }` into a value type or an instance of a registered class.
   */
  restore(value: unknown): unknown;
  /** Makes the nodes and components of a scene or a prefab, and returns the root. */
  restoreTree(tree: SavedTree): Node;
  /** Reports a problem that the load survives. The message gets the file's name. */
  report(message: string): void;
}

/** Fills one type of asset. The cache makes the asset first, so that two may refer to each other. */
export interface AssetLoader<T extends Asset = Asset, Data = never> {
  /** The `type` of the records that it loads. */
  readonly type: string;
  readonly assetClass: new () => T;
  /**
   * The endings of the addresses that `loadRemote` gives to it, such as `.png`. Such a load has
   * bytes and a url, but its data is undefined.
   */
  readonly extensions?: readonly string[];
  /** False saves reading the file, as for music that streams from `url`. By default it is read. */
  needsBytes?(data: Data, url: string | undefined): boolean;
  /** An exception fails the load. The asset frees what it holds when it is destroyed. */
  load(asset: T, input: LoadInput<Data>): void | Promise<void>;
}
