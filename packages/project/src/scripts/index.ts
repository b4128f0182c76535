export { checkScripts, lackingNames } from './check-scripts';
export { compileScripts } from './compile-scripts';
export type { CompiledModule, CompiledScripts, ModuleLinks } from './compiled-scripts';
export { findEngineUse } from './engine-use';
export type { EngineUse } from './engine-use';
