import { game } from '@copra/cc';
import type { Plugin } from '@copra/cc';
import { startProject } from '@copra/cc/internal';
import type { Manifest, ProjectSettings, ProjectStart } from '@copra/cc/internal';
import type { Features } from './game-data';

const loadingScreen = () => document.getElementById('copra-loading');

/** Moves the bar forward to a share from 0 to 1. */
export function showProgress(share: number): void {
  const bar = loadingScreen()?.querySelector('progress');
  if (bar) bar.value = Math.max(bar.value, share);
}

export function showFailure(error: unknown): void {
  const screen = loadingScreen();
  const cause = error instanceof Error ? error.message : error;
  if (screen) screen.textContent = `The game could not start.\n${cause}`;
}

/** The project's settings, with the back ends that the game needs. */
export function settingsFor({ settings }: Manifest, features: Features): ProjectSettings {
  const backends = {
    backend: features.physics || 'builtin',
    backend2d: features.physics2d || 'builtin',
  };
  return { ...settings, physics: { ...settings.physics, ...backends } };
}

/** Starts the game on the page's canvas, and removes the loading screen. */
export async function play(
  start: Omit<ProjectStart, 'plugins'>,
  makePlugins: (canvas: HTMLCanvasElement) => Plugin[],
): Promise<void> {
  const canvas = document.getElementById('GameCanvas') as HTMLCanvasElement;
  await startProject({ ...start, plugins: makePlugins(canvas) });
  game.run();
  loadingScreen()?.remove();
  canvas.focus({ preventScroll: true });
}
