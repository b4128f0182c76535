// How long the assets of a loaded scene stay.
import { getClassMetadata } from '../classes/metadata';
import { director, DirectorEvent } from '../game/director';
import { Asset } from '../object/asset';
import { Component } from '../scene/component/component';
import { Node } from '../scene/node/node';
import type { Scene } from '../scene/node/scene';
import type { AssetCache, LoadProgress } from './asset-cache';
import { SceneAsset } from './tree-assets';

/** Lets a scene hold one reference on each asset until it is destroyed. */
function holdUntilDestroyed(scene: Scene, assets: Asset[]): void {
  scene.once('node-destroyed', () => {
    for (const asset of assets.splice(0)) asset.decRef(scene.autoReleaseAssets);
  });
}

/**
 * Loads assets, as `AssetCache.load` does. A scene can run only once, so it leaves the cache, and
 * its dependencies last as long as it does.
 */
export async function loadAssets(
  cache: AssetCache,
  uuids: readonly string[],
  onProgress: LoadProgress,
): Promise<Asset[]> {
  const assets = await cache.load(uuids, onProgress);
  for (const asset of assets) {
    if (!(asset instanceof SceneAsset && asset.scene && asset.__owner)) continue;
    asset._dependencies = cache.detach(asset);
    holdUntilDestroyed(asset.scene, asset._dependencies);
  }
  return assets;
}

function collectAssets(value: unknown, found: Set<Asset>, seen: Set<unknown>): void {
  if (value instanceof Asset) return void (value.__owner && found.add(value));
  if (typeof value !== 'object' || !value || value instanceof Node || seen.has(value)) return;
  seen.add(value);
  const visit = (item: unknown): void => {
    if (!(item instanceof Component)) collectAssets(item, found, seen);
  };
  if (Array.isArray(value)) return value.forEach(visit);
  for (const [key, { serializable }] of getClassMetadata(value.constructor ?? Object).properties) {
    if (serializable) visit(Reflect.get(value, key));
  }
}

/** Keeps what persistent nodes use, also when the scene that brought it releases its assets. */
export function keepAssetsOfPersistentNodes(): void {
  director.on(DirectorEvent.BEFORE_SCENE_LAUNCH, (scene: Scene) => {
    const found = new Set<Asset>();
    const seen = new Set();
    for (const root of scene.children.filter((node) => director.isPersistRootNode(node))) {
      root.walk((node) => node.components.forEach((each) => collectAssets(each, found, seen)));
    }
    for (const asset of found) asset.addRef();
    holdUntilDestroyed(scene, [...found]);
  });
}
