// Each command is also a function. It prints what the command prints.
export { build } from './commands/build';
export type { BuildOptions } from './commands/build';
export { startDev } from './commands/dev';
export type { DevOptions, DevSession } from './commands/dev';
export { createProject } from './commands/new';
export { check } from './commands/check';
export { smoke } from './commands/smoke';
export type { SmokeOptions } from './commands/smoke';
