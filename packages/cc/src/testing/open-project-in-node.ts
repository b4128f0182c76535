import { chooseScene, importProject } from '@copra/project';
import { compileScripts } from '@copra/project/internal';
import * as env from '../env';
import * as cc from '../index';
import { COCOS_NAMES, createScriptRunner, evaluateScripts, installScriptEngine } from '../scripts';
import { scriptGlobals } from './browser/script-globals';
import { diskReader } from './disk-reader';
import type { OpenProject } from './open-project';

/** Each game runs the script modules again, against the `cc` that this module belongs to. */
export const openProjectInNode: OpenProject = async (folder, scene, editCode) => {
  const project = await importProject(folder);
  const compiled = await compileScripts(project);
  if (editCode) for (const module of compiled.modules) module.code = editCode(module.code);
  const program = evaluateScripts(compiled, scriptGlobals);
  let run: (bundle: string) => Promise<void>;
  return {
    root: project.root,
    manifest: project.manifest,
    reader: diskReader(project.folder),
    scene: scene === false ? null : chooseScene(project, scene),
    problems: [...project.problems, ...compiled.problems],
    scripts: project.scripts,
    runScripts(bundle) {
      if (bundle === 'main')
        run = createScriptRunner(program, installScriptEngine(cc, env, COCOS_NAMES));
      return run(bundle);
    },
  };
};
