import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { importProject, ProjectError } from '@copra/project';
import type { Problem } from '@copra/project';
import { watch } from 'chokidar';
import { prepareGame } from '../server/dev-game';
import { bundleDevPage, DevServer } from '../server/dev-server';
import {
  describeProblem,
  describeSceneChoice,
  importWithProgress,
  printProblems,
  withProgress,
} from '../terminal';

export interface DevOptions {
  scene?: string;
  port?: number;
  /** Listens on all network interfaces, not only on 127.0.0.1. */
  host?: boolean;
}

export interface DevSession {
  url: string;
  close(): Promise<void>;
}

/** Milliseconds. An editor or git changes several files at once. */
const SETTLE_TIME = 60;

function networkUrls(port: number): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => `http://${address}:${port}/`);
}

function newProblems(now: Problem[], before: Problem[]): Problem[] {
  const known = new Set(before.map(describeProblem));
  return now.filter((problem) => !known.has(describeProblem(problem)));
}

/** Serves a project, and imports it again when its files change. */
export async function startDev(folder: string, options: DevOptions = {}): Promise<DevSession> {
  const [imported, code] = await Promise.all([importWithProgress(folder), bundleDevPage()]);
  let served = await withProgress('Compiling scripts', () => prepareGame(imported, options.scene));
  printProblems(served.problems);
  console.log(describeSceneChoice(served.scene));

  let timer: NodeJS.Timeout | undefined;
  let reloads = Promise.resolve();
  const server = new DevServer(served, code, reloadSoon);
  const port = await server.listen(options.host ? '0.0.0.0' : '127.0.0.1', options.port);
  const watcher = watch(served.watched, { ignoreInitial: true });

  async function reload(): Promise<void> {
    try {
      const next = await prepareGame(await importProject(folder), options.scene);
      printProblems(newProblems(next.problems, served.problems));
      watcher.add(next.watched.filter((path) => !served.watched.includes(path)));
      server.update((served = next));
      console.log('Reloaded.');
    } catch (error) {
      // The next edit may repair the project, so the server stays.
      console.error(error instanceof ProjectError ? error.message : error);
      server.update({ ...served, game: { error: (error as Error).message } });
    }
  }

  function reloadSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => (reloads = reloads.then(reload)), SETTLE_TIME);
  }

  watcher.on('error', (error) => console.warn(`Some changes may not reload the game: ${error}`));
  watcher.on('all', reloadSoon);
  await once(watcher, 'ready').catch(() => {});

  const url = `http://127.0.0.1:${port}/`;
  console.log(
    `${served.name} is at ${[url, ...(options.host ? networkUrls(port) : [])].join(' and ')}`,
  );
  console.log('In the page, F2 opens the inspector and the event log. Here, Ctrl+C stops.');
  return {
    url,
    async close() {
      await watcher.close();
      clearTimeout(timer);
      await reloads;
      await server.close();
    },
  };
}

/** `copra dev`. The server keeps the process running. */
export async function dev(folder: string, options: DevOptions): Promise<void> {
  await startDev(folder, options);
}
