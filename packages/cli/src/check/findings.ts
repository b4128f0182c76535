import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cc from '@copra/cc';
import { registerBuiltInComponents } from '@copra/cc/internal';
import type { SavedTree } from '@copra/cc/internal';
import { checkScripts } from '@copra/project';
import type { ImportedProject, Problem } from '@copra/project';
import { missingAsset } from './missing-asset';
import { ScriptTexts } from './script-texts';
import { TreeCheck } from './tree-check';

export interface Finding extends Problem {
  /** False in a file that no scene and no bundle reaches, and for a fault that changes nothing. */
  affectsGame: boolean;
}

/** All that is broken in a project, or that Copra lacks for it, sorted by file. */
export async function findProblems(project: ImportedProject): Promise<Finding[]> {
  registerBuiltInComponents();
  const scripts = new ScriptTexts(project);
  const found: (Problem & Partial<Finding>)[] = [...project.problems];
  for (const { type, source, data, dataFile, dependencies = [] } of Object.values(
    project.manifest.assets,
  )) {
    if (type === 'cc.SceneAsset' || type === 'cc.Prefab') {
      const tree: unknown =
        data ?? JSON.parse(readFileSync(join(project.folder, dataFile!), 'utf8'));
      for (const problem of new TreeCheck(project, scripts, tree as SavedTree).run()) {
        found.push({ ...problem, file: source });
      }
    } else {
      for (const uuid of dependencies) {
        const problem = missingAsset(project, 'The file', uuid);
        if (problem) found.push({ ...problem, file: source });
      }
    }
  }
  const unused = new Set(project.unused);
  const findings = [...found, ...(await checkScripts(project, Object.keys(cc)))].map(
    (problem): Finding => ({
      affectsGame: !unused.has(problem.file.replace(/\.meta$/, '')),
      ...problem,
    }),
  );
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return [...distinct.values()].sort((a, b) => a.file.localeCompare(b.file, 'en'));
}
