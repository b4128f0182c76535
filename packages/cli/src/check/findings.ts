import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cc from '@copra/cc';
import { GLOBAL_ONLY, PARTIAL_NAMESPACES, registerBuiltInComponents } from '@copra/cc/internal';
import type { SavedTree } from '@copra/cc/internal';
import type { ImportedProject, Problem } from '@copra/project';
import { missingAsset } from './missing-asset';
import { ScriptTexts } from './script-texts';
import { TreeCheck } from './tree-check';

/** What scripts find in `cc`. */
export const ENGINE_NAMES = [
  ...Object.keys(cc),
  ...Object.keys(GLOBAL_ONLY),
  ...PARTIAL_NAMESPACES.flatMap((space) =>
    Object.keys(Reflect.get(cc, space) ?? {}).map((name) => `${space}.${name}`),
  ),
];

export interface Finding extends Problem {
  /** False in a file that no scene and no bundle reaches, and for a fault that changes nothing. */
  affectsGame: boolean;
}

/** All that is broken in a project, or that Copra lacks for it, sorted by file. */
export function findProblems(project: ImportedProject, inScripts: Problem[]): Finding[] {
  registerBuiltInComponents();
  const scripts = new ScriptTexts(project);
  const found: (Problem & Partial<Finding>)[] = [...project.problems];
  // Null or a placeholder takes the place of what a file names in vain. Cocos builds such games too.
  const addReference = (problem: Omit<Problem, 'file'>, file: string) =>
    found.push({ ...problem, file, hasStandIn: true });
  for (const { type, source, data, dataFile, dependencies = [] } of Object.values(
    project.manifest.assets,
  )) {
    if (type === 'cc.SceneAsset' || type === 'cc.Prefab') {
      const tree: unknown =
        data ?? JSON.parse(readFileSync(join(project.folder, dataFile!), 'utf8'));
      for (const problem of new TreeCheck(project, scripts, tree as SavedTree).run()) {
        addReference(problem, source);
      }
    } else {
      for (const uuid of dependencies) {
        const problem = missingAsset(project, 'The file', uuid);
        if (problem) addReference(problem, source);
      }
    }
  }
  const unused = new Set(project.unused);
  const findings = [...found, ...inScripts].map((problem): Finding => ({
    affectsGame: !unused.has(problem.file.replace(/\.meta$/, '')),
    ...problem,
  }));
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return [...distinct.values()].sort((a, b) => a.file.localeCompare(b.file, 'en'));
}
