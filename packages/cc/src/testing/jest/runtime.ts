// The jest preset inside the sandbox. Scripts are modules of jest here, so each runs once per test
// file, and a class that a test imports is the class that a scene uses.
import { fork } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ModuleLinks } from '@copra/project/internal';
import * as env from '../../env';
import * as cc from '../../index';
import { COCOS_NAMES, installScriptEngine } from '../../scripts';
import { evaluatePlugin } from '../../scripts/evaluate-scripts';
import { ScriptLinker } from '../../scripts/script-linker';
import type { CommonJsModule, ModuleBody } from '../../scripts/script-linker';
import { scriptGlobals } from '../browser/script-globals';
import { diskReader } from '../disk-reader';
import type { OpenedProject } from '../open-project';
import type { ImportAnswer } from './import-process';

/** What the transformer knows about a script. */
export interface JestScript {
  root: string;
  links: ModuleLinks;
  /** The paths of the project's plugin scripts, which run before any module. */
  plugins: string[];
}

type Require = (specifier: string) => object;

const engine = installScriptEngine(cc, env, COCOS_NAMES);
const linkers = new Map<string, ScriptLinker>();
const imports = new Map<string, Promise<ImportAnswer>>();

function linkerOf(root: string, plugins: string[], require: Require): ScriptLinker {
  let linker = linkers.get(root);
  if (linker) return linker;
  linkers.set(root, (linker = new ScriptLinker(engine)));
  for (const path of plugins) {
    try {
      require(join(root, path));
    } catch (error) {
      linker.failures.set(path, { error, exports: {} });
    }
  }
  return linker;
}

export function runPlugin(plugin: { path: string; code: string }): void {
  evaluatePlugin(plugin, scriptGlobals);
}

export function runScript(
  { root, links, plugins }: JestScript,
  module: CommonJsModule,
  require: Require,
  makeBody: (globals: typeof scriptGlobals) => ModuleBody,
): void {
  // The user's `moduleNameMapper` may know a name that the project does not.
  const loadOther = (specifier: string) => {
    try {
      return require(specifier);
    } catch {
      return undefined;
    }
  };
  const load = (path: string) => require(resolve(root, path));
  linkerOf(root, plugins, require).run(links, module, makeBody(scriptGlobals), load, loadOther);
}

function importElsewhere(script: string, request: string): Promise<ImportAnswer> {
  return new Promise((succeed, fail) => {
    // Jest gives a test its own copy of the environment, in which it may have set COPRA_CACHE.
    fork(script, [request], { execArgv: [], env: process.env })
      .on('message', (text) => succeed(JSON.parse(text as string)))
      .on('error', fail)
      .on('close', (status) => fail(new Error(`The import ended with status ${status}.`)));
  });
}

/** @param ownFolder The folder of this file. */
export async function openProjectInJest(
  folder: string,
  wanted: string | false | undefined,
  require: Require,
  ownFolder: string,
): Promise<OpenedProject> {
  const request = JSON.stringify([resolve(folder), wanted]);
  if (!imports.has(request))
    imports.set(request, importElsewhere(join(ownFolder, 'import-process.js'), request));
  const answer = await imports.get(request)!;
  if ('error' in answer) throw new Error(answer.error);

  const { project, scene, bundles } = answer;
  const { manifest, problems, scripts } = project;
  const root = realpathSync(project.root);
  const reported = new Set<string>();
  const runScripts = (bundle: string): Promise<void> => {
    if (bundle === 'main') reported.clear();
    const load = (path: string) => require(join(root, path));
    return linkerOf(root, answer.plugins, require).runAll(bundles[bundle] ?? [], load, reported);
  };
  return {
    root,
    manifest,
    reader: diskReader(project.folder),
    scene,
    problems,
    scripts,
    runScripts,
  };
}
