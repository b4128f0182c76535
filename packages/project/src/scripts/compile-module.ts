import { build, buildSync } from 'esbuild';
import type { BuildFailure, BuildOptions, BuildResult } from 'esbuild';
import type { Problem } from '../importers/importer';
import { withCocosFields } from './class-fields';
import type { FieldSettings } from './class-fields';
import { hideTopLevelAwaits, restoreTopLevelAwaits } from './top-level-await';

/** One file as CommonJS, before its imports are resolved. */
export interface ModuleCode {
  code: string;
  map?: string;
  isCommonJs: boolean;
  /** It has `await` outside a function, and its code returns a promise. */
  isAsync?: boolean;
  specifiers: string[];
  /** A syntax error. The code then throws it. */
  problem?: Problem;
}

const REQUIRE = /\brequire\("((?:[^"\\]|\\.)+)"\)/g;

/**
 * esbuild renames classes, and `keepNames` undoes that. Its helper would also name each closure that
 * a script makes in a frame, which is slow. Arrow functions have no `prototype`.
 */
const NAME_HELPER = 'var __name = (target, value) => ';
const NAME_CLASSES_ONLY = `${NAME_HELPER}!target.prototype ? target : `;

export const isModuleFile = (path: string): boolean => /\.(m?ts|mjs)$/.test(path);
const isOwnModule = (path: string): boolean => isModuleFile(path) && !path.includes('node_modules');

function optionsFor(path: string, source: string, settings: FieldSettings) {
  const isTypeScript = /\.[cm]?ts$/.test(path);
  const loader = isTypeScript ? 'ts' : 'js';
  let contents = isTypeScript ? withCocosFields(source, settings) : source;
  if (isOwnModule(path)) contents = hideTopLevelAwaits(contents);
  if (path.endsWith('.json')) contents = `module.exports = ${source}`;
  const { useDefineForClassFields } = settings;
  return {
    stdin: { contents, loader, sourcefile: path },
    // Nothing is bundled. In this mode top-level names become `var`, so a class that an import cycle
    // has not defined yet is undefined, as in Cocos.
    bundle: true,
    external: ['*'],
    treeShaking: false,
    format: 'cjs',
    target: 'es2022',
    supported: { 'dynamic-import': false },
    define: { 'process.env.NODE_ENV': '"production"' },
    keepNames: isOwnModule(path),
    charset: 'utf8',
    // Callers put a function's head on the first line.
    banner: { js: ' ' },
    tsconfigRaw: {
      compilerOptions: {
        experimentalDecorators: true,
        useDefineForClassFields,
        alwaysStrict: isModuleFile(path),
      },
    },
    outfile: 'module.js',
    sourcemap: 'external',
    metafile: true,
    write: false,
    logLevel: 'silent',
  } satisfies BuildOptions;
}

function codeOf(path: string, result: BuildResult<{ write: false; metafile: true }>): ModuleCode {
  const [map, { text }] = result.outputFiles;
  const isEsm = isModuleFile(path) || text.includes('module.exports = __toCommonJS(');
  const specifiers = [...text.matchAll(REQUIRE)].map(([, specifier]) => specifier);
  const code = text.replace(NAME_HELPER, NAME_CLASSES_ONLY).replace(/^#!/, '//');
  const asyncCode = isOwnModule(path) ? restoreTopLevelAwaits(code) : undefined;
  return {
    code: asyncCode ?? code,
    isAsync: asyncCode !== undefined,
    map: map.text,
    isCommonJs: !isEsm,
    specifiers: [...new Set(specifiers)],
  };
}

/** The stand-in for a file that does not compile. */
export function failedCode(path: string, line: number | undefined, cause: string): ModuleCode {
  const message = JSON.stringify(`${path}${line ? `:${line}` : ''}: ${cause}`);
  return {
    code: `throw new SyntaxError(${message});`,
    isCommonJs: false,
    specifiers: [],
    problem: {
      kind: 'broken',
      file: path,
      ...(line && { where: `line ${line}` }),
      cause: `The script does not compile: ${cause.replace(/\.?$/, '.')}`,
      effect: 'This script does not run, and its components are missing.',
    },
  };
}

function failureOf(path: string, source: string, error: unknown): ModuleCode {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  if (!first) throw error;
  const conflict = source.split('\n').findIndex((line) => line.startsWith('<<<<<<< '));
  if (conflict >= 0) return failedCode(path, conflict + 1, 'It has an unresolved merge conflict');
  return failedCode(path, first.location?.line, first.text);
}

/** Cocos compiles an assignment to a constant, which throws if it runs. esbuild does so unbundled. */
const unbundled = (options: BuildOptions) =>
  ({ ...options, bundle: false, external: undefined, write: false, metafile: true }) as const;

/** Compiles one file as Cocos does. A syntax error is part of the result. */
export async function compileModule(
  path: string,
  source: string,
  settings: FieldSettings,
): Promise<ModuleCode> {
  const options = optionsFor(path, source, settings);
  try {
    return codeOf(path, await build(options).catch(() => build(unbundled(options))));
  } catch (error) {
    return failureOf(path, source, error);
  }
}

/** The same as `compileModule`, for jest, which cannot wait. */
export function compileModuleSync(
  path: string,
  source: string,
  settings: FieldSettings,
): ModuleCode {
  const options = optionsFor(path, source, settings);
  try {
    try {
      return codeOf(path, buildSync(options));
    } catch {
      return codeOf(path, buildSync(unbundled(options)));
    }
  } catch (error) {
    return failureOf(path, source, error);
  }
}
