/** What a back end plays. An AudioClip has one. */
export interface SoundData {
  /** For messages. */
  readonly name: string;
  /** In seconds. */
  duration: number;
  /** The file's content. Null if the sound streams, and after it is decoded. */
  bytes: Uint8Array | null;
  /** The address that the sound streams from. Null if it is decoded whole. */
  url: string | null;
}

/** A longer sound streams if it has an address. Decoded, 30 seconds of stereo take 11 MB. */
export const LONGEST_DECODED = 30;

/** One sound, from the moment that it is started until it stops or ends. */
export interface Voice {
  /** The place in the clip, in seconds. */
  readonly time: number;
  /** False while it waits for the browser to allow sound. */
  readonly hasStarted: boolean;
  readonly hasEnded: boolean;
  setVolume(volume: number): void;
  setLoop(loop: boolean): void;
  /** @param mayGoOn Whether this is a pause, after which a new voice starts at the same place. */
  stop(mayGoOn?: boolean): void;
}

export interface VoiceOptions {
  /** The place in the clip to start from, in seconds. */
  offset: number;
  volume: number;
  loop: boolean;
  /** Ends the voice if sound stays blocked for so long that it would come too late. */
  expires: boolean;
}

export interface AudioBackend {
  /**
   * Makes a sound ready to start at once.
   *
   * @throws If it cannot be decoded. It then plays as silence of the same length.
   */
  prepare(data: SoundData): Promise<void>;
  play(data: SoundData, options: VoiceOptions): Voice;
  /** Holds all voices where they are, or lets them go on. */
  setSuspended(suspended: boolean): void;
  /** Runs at the start of each frame. `dt` is in seconds. */
  update(dt: number): void;
  dispose(): void;
}
