import { ccclass } from '../classes/class-decorators';
import { savedIds } from '../game/running-scene';
import { Asset } from '../object/asset';
import { Scene } from '../scene/node/scene';
import { Prefab } from '../scene/saved/instantiate';
import type { SavedTree } from '../scene/saved/saved-tree';
import type { AssetLoader } from './loader';

/** A loaded scene that does not run yet. Each load makes a new one. */
@ccclass('cc.SceneAsset')
export class SceneAsset extends Asset {
  scene: Scene | null = null;
  /** @internal The assets on which its scene holds a reference, once it has left the cache. */
  _dependencies: Asset[] = [];

  /** @internal A scene that runs keeps its assets. One that never ran has no other end than this. */
  override _onPreDestroy(): void {
    if (this.scene?.activeInHierarchy) return;
    for (const asset of this._dependencies.splice(0)) asset.decRef();
  }
}

export const sceneLoader: AssetLoader<SceneAsset, SavedTree> = {
  type: 'cc.SceneAsset',
  assetClass: SceneAsset,
  load(asset, input) {
    const root = input.restoreTree(input.data);
    if (!(root instanceof Scene)) throw new Error('its root is not a scene');
    root.children.forEach((child, i) => savedIds.set(child, `${asset.uuid} ${i}`));
    asset.scene = root;
  },
};

export const prefabLoader: AssetLoader<Prefab, SavedTree> = {
  type: 'cc.Prefab',
  assetClass: Prefab,
  load(asset, input) {
    asset.data = input.restoreTree(input.data);
  },
};
