import { addSceneSource } from '../game/director';
import { assetCache } from './asset-cache';
import { Bundle, bundleState, resources } from './bundle';
import type { AssetReader } from './loader';
import type { Manifest } from './manifest';
import { keepAssetsOfPersistentNodes } from './scene-assets';

/**
 * Gives the running game the assets and scenes of an imported project.
 *
 * @param runScripts Runs the scripts of a bundle other than `main` and `resources`, when it loads.
 */
export function openAssets(
  manifest: Manifest,
  reader: AssetReader,
  runScripts: (bundle: string) => void | Promise<void>,
): void {
  Object.assign(assetCache(), { records: manifest.assets, reader });
  const { loaded } = Object.assign(bundleState(), { records: manifest.bundles, runScripts });
  loaded.set('main', new Bundle('main'));
  if (manifest.bundles.resources) loaded.set('resources', resources);
  keepAssetsOfPersistentNodes();

  const bundleOf = (scene: string): Bundle | undefined =>
    [...loaded.values()].find((bundle) => bundle.getSceneInfo(scene));
  addSceneSource({
    has: (name) => bundleOf(name) !== undefined,
    list: () =>
      [...loaded.keys()].flatMap((name) =>
        Object.entries(manifest.bundles[name]?.scenes ?? {}).map(([path, uuid]) => ({
          url: `db://${path}`,
          uuid,
        })),
      ),
    load: (name, done) =>
      bundleOf(name)?.loadScene(name, (error, asset) => done(error, asset?.scene ?? undefined)),
    preload: (name, onProgress, done) =>
      bundleOf(name)?.preloadScene(name, onProgress ?? null, (error) => done(error ?? null)),
  });
}
