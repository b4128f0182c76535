export type { SavedObject, SavedOverride, SavedTree } from '../scene/saved/saved-tree';
export type { AssetLoader, AssetReader, LoadInput } from './loader';
export type { AssetRecord, BundleRecord, Manifest, ProjectSettings } from './manifest';
