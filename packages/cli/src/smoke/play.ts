import { format } from 'node:util';
import { definePlugin, director, Director, game, Game, recordInput } from '@copra/cc';
import type { Recording, Scene } from '@copra/cc';
import { createTestGame } from '@copra/cc/testing';
import type { ImportedProject } from '@copra/project';
import { LoopGuard } from './loop-guard';
import { namedKeys } from './named-keys';
import { RandomPlayer } from './random-player';

export interface PlayOptions {
  /** The first scene's path. */
  scene: string;
  seconds: number;
  seed: number;
  network: boolean;
  /** The seconds of processor time after which a frame's loop counts as endless. */
  frameLimit: number;
  onProgress(seconds: number): void;
}

/** Something that a script threw. Equal errors count as one failure. */
export interface Failure {
  /** What was running, such as `main/Player: Player.update`. */
  context: string;
  message: string;
  stack: string;
  /** The game time at which it was first thrown. */
  seconds: number;
  count: number;
}

export interface PlayResult {
  /** The game time that was played. It is less than was asked for if the game ended or hung. */
  seconds: number;
  /** The names of the scenes that ran, in the order in which they were first reached. */
  scenes: string[];
  actions: RandomPlayer['counts'];
  failures: Failure[];
  /** What the game wrote to the console as a warning or an error, each text once. */
  warnings: string[];
  /** The input up to the last new failure. Absent if there is no failure. */
  recording?: Recording;
}

const MAX_WARNINGS = 100;
const MAX_FAILURES = 100;

/** Keeps the game's own output off the terminal, until the returned function is called. */
function captureConsole(warnings: Set<string>): () => void {
  const original = { ...console };
  const keep = (...data: unknown[]): void => {
    if (warnings.size < MAX_WARNINGS) warnings.add(format(...data).slice(0, 1000));
  };
  for (const [name, member] of Object.entries(original)) {
    if (typeof member !== 'function' || name === 'Console') continue;
    Reflect.set(console, name, name === 'warn' || name === 'error' ? keep : () => {});
  }
  return () => void Object.assign(console, original);
}

/** Plays a project headless with random input, and collects what goes wrong. */
export async function play(project: ImportedProject, options: PlayOptions): Promise<PlayResult> {
  const { scene, seed, network } = options;
  const failures = new Map<string, Failure>();
  const scenes = new Set<string>();
  const warnings = new Set<string>();
  let seconds = 0;
  let ended = false;
  let framesToReplay = 0;

  const onError = (error: unknown, context: string): void => {
    const message = error instanceof Error ? `${error.name}: ${error.message}` : format(error);
    const stack = (error as Error | null)?.stack ?? message;
    // The message may name a node, and many nodes may run the same line.
    const key = /^\s+at .*assets[\\/].*/m.exec(stack)?.[0] ?? message;
    const known = failures.get(key);
    if (known) known.count++;
    if (known || failures.size >= MAX_FAILURES) return;
    failures.set(key, { context, message, stack, seconds, count: 1 });
    framesToReplay = ended ? Infinity : director.getTotalFrames() + 1;
  };
  const onRejection = (error: unknown): void => onError(error, 'A promise');
  const watcher = definePlugin({
    name: 'smoke',
    setUp() {
      director.on(Director.EVENT_BEFORE_SCENE_LAUNCH, ({ name }: Scene) => scenes.add(name));
      game.on(Game.EVENT_CLOSE, () => (ended = true));
      return { pump: () => void (seconds = Math.round(director.getTotalTime()) / 1000) };
    },
  });

  const guard = new LoopGuard(options.frameLimit);
  const restoreConsole = captureConsole(warnings);
  process.on('unhandledRejection', onRejection);
  try {
    const settings = {
      scene,
      seed,
      network,
      onError,
      plugins: [watcher],
      editCode: guard.addChecks,
    };
    const host = await createTestGame({ project: project.root, ...settings });
    const recorder = ended ? undefined : recordInput();
    const isOver = (): boolean => ended || !!guard.error || seconds >= options.seconds;
    const player = new RandomPlayer(host, namedKeys(project), seed, isOver);
    while (!isOver()) {
      await player.act();
      options.onProgress(seconds);
    }
    // The script may have caught it.
    if (guard.error && failures.size === 0) onError(guard.error, 'A loop');
    const recording = recorder?.stop();
    // What scripts throw while the test game is taken down is not part of playing.
    const found = [...failures.values()];
    if (recording && framesToReplay < recording.frames.length) {
      recording.frames.length = framesToReplay;
      recording.after = [];
    }
    host.end();
    return {
      seconds,
      scenes: [...scenes],
      actions: player.counts,
      failures: found,
      warnings: [...warnings],
      recording: found.length > 0 ? recording : undefined,
    };
  } finally {
    game.end();
    guard.dispose();
    process.off('unhandledRejection', onRejection);
    restoreConsole();
  }
}
