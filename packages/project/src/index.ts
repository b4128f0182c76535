export { chooseScene } from './choose-scene';
export { importProject } from './import-project';
export { ProjectError } from './imported-project';
export type * from './imported-project';
export type { Problem } from './importers/importer';
export { ignoredFieldsOf } from './importers/ignored-fields';
export { readScripts } from './script-list';
export * from './scripts';
