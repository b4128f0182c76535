import { resolve } from 'node:path';
import type { Problem } from '../importers/importer';
import type { FieldSettings } from './class-fields';
import { compileModule, failedCode } from './compile-module';
import type { ModuleCode } from './compile-module';
import type { CompiledModule, CompiledScripts } from './compiled-scripts';
import { ImportResolver, isProvided, readSource } from './import-resolver';
import type { ScriptProject } from './import-resolver';
import { compilePlugins } from './plugin-scripts';

/** The latest result for each file, so that `copra dev` compiles only what was edited. */
const latest = new Map<string, { input: string; result: Promise<ModuleCode> }>();

async function compileFile(root: string, path: string, settings: FieldSettings) {
  const file = resolve(root, path);
  let source: string;
  try {
    source = readSource(file);
  } catch (error) {
    return failedCode(path, undefined, (error as Error).message);
  }
  const input = [
    path,
    settings.useDefineForClassFields,
    settings.allowDeclareFields,
    source,
  ].join();
  if (latest.get(file)?.input !== input)
    latest.set(file, { input, result: compileModule(path, source, settings) });
  return latest.get(file)!.result;
}

/** The forms in which esbuild writes an `import` or an `export … from`. */
const TOP_IMPORT = /^(?:var \S+ = )?(?:__toESM\(|__reExport\(\S+, )?require\("(.+?)"\)/gm;

/** A `require` inside a function or a condition is often for the editor or another platform. */
const importsAtTop = (code: string, specifier: string): boolean =>
  [...code.matchAll(TOP_IMPORT)].some((match) => match[1] === specifier);

function missingImport(file: string, specifier: string): Problem {
  const isPackage = !/^(\.|\/|db:)/.test(specifier);
  const advice = isPackage ? ' If it is an npm package, run npm install in the project.' : '';
  return {
    kind: 'broken',
    file,
    cause: `The script imports '${specifier}', which was not found.${advice}`,
    effect: 'The script fails where it uses that import.',
  };
}

/** The paths of each bundle's modules, in the order in which they run. */
function scriptsByBundle({ scripts }: ScriptProject): CompiledScripts['bundles'] {
  const bundles = new Map<string, string[]>();
  for (const { path, bundle, plugin } of scripts) {
    if (plugin) continue;
    const name = bundle === 'resources' ? 'main' : bundle;
    if (!bundles.has(name)) bundles.set(name, []);
    bundles.get(name)!.push(path);
  }
  return Object.fromEntries([...bundles].map(([name, paths]) => [name, paths.sort()]));
}

/** Puts first the modules that await and that these reach, each after those that it imports. */
function withAsyncFirst(
  paths: string[],
  modules: Map<string, CompiledModule>,
  asyncPaths: Set<string>,
): string[] {
  const seen = new Set<string>();
  const first: string[] = [];
  const visit = (path: string): void => {
    if (seen.has(path)) return;
    seen.add(path);
    for (const target of Object.values(modules.get(path)?.imports ?? {})) visit(target.path);
    if (asyncPaths.has(path)) first.push(path);
  };
  if (asyncPaths.size > 0) paths.forEach(visit);
  return [...new Set([...first, ...paths])];
}

/** Compiles every script of a project, and every file that they import. */
export async function compileScripts(project: ScriptProject): Promise<CompiledScripts> {
  const { root, scripts, scriptSettings } = project;
  const resolver = new ImportResolver(project);
  const { problems } = resolver;
  const classIds = new Map(scripts.map(({ path, classId }) => [path, classId]));
  const bundles = scriptsByBundle(project);
  const modules = new Map<string, CompiledModule>();
  const asyncPaths = new Set<string>();

  for (let paths = Object.values(bundles).flat(); paths.length > 0;) {
    const results = await Promise.all(paths.map((it) => compileFile(root, it, scriptSettings)));
    const imported = new Set<string>();
    results.forEach(({ code, map, isCommonJs, isAsync, specifiers, problem }, index) => {
      const path = paths[index];
      const imports: CompiledModule['imports'] = {};
      if (problem) problems.push(problem);
      if (isAsync) asyncPaths.add(path);
      for (const specifier of specifiers) {
        const target = resolver.resolve(specifier, path, isCommonJs ? 'require' : 'import');
        if (target && isProvided(target)) imports[specifier] = resolver.linkToProvided(target);
        else if (target) imported.add((imports[specifier] = { path: target }).path);
        else if (!isCommonJs && importsAtTop(code, specifier))
          problems.push(missingImport(path, specifier));
      }
      modules.set(path, { path, classId: classIds.get(path), isCommonJs, imports, code, map });
    });
    paths = [...imported].filter((it) => !modules.has(it));
  }
  for (const { imports } of modules.values()) {
    for (const target of Object.values(imports))
      if (modules.get(target.path)?.isCommonJs) target.isCommonJs = true;
  }
  for (const [name, paths] of Object.entries(bundles))
    bundles[name] = withAsyncFirst(paths, modules, asyncPaths);
  const plugins = compilePlugins(root, scripts, problems);
  return { modules: [...modules.values()], plugins, bundles, problems };
}
