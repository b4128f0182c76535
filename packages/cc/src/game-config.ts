import { definePlugin, warn } from '@copra/core';
import type { IGameConfig } from '@copra/core';
import { addLoaders } from '@copra/core/internal';
import { inputPlugin } from '@copra/input';
import type { InputOptions } from '@copra/input';
import { physicsPlugin } from '@copra/physics';
import type { PhysicsOptions } from '@copra/physics';
import { physics2dPlugin } from '@copra/physics/2d';
import type { Physics2DOptions } from '@copra/physics/2d';
import { renderPlugin } from '@copra/render';
import type { RenderOptions } from '@copra/render';
import { registerBuiltInComponents } from './built-in-components';
import { allLoaders } from './project/loaders';

export interface GameOptions extends IGameConfig {
  /** Where to draw and listen. Leave it out to run headless. */
  canvas?: HTMLCanvasElement;
  /** The back end (`'rapier'` by default), all the options of `physicsPlugin`, or false for none. */
  physics?: 'rapier' | 'builtin' | PhysicsOptions | false;
  /** The 2D back end, all the options of `physics2dPlugin`, or false (the default) for none. */
  physics2d?: 'box2d' | 'builtin' | Physics2DOptions | false;
  input?: Omit<InputOptions, 'canvas'>;
  render?: Omit<RenderOptions, 'canvas'>;
}

const KNOWN: Record<keyof GameOptions, true> = {
  canvas: true,
  physics: true,
  physics2d: true,
  input: true,
  render: true,
  plugins: true,
  designResolution: true,
  frameRate: true,
  maxPixelRatio: true,
  platform: true,
  onError: true,
  strict: true,
};

function backendOptions<Options extends { backend?: string }>(
  name: string,
  example: string,
  given: Options | Options['backend'] | false,
): Options | null {
  if (!given) return null;
  if (typeof given === 'string') return { backend: given } as Options;
  if (typeof given === 'object') return given;
  throw new TypeError(`${name} must be ${example}, 'builtin', options or false, but got ${given}.`);
}

/** Turns the options into a config with all of Copra's plugins, followed by the caller's own. */
export function gameConfigFor(options: GameOptions): IGameConfig {
  // An element has no keys of its own, so it would pass for no options and start a headless game.
  if (typeof options !== 'object' || !options || 'getContext' in options) {
    throw new TypeError(
      `A game takes an object of options, such as { canvas }, but got ${options}.`,
    );
  }
  const { canvas, physics = 'rapier', physics2d, input, render, plugins = [], ...config } = options;
  if (canvas === null) {
    throw new TypeError(
      'canvas is null: the element was not found. To run headless, leave it out.',
    );
  }
  const physicsOptions = backendOptions<PhysicsOptions>('physics', "'rapier'", physics);
  const physics2dOptions = backendOptions<Physics2DOptions>('physics2d', "'box2d'", physics2d);
  for (const name of Object.keys(options)) {
    if (name in KNOWN) continue;
    warn(`A game has no option '${name}'. Its options are ${Object.keys(KNOWN).join(', ')}.`);
  }
  registerBuiltInComponents();
  return {
    ...config,
    plugins: [
      inputPlugin({ ...input, canvas: canvas ?? render?.renderer?.domElement }),
      ...(physicsOptions ? [physicsPlugin(physicsOptions)] : []),
      ...(physics2dOptions ? [physics2dPlugin(physics2dOptions)] : []),
      renderPlugin({ ...render, canvas }),
      definePlugin({ name: 'loaders', setUp: () => (addLoaders(allLoaders()), {}) }),
      ...plugins,
    ],
  };
}
