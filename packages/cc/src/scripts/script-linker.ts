import { enterScript, reportError, warnOnce } from '@copra/core/internal';
import type { ModuleLinks } from '@copra/project/internal';
import { failedExports } from './placeholder';
import type { ScriptEngine } from './script-engine';

export interface CommonJsModule {
  exports: object;
}

/** A compiled module's code. It returns a promise if it has `await` outside a function. */
export type ModuleBody = (
  this: object,
  require: (specifier: string) => unknown,
  module: CommonJsModule,
  exports: object,
) => unknown;

export function reportLoadFailure(error: unknown, path: string): void {
  reportError(error, null, `Loading ${path}`);
}

/** Runs single modules and answers their imports. It is the same in a page, in Node and in jest. */
export class ScriptLinker {
  /** What each failed module threw, by path. */
  readonly failures = new Map<string, { error: unknown; exports: object }>();
  /** Settles when the modules that await have finished. Their errors are in `failures`. */
  private pending: Promise<unknown> | undefined;

  constructor(private readonly engine: ScriptEngine) {}

  /**
   * Runs a module's body. If it throws, the error is noted in `failures` and thrown again.
   *
   * @param load Gives the exports of a module by its path, and runs it first if necessary.
   * @param loadOther Gives the exports for a specifier that the compiler did not resolve.
   */
  run(
    links: ModuleLinks,
    module: CommonJsModule,
    body: ModuleBody,
    load: (path: string) => object,
    loadOther?: (specifier: string) => object | undefined,
  ): void {
    const require = (specifier: string): unknown => {
      const target = links.imports[specifier];
      if (!target) return loadOther?.(specifier) ?? missingExports(links, specifier);
      if (target.exports) return target.exports;
      if (target.path === 'cc' || target.path === 'cc/env') return this.engine[target.path];
      const exports = this.exportsOf(target.path, load);
      const isPlain = links.isCommonJs || !target.isCommonJs || this.failures.has(target.path);
      return isPlain ? exports : withWholeDefault(exports);
    };
    const noteFailure = (error: unknown): void => {
      const explain = (name: string): string =>
        `A script uses ${name} of ${links.path}, which failed to load: ${error}`;
      this.failures.set(links.path, { error, exports: failedExports(module.exports, explain) });
    };
    const leave = enterScript(links.classId ?? '', links.path.replace(/^.*\/|\.\w+$/g, ''));
    try {
      const result = body.call(module.exports, require, module, module.exports);
      if (!result || links.isCommonJs) return leave();
      const finished = Promise.resolve(result).catch(noteFailure).finally(leave);
      this.pending = Promise.all([this.pending, finished]);
    } catch (error) {
      noteFailure(error);
      leave();
      throw error;
    }
  }

  /**
   * Runs these modules in order, and waits for each that awaits.
   *
   * @param reported The paths whose failures have been reported. This adds to them.
   */
  async runAll(
    paths: readonly string[],
    load: (path: string) => object,
    reported: Set<string>,
  ): Promise<void> {
    for (const path of paths) {
      this.exportsOf(path, load);
      if (this.pending) await this.pending;
      this.pending = undefined;
    }
    for (const [path, { error }] of this.failures) {
      if (!reported.has(path)) reportLoadFailure(error, path);
      reported.add(path);
    }
  }

  /** Loads a module. One that fails does not stop its importers: they get placeholders. */
  exportsOf(path: string, load: (path: string) => object): object {
    try {
      return this.failures.get(path)?.exports ?? load(path);
    } catch (error) {
      const failure = this.failures.get(path);
      if (!failure) throw error;
      return failure.exports;
    }
  }
}

/** The default import of CommonJS is all of `module.exports`, even if that has a `default`. */
function withWholeDefault(exports: object): object {
  if (!(exports as { __esModule?: boolean } | undefined)?.__esModule) return exports;
  return { ...exports, __esModule: true, default: exports };
}

function missingExports(importer: ModuleLinks, specifier: string): object {
  const cause = `${importer.path} imports '${specifier}', which was not found.`;
  // Libraries try `require` inside `try` to learn where they run.
  if (importer.isCommonJs) throw new Error(cause);
  warnOnce(cause, `missing module ${specifier}`);
  return failedExports({}, (name) => `A script uses ${name}, but ${cause}`);
}
