import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { COCOS_NAMES } from '@copra/cc/internal';
import { build } from 'esbuild';
import type { Plugin } from 'esbuild';
import { CLIENT_OPTIONS } from '../page/bundle-client';
import type { Reach } from './reach';
import { trimWasm } from './trim-wasm';

export interface EngineBundle {
  code: string;
  /** Rapier's WASM, if the game needs it. */
  wasm?: Uint8Array;
  /** The bytes that each source file has in the code, by absolute path. */
  inputs: Map<string, number>;
}

function entryFor({ names, loaders, features, use }: Reach): string {
  const used = new Set(use.names.map(({ name }) => name));
  const lacking = COCOS_NAMES.filter((name) => used.has(name) && !names.includes(name));
  const plugins = [
    `${features.gestures ? 'cc.inputPlugin' : 'internal.inputPluginWithoutGestures'}({ canvas })`,
    features.placeholders && 'internal.placeholderPlugin()',
    features.physics && 'internal.projectPhysics(settings)',
    features.physics2d && 'internal.projectPhysics2d(settings)',
    `internal.${features.draws3d ? 'projectRender' : 'projectRender2d'}(canvas, settings)`,
  ];
  return `
    import { provideEngine } from './built-page';
    import * as cc from './engine';
    import * as internal from './engine-internal';

    provideEngine({
      cc: { ${names.map((name) => `${name}: cc.${name}`)} },
      lacking: ${JSON.stringify(lacking)},
      loaders: [${loaders.map((name) => `internal.${name}`)}],
      features: ${JSON.stringify(features)},
      makePlugins: (canvas, settings) => [${plugins.filter(Boolean)}],
    });`;
}

/** The engine loads some parts on demand. This leaves out those that the game never asks for. */
function leaveOut({ features, names }: Reach): Plugin {
  const parts: [RegExp, boolean][] = [
    [/rapier/, features.physics === 'rapier'],
    [/planck|box2d/, features.physics2d === 'box2d'],
    [/gltf/i, names.includes('loadModel')],
    // Only a headless game measures pictures itself.
    [/image-meta/, false],
  ];
  return {
    name: 'leave-out',
    setup(bundler) {
      for (const [filter, isNeeded] of parts) {
        if (isNeeded) continue;
        bundler.onResolve({ filter }, ({ path, kind }) =>
          kind === 'dynamic-import' ? { path, namespace: 'left-out' } : undefined,
        );
      }
      bundler.onLoad({ filter: /./, namespace: 'left-out' }, ({ path }) => ({
        contents: `throw new Error(${JSON.stringify(`This build does not contain ${path}.`)})`,
      }));
    },
  };
}

/**
 * The features of Rapier that Copra has no API for: vehicles, PID controllers, convex decomposition,
 * voxels and soft bodies. Every world makes an empty set of soft bodies, and lists it.
 */
const UNUSED_IN_RAPIER =
  /^raw(dynamicraycastvehicle|pidcontroller|vhacd|shape_convexDecomp|softbodybuilder|softbodytear|softbodyset_(?!new|forEach|len|contains))|[vV]oxel/;

/** Rapier's package holds its WASM as base64, which is a third larger and compresses badly. */
function takeOutWasm(onWasm: (bytes: Uint8Array) => void): Plugin {
  return {
    name: 'take-out-wasm',
    setup(bundler) {
      bundler.onLoad({ filter: /rapier3d-compat.*rapier\.mjs$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replace(
          /[\w$]+\.toByteArray\("(AGFzbQ[^"]+)"\)\.buffer/,
          (_, base64: string) => {
            onWasm(trimWasm(Buffer.from(base64, 'base64'), UNUSED_IN_RAPIER));
            return 'globalThis.copraWasm';
          },
        ),
      }));
    },
  };
}

/** Bundles the parts of the engine that a game can reach, as one classic script. */
export async function bundleEngine(reach: Reach): Promise<EngineBundle> {
  let wasm: Uint8Array | undefined;
  const { absWorkingDir } = CLIENT_OPTIONS;
  const { outputFiles, metafile } = await build({
    ...CLIENT_OPTIONS,
    stdin: { contents: entryFor(reach), resolveDir: absWorkingDir },
    plugins: [leaveOut(reach), takeOutWasm((bytes) => (wasm = bytes))],
    format: 'iife',
    minify: true,
    charset: 'utf8',
    banner: { js: '"use strict";' },
    define: { 'import.meta.url': 'document.baseURI' },
    metafile: true,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([path, { bytesInOutput }]) => [resolve(absWorkingDir, path), bytesInOutput] as const);
  return { code: outputFiles[0].text, wasm, inputs: new Map(inputs) };
}
