import fs from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import importMaps from '@import-maps/resolve';
import enhancedResolve from 'enhanced-resolve';
import { decodeText } from '../files/json';
import type { ImportedProject, ScriptSettings } from '../imported-project';
import type { Problem } from '../importers/importer';
import type { ModuleLink } from './compiled-scripts';

export type ScriptProject = Pick<ImportedProject, 'root' | 'scripts' | 'scriptSettings'>;

/** A text file without its BOM. */
export const readSource = (file: string): string => decodeText(fs.readFileSync(file));

const MACROS = 'cc/userland/macro';
/** What the `browser` field of an npm package switches off. */
const EMPTY = 'copra:empty';

/** Whether Copra provides a module, so that it has no file. */
export const isProvided = (path: string): boolean => ['cc', 'cc/env', MACROS, EMPTY].includes(path);

/** Finds the file behind an import: by the import map, then as `db://`, a path or an npm package. */
export class ImportResolver {
  readonly problems: Problem[] = [];
  private readonly importMap: ReturnType<typeof importMaps.parse> = {};
  private readonly finders = { import: createFinder('import'), require: createFinder('require') };
  private readonly root: string;
  private readonly settings: ScriptSettings;
  /** Each script's path, by that path and by its lower case. */
  private readonly scripts = new Map<string, string>();

  constructor({ root, scripts, scriptSettings: settings }: ScriptProject) {
    this.root = root;
    this.settings = settings;
    for (const { path } of scripts) this.scripts.set(path.toLowerCase(), path);
    for (const { path } of scripts) this.scripts.set(path, path);
    if (!settings.importMap) return;
    const file = join(root, settings.importMap);
    try {
      this.importMap = importMaps.parseFromString(readSource(file), pathToFileURL(file));
    } catch (error) {
      this.problems.push({
        kind: 'broken',
        file: settings.importMap,
        cause: `The import map cannot be read: ${(error as Error).message}.`,
        effect: 'Scripts are compiled without it.',
      });
    }
  }

  /**
   * @param importer A path from the project's root.
   * @returns Such a path, the name of a provided module, or undefined if there is no such module.
   */
  resolve(specifier: string, importer: string, kind: 'import' | 'require'): string | undefined {
    const from = resolve(this.root, importer);
    let request: string;
    try {
      request = this.unmounted(this.mapped(specifier, from));
    } catch {
      return undefined;
    }
    if (isProvided(request)) return request;
    const file = this.finders[kind](dirname(from), request);
    if (file === false) return EMPTY;
    if (file) {
      // A linked package finds its own dependencies from its real folder.
      const real = file.includes(`${sep}node_modules${sep}`) ? fs.realpathSync(file) : file;
      return this.scriptAt(real) ?? this.pathOf(real);
    }
    if (!request.startsWith('.') && !isAbsolute(request)) return undefined;
    const start = resolve(dirname(from), request);
    return ['', '.ts', '.js', '/index.ts'].map((end) => this.scriptAt(start + end)).find(Boolean);
  }

  linkToProvided(path: string): ModuleLink {
    if (path === EMPTY) return { path, exports: {} };
    return path === MACROS ? { path, exports: this.settings.customMacros } : { path };
  }

  private pathOf(file: string): string {
    return relative(this.root, file).replaceAll(sep, '/');
  }

  /** Windows and macOS ignore case. On every system, `./player` is then the one `Player.ts`. */
  private scriptAt(file: string): string | undefined {
    const path = this.pathOf(file);
    return this.scripts.get(path) ?? this.scripts.get(path.toLowerCase());
  }

  private mapped(specifier: string, from: string): string {
    const found = importMaps.resolve(specifier, this.importMap, pathToFileURL(from));
    const url = found.matched && found.resolvedImport;
    if (!url) return specifier;
    return url.protocol === 'file:' ? fileURLToPath(url) : decodeURI(url.href);
  }

  private unmounted(specifier: string): string {
    const [, name, rest] = /^db:\/\/([^/]+)\/?(.*)$/.exec(specifier) ?? [];
    const folder = name && this.settings.mounts[name];
    return folder ? resolve(this.root, folder, rest) : specifier;
  }
}

function createFinder(
  kind: string,
): (folder: string, request: string) => string | false | undefined {
  const find = enhancedResolve.create.sync({
    // The default one caches for seconds, which would hide a file that was just added.
    fileSystem: fs as never,
    extensions: ['.ts', '.js', '.mjs', '.cjs', '.json'],
    extensionAlias: { '.js': ['.js', '.ts'] },
    conditionNames: ['browser', kind],
    mainFields: ['browser', 'main', 'module'],
    aliasFields: ['browser'],
    symlinks: false,
  });
  return (folder, request) => {
    try {
      // The library takes `#` and `?` for parts of an address, unless a zero byte comes first.
      const file = find(folder, request.replace(/(?<!^)[#?]/g, '\0$&'));
      return file && file.replaceAll('\0', '');
    } catch {
      return undefined;
    }
  };
}
