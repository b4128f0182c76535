import { Game, game } from '@copra/core';
import { addSystem, isPageHidden, List, perGame } from '@copra/core/internal';
import type { AudioBackend } from '../backends/backend';
import { HeadlessBackend } from '../backends/headless';
import { WebBackend } from '../backends/web/web-backend';

export const MOST_SOUNDS = 24;

/** A sound that takes one of the game's channels. */
export interface ActiveSound {
  readonly isOneShot: boolean;
  /** Notices that its voice has started or ended, and sends its events. */
  update(): void;
  stop(): void;
}

/** The sounds of one game. A game with a canvas gets Web Audio, and any other game is silent. */
class AudioSystem {
  readonly backend: AudioBackend = game._realCanvas
    ? new WebBackend(game._realCanvas as HTMLCanvasElement)
    : new HeadlessBackend();
  /** Whether the page is hidden or the game is paused. */
  isInterrupted = false;
  /** The oldest is first. */
  private readonly sounds: ActiveSound[] = [];
  private readonly updating = new List<ActiveSound>();

  constructor() {
    for (const type of [Game.EVENT_HIDE, Game.EVENT_SHOW, Game.EVENT_PAUSE, Game.EVENT_RESUME]) {
      game.on(type, () => this.sync());
    }
    this.sync();
  }

  /** Gives a sound a channel. If none is free, the oldest one-shot or else the oldest sound stops. */
  add(sound: ActiveSound): void {
    const { sounds } = this;
    if (sounds.length >= MOST_SOUNDS) (sounds.find((each) => each.isOneShot) ?? sounds[0]).stop();
    sounds.push(sound);
  }

  remove(sound: ActiveSound): void {
    const index = this.sounds.indexOf(sound);
    if (index >= 0) this.sounds.splice(index, 1);
  }

  pump(dt: number): void {
    const { sounds, updating } = this;
    // A script that removes all listeners of the game's events also removes this system's.
    this.sync();
    this.backend.update(dt);
    // A listener may start or stop any sound.
    for (let i = 0; i < sounds.length; i++) updating.push(sounds[i]);
    for (let i = 0; i < updating.length; i++) updating.at(i).update();
    updating.truncate(0);
  }

  dispose(): void {
    for (const sound of [...this.sounds]) sound.stop();
    this.backend.dispose();
  }

  private sync(): void {
    if (this.isInterrupted === (isPageHidden() || game.isPaused())) return;
    this.isInterrupted = !this.isInterrupted;
    this.backend.setSuspended(this.isInterrupted);
  }
}

/** Call it only while a game runs: the game's platform decides the back end. */
export const audioSystem = /* @__PURE__ */ perGame(() => {
  const system = new AudioSystem();
  addSystem(system);
  return system;
});
