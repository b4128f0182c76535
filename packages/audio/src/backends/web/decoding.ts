import type { SoundData } from '../backend';

// An AudioBuffer belongs to no context, so a clip keeps its samples from one game to the next.
const buffers = /* @__PURE__ */ new WeakMap<SoundData, AudioBuffer>();
const decodings = /* @__PURE__ */ new WeakMap<SoundData, Promise<AudioBuffer>>();

export function samplesOf(data?: SoundData | null): AudioBuffer | undefined {
  return data ? buffers.get(data) : undefined;
}

/** Decodes a sound's bytes, once. */
export function decode(context: BaseAudioContext, data: SoundData): Promise<AudioBuffer> {
  let decoding = decodings.get(data);
  if (decoding) return decoding;
  // Decoding takes the memory that it is given, so it gets a copy.
  decoding = context.decodeAudioData(new Uint8Array(data.bytes ?? []).buffer).then(
    (buffer) => {
      buffers.set(data, buffer);
      data.duration = buffer.duration;
      data.bytes = null;
      return buffer;
    },
    () => {
      throw new Error('the file is damaged, or this browser cannot play its format');
    },
  );
  decodings.set(data, decoding);
  return decoding;
}
