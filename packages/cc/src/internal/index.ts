// For the `copra` command and the scripts that it compiles. It is no part of the public API.
export { enterScript, leaveScript } from '@copra/core/internal';
export type { AssetLoader, AssetReader, Manifest, ProjectSettings } from '@copra/core/internal';
export * from '../scripts';
