// The jest preset's transformer. It runs outside jest's sandbox. A Cocos project's scripts go through
// Copra's compiler, Copra and three.js through esbuild, and all else through ts-jest.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ProjectError } from '@copra/project';
import {
  compileModuleSync,
  compilePlugins,
  compileSingleScript,
  readScripts,
} from '@copra/project/internal';
import type { ScriptProject } from '@copra/project/internal';
import { bodySource } from '../../scripts/evaluate-scripts';
import { scriptGlobals } from '../browser/script-globals';
import type { JestScript } from './runtime';

interface TransformOptions {
  config: { rootDir: string; cacheDirectory: string };
  configString: string;
  instrument: boolean;
  /** Jest makes a new one for each test file. */
  cacheFS: object;
}

interface Transformer {
  getCacheKey(source: string, file: string, options: TransformOptions): string;
  process(source: string, file: string, options: TransformOptions): { code: string; map?: string };
}

const OWN_FILE = fileURLToPath(import.meta.url);
const RUNTIME = JSON.stringify(join(OWN_FILE, '../runtime.js'));
const TEST = /\.(test|spec)\.\w+$|[\\/]__(tests|mocks)__[\\/]/;
const LIBRARY = /[\\/]node_modules[\\/].*\.m?js$/;
const LIBRARY_SETTINGS = { useDefineForClassFields: true, allowDeclareFields: true };

type Projects = Map<string, ReturnType<typeof readProject>>;
const projectsByTestFile = new WeakMap<object, Projects>();

/** A game that is made in code may have an `assets` folder too. It keeps ts-jest's options. */
function isFromCocos(root: string): boolean {
  const names = readdirSync(join(root, 'assets'), { recursive: true, encoding: 'utf8' });
  return names.some((name) => /\.(meta|scene)$/.test(name));
}

function readProject(root: string) {
  try {
    const project: ScriptProject = readScripts(root);
    if (!isFromCocos(root)) return undefined;
    return { project, plugins: compilePlugins(root, project.scripts, []) };
  } catch (error) {
    if (error instanceof ProjectError) return undefined;
    throw error;
  }
}

/** The folders that would be a project's root if the file were one of its scripts. */
function possibleRoots(file: string): string[] {
  const roots = [];
  for (let at = dirname(file); at !== dirname(at); at = dirname(at))
    if (/[\\/](assets|extensions)$/.test(at)) roots.push(dirname(at));
  return roots;
}

/** Undefined if the file is no script of a Cocos project. */
function transformScript(source: string, file: string, { cacheFS, config }: TransformOptions) {
  if (TEST.test(file) || LIBRARY.test(file)) return undefined;
  const projects: Projects = projectsByTestFile.get(cacheFS) ?? new Map();
  projectsByTestFile.set(cacheFS, projects);
  for (const root of possibleRoots(file)) {
    if (!projects.has(root)) projects.set(root, readProject(root));
    const { project, plugins } = projects.get(root) ?? {};
    const path = relative(root, file).replaceAll(sep, '/');
    if (!project || !plugins || !project.scripts.some((script) => script.path === path)) continue;

    const plugin = plugins.find((each) => each.path === path);
    if (plugin) return { code: `require(${RUNTIME}).runPlugin(${JSON.stringify(plugin)});` };
    const { code, map, ...links } = compileSingleScript(
      project,
      path,
      source,
      config.cacheDirectory,
    );
    const body = bodySource(code, scriptGlobals);
    const script: JestScript = { root, links, plugins: plugins.map((each) => each.path) };
    return {
      code: `require(${RUNTIME}).runScript(${JSON.stringify(script)}, module, require, ${body});`,
      map: map && JSON.stringify({ ...JSON.parse(map), sources: [file] }),
    };
  }
  return undefined;
}

function createTransformer(tsJestOptions: object): Transformer {
  let tsJest: Transformer | undefined;
  const fallback = ({ config }: TransformOptions): Transformer => {
    const paths = [config.rootDir, dirname(OWN_FILE)];
    const require = createRequire(OWN_FILE);
    tsJest ??= require(require.resolve('ts-jest', { paths })).default.createTransformer(
      tsJestOptions,
    );
    return tsJest!;
  };
  return {
    getCacheKey(source, file, options) {
      // A script's code also depends on the project's settings, and on which files exist.
      const text = LIBRARY.test(file) ? source : transformScript(source, file, options)?.code;
      if (text === undefined) return fallback(options).getCacheKey(source, file, options);
      const parts = [file, source, text, options.configString, options.instrument];
      return createHash('sha1').update(parts.join('\0')).digest('hex');
    },
    process(source, file, options) {
      if (LIBRARY.test(file)) {
        const { code, map } = compileModuleSync(file, source, LIBRARY_SETTINGS);
        return { code, map: map && JSON.stringify({ ...JSON.parse(map), sources: [file] }) };
      }
      return (
        transformScript(source, file, options) ?? fallback(options).process(source, file, options)
      );
    },
  };
}

export default { createTransformer };
