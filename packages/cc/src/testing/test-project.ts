import { definePlugin, Game, game } from '@copra/core';
import type { IGameConfig } from '@copra/core';
import { finishLoadsInOrder, holdLogic, loadScriptsAgain } from '@copra/core/internal';
import type { GameOptions } from '../game-config';
import { placeholderPlugin } from '../placeholders/plugin';
import { physics2dOptionsOf, physicsOptionsOf, renderOptionsOf } from '../project/plugins';
import { startProject } from '../project/start-project';
import { setNetwork } from './browser/network';
import { followGamePage } from './browser/page';
import { followGameClock } from './browser/timers';
import { openProject } from './open-project';
import { runTimersUntil } from './test-clock';
import type { TestGameOptions } from './test-game';

interface PreparedProject {
  /** The caller's options, over the project's settings. */
  readonly gameOptions: GameOptions;
  start(config: IGameConfig): Promise<void>;
}

function over<Options extends object>(own: Options, given: object | string | false | undefined) {
  if (given === false) return false;
  return { ...own, ...(typeof given === 'string' ? { backend: given } : given) };
}

/** Imports a project for a test game. */
export async function prepareProject(
  folder: string,
  { scene, seed, network = false, editCode }: TestGameOptions,
  given: GameOptions,
): Promise<PreparedProject> {
  const project = await openProject(folder, scene, editCode);
  const { settings } = project.manifest;
  const surroundings = definePlugin({
    name: 'browser',
    setUp() {
      finishLoadsInOrder();
      followGameClock(seed !== undefined);
      followGamePage();
      setNetwork(network);
      // Games end a round with `game.pause()`, and rely on getting no more updates.
      game.on(Game.EVENT_PAUSE, () => holdLogic(true));
      game.on(Game.EVENT_RESUME, () => holdLogic(false));
      return {};
    },
  });
  const runScripts = (bundle: string): Promise<void> => {
    const ids = project.scripts
      .filter((script) => (script.bundle === 'resources' ? 'main' : script.bundle) === bundle)
      .map(({ classId }) => classId);
    const loading = loadScriptsAgain(ids, () => project.runScripts(bundle));
    return runTimersUntil(loading);
  };
  return {
    gameOptions: {
      designResolution: settings.designResolution,
      ...given,
      physics: over(physicsOptionsOf(settings), given.physics),
      physics2d: over(physics2dOptionsOf(settings), given.physics2d),
      render: { ...renderOptionsOf(settings), ...given.render },
      plugins: [surroundings, placeholderPlugin(), ...(given.plugins ?? [])],
    },
    start: (config) =>
      startProject({
        ...config,
        manifest: project.manifest,
        reader: project.reader,
        loaders: [],
        runScripts,
        scene: project.scene?.uuid ?? false,
      }),
  };
}
