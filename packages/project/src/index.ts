export { chooseScene } from './choose-scene';
export { importProject } from './import-project';
export { ProjectError } from './imported-project';
export type * from './imported-project';
export type { Problem } from './importers/importer';
