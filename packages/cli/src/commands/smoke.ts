import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chooseScene } from '@copra/project';
import type { ImportedProject } from '@copra/project';
import { play } from '../smoke/play';
import type { Failure, PlayResult } from '../smoke/play';
import {
  count,
  describeSceneChoice,
  importWithProgress,
  printProblems,
  withProgress,
} from '../terminal';

export interface SmokeOptions {
  scene?: string;
  /** The game time to play; 30 by default. */
  seconds?: number;
  /** 1 by default. */
  seed?: number;
  network?: boolean;
  /** The seconds after which a frame's loop counts as endless; 10 by default. */
  frameLimit?: number;
  json?: boolean;
}

const WARNINGS_SHOWN = 10;

const indent = (text: string): string => text.replace(/^/gm, '  ');

/** The files that the game needs, and that are too damaged to be loaded at all. */
function brokenFilesOf({ leftOut, unused, problems }: ImportedProject): string[] {
  const broken = new Set(problems.flatMap(({ kind, file }) => (kind === 'broken' ? file : [])));
  return Object.values(leftOut).filter((file) => broken.has(file) && !unused.includes(file));
}

function describeFailure({ context, stack, seconds, count: times }: Failure): string {
  const repeats = times > 1 ? `, ${times} times in all` : '';
  return `${context} threw at ${seconds.toFixed(2)} s${repeats}:\n${indent(stack)}`;
}

function printSummary(result: PlayResult, project: ImportedProject, seed: number): void {
  const { seconds, actions, scenes, warnings, failures } = result;
  const did = `${count(actions.taps, 'tap')}, ${count(actions.drags, 'drag')} and ${count(actions.keys, 'key')}`;
  console.log(`Played ${seconds.toFixed(0)} s with seed ${seed}: ${did}.`);
  const all = Object.values(project.manifest.bundles).flatMap((bundle) =>
    Object.keys(bundle.scenes),
  );
  console.log(`Reached ${scenes.length} of ${count(all.length, 'scene')}: ${scenes.join(', ')}.`);
  for (const warning of warnings.slice(0, WARNINGS_SHOWN)) console.warn(`Warning: ${warning}`);
  const more = warnings.length - WARNINGS_SHOWN;
  if (more > 0) console.warn(`--json lists ${count(more, 'more warning')}.`);
  for (const failure of failures) console.error(`\n${describeFailure(failure)}`);
  if (failures.length === 0) console.log('No script threw an error.');
}

/** Plays a project headless with seeded random input. Returns 1 if a script threw, or a needed file is broken. */
export async function smoke(folder: string, options: SmokeOptions = {}): Promise<number> {
  const { seconds = 30, seed = 1, network = false, frameLimit = 10, json = false } = options;
  const project = await importWithProgress(folder);
  const choice = chooseScene(project, options.scene);
  const { problems } = project;
  if (!json) {
    console.log(describeSceneChoice(choice));
    printProblems(problems);
  }
  const scene = choice.path;
  const { recording, ...result } = await withProgress('Playing', (show) => {
    const onProgress = (done: number): void => show(`Playing: ${done.toFixed(0)} of ${seconds} s`);
    return play(project, { scene, seconds, seed, network, frameLimit, onProgress });
  });
  const recordingFile =
    recording && join(mkdtempSync(join(tmpdir(), 'copra-smoke-')), 'recording.json');
  if (recordingFile) writeFileSync(recordingFile, JSON.stringify(recording));

  const brokenFiles = brokenFilesOf(project);
  const ok = result.failures.length === 0 && brokenFiles.length === 0;
  if (json) {
    console.log(
      JSON.stringify({ ok, scene, seed, ...result, problems, brokenFiles, recordingFile }, null, 2),
    );
  } else {
    printSummary(result, project, seed);
    if (brokenFiles.length > 0)
      console.error(`The game needs files that are broken: ${brokenFiles.join(', ')}.`);
    const game = JSON.stringify({
      project: project.root,
      scene,
      seed,
      network: network || undefined,
    });
    if (recordingFile) {
      console.error(
        `\nThe input is recorded in ${recordingFile}. To replay it in a test:\n` +
          `  const host = await createTestGame(${game});\n` +
          `  await host.replayAsync(readFileSync(${JSON.stringify(recordingFile)}, 'utf8'));`,
      );
    }
  }
  return ok ? 0 : 1;
}
