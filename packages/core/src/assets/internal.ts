export type { SavedObject, SavedOverride, SavedTree } from '../scene/saved/saved-tree';
export type { AssetLoader, AssetReader, LoadInput } from './loader';
export type { AssetRecord, BundleRecord, Manifest, ProjectSettings } from './manifest';
export { decodeText, describeUrl, loadFromUrl, readUrl } from './read-url';
export type { ProgressListener } from './read-url';
export type * from './effect-data';
