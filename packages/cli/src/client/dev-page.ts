// The page of `copra dev`: all of the engine, with reloading, the error overlay and the inspector.
import * as cc from '@copra/cc';
import * as releaseEnv from '@copra/cc/env';
import {
  allLoaders,
  COCOS_NAMES,
  createScriptRunner,
  evaluateScripts,
  httpReader,
  installScriptEngine,
  placeholderPlugin,
  projectPhysics,
  projectPhysics2d,
  projectRender,
  registerBuiltInComponents,
} from '@copra/cc/internal';
import { ErrorOverlay } from './error-overlay';
import type { DevGame } from './game-data';
import { play, settingsFor, showFailure, showProgress } from './play';

/** As in the editor's preview in a browser. */
const env = { ...releaseEnv, BUILD: false, DEBUG: true, DEV: true, PREVIEW: true };
const overlay = new ErrorOverlay();

function reloadOnChange(): void {
  const shown = document.querySelector<HTMLMetaElement>('meta[name=copra-version]')!.content;
  new EventSource('changes').onmessage = ({ data }) => {
    if (data !== shown) location.reload();
  };
}

function openInspectorOnKey(code: string): void {
  let toggle: Promise<() => void> | undefined;
  const onKeyDown = async ({ key, repeat }: KeyboardEvent) => {
    if (key !== 'F2' || repeat) return;
    toggle ??= import('./inspector/drawer').then(({ createDrawer }) => createDrawer(code));
    (await toggle)();
  };
  addEventListener('keydown', onKeyDown, { capture: true });
}

async function start(): Promise<void> {
  const game = (await (await fetch('game.json')).json()) as DevGame;
  if ('error' in game) return showFailure(game.error);
  const { manifest, scene, features, scripts } = game;
  overlay.sources = game.sources;
  for (const problem of game.problems) overlay.show(problem, 'A file is broken');

  registerBuiltInComponents();
  const engine = installScriptEngine(cc, env, COCOS_NAMES);
  const settings = settingsFor(manifest, features);
  await play(
    {
      manifest,
      scene,
      reader: httpReader('files/'),
      loaders: allLoaders(),
      runScripts: createScriptRunner(evaluateScripts(scripts), engine),
      onProgress: (done, total) => showProgress(done / total),
      onError(error, context) {
        console.error(`${context} threw:`, error);
        overlay.show(error, context);
      },
    },
    (canvas) => [
      cc.inputPlugin({ canvas }),
      ...(features.physics ? [projectPhysics(settings)] : []),
      ...(features.physics2d ? [projectPhysics2d(settings)] : []),
      projectRender(canvas, settings),
      placeholderPlugin(),
    ],
  );
  openInspectorOnKey(Object.values(game.sources).join());
}

addEventListener('error', ({ error, message }) => overlay.show(error ?? message, 'Uncaught error'));
addEventListener('unhandledrejection', ({ reason }) => overlay.show(reason, 'Rejected promise'));
reloadOnChange();
start().catch((error: unknown) => {
  showFailure(error);
  throw error;
});
