import type { ModuleLinks } from '@copra/project/internal';
import type { ScriptEngine } from './script-engine';
import { reportLoadFailure, ScriptLinker } from './script-linker';
import type { CommonJsModule, ModuleBody } from './script-linker';

/** A project's scripts, ready to run any number of times. */
export interface ScriptProgram {
  modules: (ModuleLinks & { body: ModuleBody })[];
  /** In the order in which they run. */
  plugins: { path: string; run(): void }[];
  /** The paths of each bundle's scripts, in the order in which they run. */
  bundles: Record<string, string[]>;
}

function runPlugins(plugins: ScriptProgram['plugins']): void {
  for (const { path, run } of plugins) {
    try {
      run();
    } catch (error) {
      reportLoadFailure(error, path);
    }
  }
}

/** Gives one game its `runScripts`. Each module runs once, and one that throws is reported. */
export function createScriptRunner(
  program: ScriptProgram,
  engine: ScriptEngine,
): (bundle: string) => Promise<void> {
  const linker = new ScriptLinker(engine);
  const definitions = new Map(program.modules.map((module) => [module.path, module]));
  const started = new Map<string, CommonJsModule>();
  const reported = new Set<string>();

  function load(path: string): object {
    let module = started.get(path);
    if (module) return module.exports;
    started.set(path, (module = { exports: {} }));
    const definition = definitions.get(path)!;
    linker.run(definition, module, definition.body, load);
    return module.exports;
  }

  return (bundle) => {
    if (bundle === 'main') runPlugins(program.plugins);
    return linker.runAll(program.bundles[bundle] ?? [], load, reported);
  };
}
