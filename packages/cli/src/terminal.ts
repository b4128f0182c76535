import { importProject, ProjectError } from '@copra/project';
import type { ImportedProject, Problem, SceneChoice } from '@copra/project';
import createSpinner from 'yocto-spinner';

/** A call that cannot work, whatever the project holds. Its message is enough. */
export class UsageError extends Error {}

/** Runs a command. An expected failure is printed without a stack. */
export async function exitStatusOf(run: () => Promise<number | void>): Promise<number> {
  try {
    return (await run()) ?? 0;
  } catch (error) {
    const isSystemError = error instanceof Error && 'syscall' in error;
    if (!(error instanceof ProjectError || error instanceof UsageError || isSystemError))
      throw error;
    console.error((error as Error).message);
    return error instanceof UsageError ? 2 : 1;
  }
}

/** Shows a line of progress while work runs. A pipe or a log file gets nothing. */
export async function withProgress<T>(
  text: string,
  work: (show: (text: string) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  const spinner = createSpinner({ text }).start();
  try {
    return await work((next) => (spinner.text = next));
  } finally {
    spinner.stop();
  }
}

export function importWithProgress(folder: string): Promise<ImportedProject> {
  return withProgress('Reading the project', (show) =>
    importProject(folder, { onProgress: (done, total) => show(`Importing ${done} of ${total}`) }),
  );
}

export function describeProblem({ file, where, cause, effect }: Problem): string {
  return `${file}${where ? ` (${where})` : ''}: ${cause} ${effect}`;
}

const PROBLEMS_SHOWN = 10;

export function printProblems(problems: readonly Problem[]): void {
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) console.warn(describeProblem(problem));
  const more = problems.length - PROBLEMS_SHOWN;
  if (more > 0) console.warn(`There are ${more} more problems. \`copra check\` lists them all.`);
}

export function describeSceneChoice({ path, reason }: SceneChoice): string {
  return `The first scene is ${path}${reason ? `, because ${reason}. --scene chooses another` : ''}.`;
}

export const count = (number: number, noun: string): string =>
  `${number} ${noun}${number === 1 ? '' : 's'}`;
