import type { Manifest } from '@copra/core/internal';
import type { Problem } from './importers/importer';

/** A project's script. */
export interface ScriptFile {
  /** From the project's root, with forward slashes. */
  path: string;
  uuid: string;
  /** The compressed uuid, by which scenes name the script's component. */
  classId: string;
  /** The bundle that it runs with. Those of `main` and `resources` run at the start. */
  bundle: string;
  /** Set for a plugin script, with the uuids of the plugin scripts that must run before it. */
  plugin?: { dependencies: string[] };
}

export interface ScriptSettings {
  useDefineForClassFields: boolean;
  allowDeclareFields: boolean;
  /** The import map's path from the project's root. */
  importMap?: string;
  /** The folders behind `db://NAME/`, from the project's root, by name. `assets` is always there. */
  mounts: Record<string, string>;
  /** What `cc/userland/macro` exports. */
  customMacros: Record<string, unknown>;
}

export interface ImportedProject {
  /** The project's folder, as an absolute path. */
  root: string;
  /** The folder in the cache from which the manifest's paths start. Their names are hashes. */
  folder: string;
  manifest: Manifest;
  /** Sorted by path. */
  scripts: ScriptFile[];
  scriptSettings: ScriptSettings;
  /** The uuid of the start scene, if the project records one. */
  startScene?: string;
  problems: Problem[];
  /** The files that gave no asset because they are broken or unsupported, by uuid. */
  leftOut: Record<string, string>;
  /** The asset files that no scene and no bundle needs. */
  unused: string[];
  /** The files that were converted, rather than found in the cache. */
  converted: string[];
}

export interface ImportOptions {
  onProgress?(done: number, total: number, file: string): void;
}

/** The scene to start with. */
export interface SceneChoice {
  uuid: string;
  path: string;
  /** Why it was taken, such as `it is the only scene`. Absent if the caller named it. */
  reason?: string;
}

/** A fault of the project as a whole, such as a folder that is no project. Its message is enough. */
export class ProjectError extends Error {}
