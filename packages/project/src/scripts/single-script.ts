// For jest, which asks for one file at a time and loads the modules itself.
import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { compileModuleSync, isModuleFile } from './compile-module';
import type { ScriptProject } from './import-resolver';
import type { CompiledModule, ModuleLink } from './compiled-scripts';
import { ImportResolver, isProvided, readSource } from './import-resolver';

/** Jest cannot load a package that is only an ES module, so this makes a CommonJS file of it. */
function packageAsCommonJs(file: string, cacheFolder: string): string {
  const name = createHash('sha1').update(file).digest('hex');
  const outfile = join(cacheFolder, `copra-package-${name}.cjs`);
  buildSync({ entryPoints: [file], outfile, bundle: true, format: 'cjs', logLevel: 'silent' });
  return outfile;
}

/** Compiles one script. */
export function compileSingleScript(
  project: ScriptProject,
  path: string,
  source: string,
  cacheFolder: string,
): CompiledModule {
  const { root, scripts, scriptSettings } = project;
  const { code, map, isCommonJs, specifiers } = compileModuleSync(path, source, scriptSettings);
  const resolver = new ImportResolver(project);
  const isCommonJsFile = (file: string): boolean =>
    !isModuleFile(file) &&
    compileModuleSync(file, readSource(resolve(root, file)), scriptSettings).isCommonJs;

  const linkTo = (specifier: string): ModuleLink | undefined => {
    const target = resolver.resolve(specifier, path, isCommonJs ? 'require' : 'import');
    if (target === undefined) return undefined;
    if (isProvided(target)) return resolver.linkToProvided(target);
    if (!target.includes('node_modules/'))
      return { path: target, isCommonJs: isCommonJsFile(target) };
    // This is the file that a test gets, or mocks, under the same name.
    const required = resolver.resolve(specifier, path, 'require');
    if (required && isCommonJsFile(required))
      return { path: required, isCommonJs: isCommonJsFile(target) };
    return { path: packageAsCommonJs(resolve(root, target), cacheFolder) };
  };
  const imports = specifiers.map((it) => [it, linkTo(it)] as const).filter(([, link]) => link);
  const classId = scripts.find((script) => script.path === path)?.classId;
  return { path, classId, isCommonJs, imports: Object.fromEntries(imports) as never, code, map };
}
