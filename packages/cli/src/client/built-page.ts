// The page of `copra build`. A generated entry gives it the parts of the engine that the game needs.
import { Component, js } from '@copra/cc';
import type { Plugin } from '@copra/cc';
import * as env from '@copra/cc/env';
import { createScriptRunner, installScriptEngine } from '@copra/cc/internal';
import type { AssetLoader, ProjectSettings, ScriptProgram } from '@copra/cc/internal';
import { DOWNLOAD_SHARE, openBuiltFiles } from './built-files';
import type { Features, GameSource } from './game-data';
import { play, settingsFor, showFailure, showProgress } from './play';

export interface BuiltEngine {
  /** The exports of `cc` that the game names. */
  cc: Record<string, unknown>;
  /** The names of Cocos that scripts use and Copra lacks. */
  lacking: string[];
  loaders: AssetLoader[];
  features: Features;
  makePlugins(canvas: HTMLCanvasElement, settings: ProjectSettings): Plugin[];
}

export type BuiltScripts = Omit<ScriptProgram, 'plugins'> & {
  plugins: { path: string; code: string }[];
};

function runClassicScript(text: string): void {
  document.head.appendChild(Object.assign(document.createElement('script'), { text })).remove();
}

async function start(engine: BuiltEngine, scripts: BuiltScripts, source: GameSource) {
  const { game, reader, wasm } = await openBuiltFiles(source);
  // The build makes Rapier read its WASM from here.
  Object.assign(globalThis, { copraWasm: wasm });

  for (const [name, type] of Object.entries(engine.cc)) {
    if (js.isChildClassOf(type, Component) && !js.getClassByName(`cc.${name}`))
      js.setClassAlias(type, `cc.${name}`);
  }
  const plugins = scripts.plugins.map(({ path, code }) => ({
    path,
    run: () => runClassicScript(code),
  }));
  const modules = installScriptEngine(engine.cc, env, engine.lacking);
  await play(
    {
      manifest: game.manifest,
      scene: game.scene,
      reader,
      loaders: engine.loaders,
      runScripts: createScriptRunner({ ...scripts, plugins }, modules),
      onProgress: (done, total) =>
        showProgress(DOWNLOAD_SHARE + ((1 - DOWNLOAD_SHARE) * done) / total),
    },
    (canvas) => engine.makePlugins(canvas, settingsFor(game.manifest, engine.features)),
  );
  Reflect.deleteProperty(globalThis, 'copraWasm');
}

/** Defines `startCopra`, which the file with the game's scripts calls. */
export function provideEngine(engine: BuiltEngine): void {
  const startCopra = (scripts: BuiltScripts, source: GameSource) =>
    start(engine, scripts, source).catch((error: unknown) => {
      showFailure(error);
      throw error;
    });
  Object.assign(globalThis, { startCopra });
}
