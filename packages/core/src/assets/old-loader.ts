import { perGame } from '../base/per-game';
import type { Untyped } from '../base/types';
import { director, DirectorEvent } from '../game/director';
import type { Asset } from '../object/asset';
import { assetCache } from './asset-cache';
import { assetManager } from './asset-manager';
import { resources } from './bundle';
import { parseArguments } from './requests';
import type { AssetType } from './requests';

/** The old calls take a path with its file extension too. */
function pathOf(path: string, type?: AssetType): string {
  return resources.getInfoWithPath(path, type) ? path : String(path).replace(/\.\w+$/, '');
}

const autoReleased = /* @__PURE__ */ perGame(() => {
  const assets = new Set<Asset>();
  director.on(DirectorEvent.AFTER_SCENE_LAUNCH, () => {
    for (const asset of assets) assetCache().releaseIfUnused(asset);
    assets.clear();
  });
  return assets;
});

/** Loading under the names of Creator 2.x, which Cocos 3.x still has. */
export class CCLoader {
  readonly downloader = {
    loadSubpackage: (name: string, onComplete?: (error: Error | null) => void): void =>
      assetManager.loadBundle(name, onComplete),
  };

  getXMLHttpRequest(): Untyped {
    return new (globalThis as Untyped).XMLHttpRequest();
  }

  /** Loads a remote file, given as an address or as `{ url, type }`. */
  load(what: string | { url: string; type?: string }, ...args: Untyped[]): void {
    const { url, type } = typeof what === 'string' ? { url: what, type: undefined } : what;
    assetManager.loadRemote(url, { ext: type && `.${type}` }, parseArguments(args).onComplete);
  }

  /** As `resources.load`. */
  loadRes(path: string, ...args: Untyped[]): void {
    const { type, onProgress = null, onComplete } = parseArguments(args);
    resources.load(pathOf(path, type), type ?? null, onProgress, onComplete ?? (() => {}));
  }

  loadResArray(paths: string[], ...args: Untyped[]): void {
    const { type, onProgress = null, onComplete } = parseArguments(args);
    const exact = paths.map((path) => pathOf(path, type));
    resources.load(exact, type ?? null, onProgress, onComplete ?? (() => {}));
  }

  /** As `resources.loadDir`. The callback also gets the assets' paths. */
  loadResDir(folder: string, ...args: Untyped[]): void {
    const { type, onProgress = null, onComplete } = parseArguments(args);
    const paths = resources.getDirWithPath(folder, type).map(({ path }) => path);
    resources.loadDir(folder, type ?? null, onProgress, (error, assets) =>
      (onComplete as Untyped)?.(error, assets, paths),
    );
  }

  getRes<T extends Asset>(path: string, type?: AssetType<T>): T | null {
    return (assetCache().get(path) as T | null) ?? resources.get(pathOf(path, type), type);
  }

  /** The uuids of all that an asset needs, and then its own. */
  getDependsRecursively(owner: Asset | string): string[] {
    const uuids = new Set([typeof owner === 'string' ? owner : owner?._uuid].filter(Boolean));
    for (const uuid of uuids) {
      for (const each of assetCache().recordOf(uuid)?.dependencies ?? []) uuids.add(each);
    }
    return [...uuids].reverse();
  }

  /** Releases assets, given as themselves or by uuid. */
  release(what: Asset | string | (Asset | string)[]): void {
    for (const each of [what].flat()) {
      assetManager.releaseAsset(
        typeof each === 'string' ? (assetCache().get(each) as Asset) : each,
      );
    }
  }

  releaseAsset(asset: Asset): void {
    assetManager.releaseAsset(asset);
  }

  releaseRes(path: string, type?: AssetType): void {
    resources.release(pathOf(path, type), type);
  }

  /** Releases an asset when the next scene has started, unless something refers to it then. */
  setAutoRelease(what: Asset | string, autoRelease: boolean): void {
    const asset = typeof what === 'string' ? this.getRes(what) : what;
    if (asset) autoReleased()[autoRelease ? 'add' : 'delete'](asset);
  }

  /** The same as `setAutoRelease`, since an asset's unused dependencies are released with it. */
  setAutoReleaseRecursively(what: Asset | string, autoRelease: boolean): void {
    this.setAutoRelease(what, autoRelease);
  }

  releaseAll(): void {
    assetManager.releaseAll();
  }
}

export const loader = /* @__PURE__ */ new CCLoader();
