import * as audio from '@copra/audio/internal';
import * as core from '@copra/core/internal';
import type { AssetLoader } from '@copra/core/internal';
import * as physics from '@copra/physics/internal';
import * as render from '@copra/render/internal';

/** The loaders of every package. A build imports those that it needs by name instead. */
export function allLoaders(): AssetLoader[] {
  return [core, audio, physics, render]
    .flatMap((exports) => Object.entries(exports))
    .flatMap(([name, value]) => (name.endsWith('Loader') ? (value as AssetLoader) : []));
}
