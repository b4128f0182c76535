export { AssetManager, assetManager } from './asset-manager';
export type { AssetRequest } from './asset-manager';
export { resources } from './bundle';
export type { AssetInfo } from './bundle';
export { BufferAsset, JsonAsset, TextAsset } from './data-assets';
export { CCLoader, loader } from './old-loader';
export type { RemoteOptions } from './remote';
export { SceneAsset } from './tree-assets';
