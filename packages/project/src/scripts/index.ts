export { checkScripts, lackingNames } from './check-scripts';
export { compileModuleSync } from './compile-module';
export { compileScripts, scriptsByBundle } from './compile-scripts';
export type { ScriptProject } from './import-resolver';
export type { CompiledModule, CompiledScripts, ModuleLinks } from './compiled-scripts';
export { findEngineUse } from './engine-use';
export type { EngineUse } from './engine-use';
export { compilePlugins } from './plugin-scripts';
export { compileSingleScript } from './single-script';
