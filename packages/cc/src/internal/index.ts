// For the `copra` command and the scripts that it compiles. It is no part of the public API.
export * from '@copra/audio/internal';
export * from '@copra/core/internal';
export * from '@copra/input/internal';
export * from '@copra/physics/internal';
export * from '@copra/render/internal';

export { registerBuiltInComponents } from '../built-in-components';
export { hasPlaceholder, placeholderPlugin } from '../placeholders/plugin';
export { httpReader } from '../project/http-reader';
export { allLoaders } from '../project/loaders';
export {
  projectPhysics,
  projectPhysics2d,
  projectRender,
  projectRender2d,
} from '../project/plugins';
export { startProject } from '../project/start-project';
export type { ProjectStart } from '../project/start-project';
export { scriptGlobals } from '../testing/browser/script-globals';
export { findTapPoint } from '../testing/tap-point';
export * from '../scripts';
export { seededRandom } from '../testing/seed';
