import { game } from '@copra/core';
import { describeUrl, loadFromUrl, readUrl } from '@copra/core/internal';
import type { AssetLoader } from '@copra/core/internal';
import { LONGEST_DECODED } from '../backends/backend';
import { audioSystem } from '../playback/audio-system';
import { AudioClip } from './audio-clip';
import { durationOf } from './duration';

/** What the importer writes. */
interface AudioClipData {
  duration: number;
  /** The project lacks the file, and silence takes its place. */
  isAbsent?: boolean;
}

// A data: address holds the whole file anyway, and the maker of a blob: address may revoke it.
function streams(duration: number, url: string | undefined): url is string {
  return duration > LONGEST_DECODED && url !== undefined && !/^(data|blob):/.test(url);
}

async function fill(
  clip: AudioClip,
  duration: number,
  bytes: Uint8Array,
  url?: string,
): Promise<void> {
  const content = streams(duration, url) ? { bytes: null, url } : { bytes, url: null };
  clip._data = { name: clip.name, duration, ...content };
  // A clip that loads before the game starts is decoded when it first plays.
  if (game.inited) await audioSystem().backend.prepare(clip._data);
}

async function fillUnmeasured(clip: AudioClip, bytes: Uint8Array, url?: string): Promise<void> {
  const duration = durationOf(bytes);
  // A browser may know further formats, and decoding then gives the length.
  if (duration === undefined && !(game.inited && game._realCanvas)) {
    throw new Error('the file is damaged, or is not an MP3, WAV, OGG or M4A sound');
  }
  await fill(clip, duration ?? 0, bytes, url);
}

export const audioClipLoader: AssetLoader<AudioClip, AudioClipData | undefined> = {
  type: 'cc.AudioClip',
  assetClass: AudioClip,
  extensions: ['.mp3', '.wav', '.ogg', '.m4a'],
  needsBytes: (data, url) => !data || !streams(data.duration, url),
  async load(clip, input) {
    const { data, bytes, url } = input;
    if (!data) return fillUnmeasured(clip, bytes, url);
    if (data.isAbsent) input.report('The file is missing, so the sound is silent.');
    await fill(clip, data.duration, bytes, url).catch((error: Error) =>
      input.report(`The sound is silent: ${error.message}.`),
    );
  },
};

/**
 * Loads an MP3, WAV, OGG or M4A file as a new clip.
 *
 * @param source A URL, or the file's content. In Node it may also be a file's path.
 * @param onProgress Gets the bytes so far and in all; `total` is 0 if the server does not say.
 * @returns A promise that is rejected with an error that names the URL and the cause.
 */
export async function loadAudio(
  source: string | Uint8Array,
  onProgress?: (loaded: number, total: number) => void,
): Promise<AudioClip> {
  const isContent = ArrayBuffer.isView(source);
  return loadFromUrl('sound', isContent ? 'from bytes' : source, async () => {
    const clip = new AudioClip(isContent ? '' : describeUrl(source));
    if (isContent) await fillUnmeasured(clip, source);
    else await fillUnmeasured(clip, await readUrl(source, onProgress), source);
    return clip;
  });
}
