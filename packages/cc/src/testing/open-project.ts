// This file also goes into browser bundles of `cc/testing`, so it imports nothing of Node itself.
import type { AssetReader, Manifest } from '@copra/core/internal';
import type { Problem, SceneChoice, ScriptFile } from '@copra/project';

/** An imported project, ready for `startProject`. */
export interface OpenedProject {
  /** The project's folder, as an absolute path. */
  root: string;
  manifest: Manifest;
  reader: AssetReader;
  scene: SceneChoice | null;
  /** What the import and the script compiler found. */
  problems: Problem[];
  scripts: ScriptFile[];
  /** Runs a bundle's scripts. `main` comes first in each game. */
  runScripts(bundle: string): Promise<void>;
}

/**
 * @param scene A scene's name or path, false for none, or undefined for the likeliest.
 * @param editCode Changes the compiled code of each module. The jest preset does not use it.
 */
export type OpenProject = (
  folder: string,
  scene: string | false | undefined,
  editCode?: (code: string) => string,
) => Promise<OpenedProject>;

/** The jest preset sets this global, so that scripts go through jest's module system. */
interface PresetGlobals {
  copraOpenProject?: OpenProject;
}

/** Imports a project and compiles its scripts. */
export const openProject: OpenProject = async (folder, scene, editCode) => {
  const { copraOpenProject } = globalThis as PresetGlobals;
  if (copraOpenProject) return copraOpenProject(folder, scene);
  // A bundler does not follow a variable.
  const file = './open-project-in-node.js';
  const { openProjectInNode } = await import(/* @vite-ignore */ /* webpackIgnore: true */ file);
  return (openProjectInNode as OpenProject)(folder, scene, editCode);
};
