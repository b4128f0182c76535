import { checkScripts } from '@copra/project/internal';
import { ENGINE_NAMES, findProblems } from '../check/findings';
import { formatReport } from '../check/report';
import { importWithProgress } from '../terminal';

/**
 * Prints what is broken in a project, and what Copra lacks for it. It runs no script.
 *
 * @returns The exit status: 1 if a problem affects the game, and otherwise 0.
 */
export async function check(
  folder: string,
  { json = false }: { json?: boolean } = {},
): Promise<number> {
  const project = await importWithProgress(folder);
  const problems = findProblems(project, await checkScripts(project, ENGINE_NAMES));
  const ok = !problems.some(({ affectsGame }) => affectsGame);
  const checked = {
    assets: Object.keys(project.manifest.assets).length,
    scripts: project.scripts.length,
  };
  console.log(
    json ? JSON.stringify({ ok, ...checked, problems }, null, 2) : formatReport(problems, checked),
  );
  return ok ? 0 : 1;
}
