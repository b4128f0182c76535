export { ProjectError } from './imported-project';
export type * from './imported-project';
export type { Problem } from './importers/importer';
export * from './scripts';
