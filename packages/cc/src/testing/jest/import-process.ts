// Runs as a process of its own, since the importer is slow inside jest's sandbox.
import { chooseScene, importProject, ProjectError } from '@copra/project';
import { compileScripts } from '@copra/project/internal';
import type { ImportedProject, SceneChoice } from '@copra/project';

export type ImportAnswer =
  | {
      project: ImportedProject;
      scene: SceneChoice | null;
      bundles: Record<string, string[]>;
      plugins: string[];
    }
  | { error: string };

async function answer(folder: string, scene: string | false | null): Promise<ImportAnswer> {
  try {
    const project = await importProject(folder);
    const choice = scene === false ? null : chooseScene(project, scene ?? undefined);
    const { bundles, plugins } = await compileScripts(project);
    return { project, scene: choice, bundles, plugins: plugins.map(({ path }) => path) };
  } catch (error) {
    if (error instanceof ProjectError) return { error: error.message };
    throw error;
  }
}

const [folder, scene] = JSON.parse(process.argv[2]);
void answer(folder, scene).then((result) =>
  process.send!(JSON.stringify(result), () => process.exit()),
);
