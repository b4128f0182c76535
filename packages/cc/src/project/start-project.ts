import { definePlugin, director, game, Layers, macro } from '@copra/core';
import type { IGameConfig, SceneAsset } from '@copra/core';
import {
  addLoaders,
  loadBundle,
  markAsCocosProject,
  onGameEnd,
  openAssets,
  requestAssets,
  setFirstScene,
} from '@copra/core/internal';
import type { AssetLoader, AssetReader, Manifest } from '@copra/core/internal';

export interface ProjectStart extends IGameConfig {
  manifest: Manifest;
  reader: AssetReader;
  loaders: Iterable<AssetLoader>;
  /** Runs a bundle's scripts. Those of `main` include the scripts of `resources`. */
  runScripts(bundle: string): void | Promise<void>;
  /** The uuid of the scene to run, or false for none. */
  scene: string | false;
  /** Counts the assets of that scene. */
  onProgress?(done: number, total: number): void;
}

function applySettings({ settings }: Manifest): void {
  for (const { name, bit } of settings.layers) {
    if (!(name in Layers.Enum)) Layers.addLayer(name, bit);
  }
  const added = Object.keys(settings.macros).filter((name) => !(name in macro));
  Object.assign(macro, settings.macros);
  onGameEnd(() => added.forEach((name) => Reflect.deleteProperty(macro, name)));
}

async function runFirstScene(uuid: string, { manifest, onProgress }: ProjectStart): Promise<void> {
  const [bundle, { scenes }] = Object.entries(manifest.bundles).find(([, each]) =>
    Object.values(each.scenes).includes(uuid),
  ) ?? ['main', manifest.bundles.main];
  await loadBundle(bundle);
  setFirstScene(Object.keys(scenes).find((path) => scenes[path] === uuid));
  const asset = await new Promise<SceneAsset>((resolve, reject) =>
    requestAssets(() => [uuid], false, {
      onProgress,
      onComplete: (error, loaded: SceneAsset) => (error ? reject(error) : resolve(loaded)),
    }),
  );
  director.runSceneImmediate(asset);
}

/** Starts a game with a project's settings, runs its scripts, and runs its first scene. */
export async function startProject(start: ProjectStart): Promise<void> {
  const { manifest, reader, loaders, runScripts, scene } = start;
  // It comes first, because other plugins may ask while they are set up.
  const rules = definePlugin({ name: 'cocos-project', setUp: () => (markAsCocosProject(), {}) });
  await game.init({
    ...start,
    plugins: [rules, ...(start.plugins ?? [])],
    strict: start.strict ?? false,
    designResolution: start.designResolution ?? manifest.settings.designResolution,
  });
  try {
    applySettings(manifest);
    addLoaders(loaders);
    openAssets(manifest, reader, runScripts);
    await runScripts('main');
    await game._finishInit();
    if (scene) await runFirstScene(scene, start);
  } catch (error) {
    game.end();
    throw error;
  }
}
