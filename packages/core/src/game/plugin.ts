import type { Platform } from '../screen/platform';
import type { System } from '../frame/systems';

/** A part of the engine that a game is started with. Make one with `definePlugin`. */
export interface Plugin {
  readonly name: string;
  /** Supplies the platform, for a plugin that was given a canvas. The first one offered is used. */
  createPlatform?(): Platform | undefined;
  /** Runs in `game.init`, once `view` knows its size. The system it returns joins the frame. */
  setUp(platform: Platform): System | Promise<System>;
}

const defined = /* @__PURE__ */ new WeakSet<Plugin>();

/** Ties a plugin to this copy of core, so that `game.init` can detect that two copies are mixed. */
export function definePlugin(plugin: Plugin): Plugin {
  defined.add(plugin);
  return plugin;
}

export function isOwnPlugin(plugin: Plugin): boolean {
  return defined.has(plugin);
}
