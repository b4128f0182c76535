import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { chooseScene } from '@copra/project';
import { compileScripts } from '@copra/project/internal';
import type { ImportedProject, Problem, SceneChoice } from '@copra/project';
import { findReach } from '../build/reach';
import type { DevGame } from '../client/game-data';
import { describeProblem } from '../terminal';

/** One state of the project, as the dev server serves it. */
export interface ServedProject {
  name: string;
  game: DevGame;
  /** The cache's folder, and the files in it that belong to this state. */
  folder: string;
  files: Set<string>;
  scene: SceneChoice;
  problems: Problem[];
  /** The files and folders whose changes matter. */
  watched: string[];
}

export async function prepareGame(
  project: ImportedProject,
  wanted?: string,
): Promise<ServedProject> {
  const { root, manifest, folder, scriptSettings } = project;
  const scene = chooseScene(project, wanted);
  const scripts = await compileScripts(project);
  const ownModules = [...scripts.modules, ...scripts.plugins]
    .map(({ path }) => path)
    .filter((path) => !path.includes('node_modules/'));
  const sources = ownModules.map((path) => [path, readFileSync(join(root, path), 'utf8')]);
  const { mounts, importMap = [] } = scriptSettings;
  const watched = ['package.json', 'settings', Object.values(mounts), importMap].flat();
  // The terminal lists the others.
  const deservesOverlay = ({ kind, file, hasStandIn }: Problem) =>
    kind === 'broken' && !hasStandIn && !project.unused.includes(file);
  return {
    name: manifest.name,
    game: {
      manifest,
      scene: scene.uuid,
      features: findReach(project, scripts).features,
      scripts,
      sources: Object.fromEntries(sources),
      problems: project.problems.filter(deservesOverlay).map(describeProblem),
    },
    folder,
    files: new Set(
      Object.values(manifest.assets).flatMap((it) => [it.file ?? [], it.dataFile ?? []].flat()),
    ),
    scene,
    problems: [...project.problems, ...scripts.problems],
    watched: [...watched, ...ownModules.filter((path) => !path.startsWith('assets/'))].map((path) =>
      resolve(root, path),
    ),
  };
}
