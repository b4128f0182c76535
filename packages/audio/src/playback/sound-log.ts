import { director } from '@copra/core';
import type { Node } from '@copra/core';
import { onGameEnd } from '@copra/core/internal';
import type { AudioClip } from '../assets/audio-clip';

/** One start of a sound, by `play` or `playOneShot`. */
export interface PlayedSound {
  /** The clip's name. */
  readonly name: string;
  readonly clip: AudioClip;
  /** The node of the AudioSource. */
  readonly node: Node | null;
  /** The volume at the start. */
  readonly volume: number;
  readonly loop: boolean;
  readonly isOneShot: boolean;
  /** The game's time at the start, in seconds. */
  readonly time: number;
  /** False after the sound has ended, or was paused or stopped. */
  playing: boolean;
}

let log: PlayedSound[] | null = null;

/** A list that receives each sound that starts, until the game ends. */
export function recordSounds(): readonly PlayedSound[] {
  if (!log) onGameEnd(() => (log = null));
  return (log ??= []);
}

export function logSound(
  sound: Omit<PlayedSound, 'name' | 'time' | 'playing'>,
): PlayedSound | undefined {
  if (!log) return undefined;
  log.push({
    name: sound.clip.name,
    ...sound,
    time: director.getTotalTime() / 1000,
    playing: true,
  });
  return log.at(-1);
}
