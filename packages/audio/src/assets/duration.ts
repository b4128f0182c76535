// The length of a sound that no importer has measured. It reads only headers, so it also works
// where nothing can decode sound. A library for this would be larger than the rest of the package.

class SoundFile extends DataView<ArrayBufferLike> {
  constructor(readonly bytes: Uint8Array) {
    super(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  has(at: number, text: string): boolean {
    return [...text].every((letter, i) => this.bytes[at + i] === letter.charCodeAt(0));
  }
}

function measureWav(file: SoundFile): number {
  let bytesPerSecond = 0;
  for (let at = 12; ;) {
    const size = file.getUint32(at + 4, true);
    if (file.has(at, 'fmt ')) bytesPerSecond = file.getUint32(at + 16, true);
    if (file.has(at, 'data')) return Math.min(size, file.byteLength - at - 8) / bytesPerSecond;
    at += 8 + size + (size & 1);
  }
}

function measureOgg(file: SoundFile): number {
  const header = 27 + file.getUint8(26);
  let lastPage = file.byteLength - 14;
  while (lastPage > 0 && !(file.bytes[lastPage] === 79 && file.has(lastPage, 'OggS\0'))) lastPage--;
  const samples = Number(file.getBigInt64(lastPage + 6, true));
  if (file.has(header, 'OpusHead')) return (samples - file.getUint16(header + 10, true)) / 48000;
  return file.has(header + 1, 'vorbis') ? samples / file.getUint32(header + 12, true) : NaN;
}

/** The boxes of an MP4 file that hold those which give its length. */
const MP4_CONTAINERS = ['moov', 'trak', 'mdia', 'minf', 'stbl', 'mvex', 'moof', 'traf'];

/** The ticks of the samples that a `trun` box lists. */
function ticksOfRun(file: SoundFile, at: number, ticksPerSample: number): number {
  const flags = file.getUint32(at + 8);
  const count = file.getUint32(at + 12);
  if (!(flags & 0x100)) return count * ticksPerSample;
  const sizeOf = (...fields: number[]): number => 4 * fields.filter((bit) => flags & bit).length;
  const first = at + 16 + sizeOf(1, 4);
  const stride = sizeOf(0x100, 0x200, 0x400, 0x800);
  let ticks = 0;
  for (let i = 0; i < count; i++) ticks += file.getUint32(first + i * stride);
  return ticks;
}

/** A fragmented file's header need not count its fragments, so their samples are added up. */
function measureMp4(file: SoundFile): number {
  let [whole, rate, ticks, usualTicks, ticksPerSample] = [NaN, NaN, 0, 0, 0];
  let isFragmented = false;
  for (let at = 0; at + 16 <= file.byteLength;) {
    const type = String.fromCharCode(...file.bytes.subarray(at + 4, at + 8));
    if (type === 'mvhd' || type === 'mdhd') {
      const isLong = file.getUint8(at + 8) === 1;
      const length = isLong ? Number(file.getBigUint64(at + 32)) : file.getUint32(at + 24);
      rate = file.getUint32(at + (isLong ? 28 : 20));
      if (type === 'mvhd') whole = length / rate;
    } else if (type === 'trex') {
      usualTicks = file.getUint32(at + 20);
    } else if (type === 'tfhd') {
      const flags = file.getUint32(at + 8);
      const own = at + 16 + (flags & 1 ? 8 : 0) + (flags & 2 ? 4 : 0);
      ticksPerSample = flags & 8 ? file.getUint32(own) : usualTicks;
    } else if (type === 'trun') {
      ticks += ticksOfRun(file, at, ticksPerSample);
    } else if (type === 'stts') {
      for (let i = 0, count = file.getUint32(at + 12); i < count; i++) {
        ticks += file.getUint32(at + 16 + 8 * i) * file.getUint32(at + 20 + 8 * i);
      }
    }
    isFragmented ||= type === 'moof';
    const size = file.getUint32(at) === 1 ? Number(file.getBigUint64(at + 8)) : file.getUint32(at);
    // A size of 0 means that the box is the last one.
    at += MP4_CONTAINERS.includes(type) ? 8 : Math.max(size || Infinity, 8);
  }
  return isFragmented ? ticks / rate : whole;
}

// In kilobits per second, by the index in a frame's header.
const MPEG_1_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

/** Adds up the frames, since each can have its own bit rate. */
function measureMp3(file: SoundFile): number {
  const { bytes } = file;
  const tagSize = bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0);
  let seconds = 0;
  let lastEnd = -1;
  let isSound = false;
  for (let at = file.has(0, 'ID3') ? 10 + tagSize : 0; at + 4 <= bytes.length;) {
    const version = (bytes[at + 1] >> 3) & 3;
    const isFrame = bytes[at] === 255 && (bytes[at + 1] & 0xe6) === 0xe2 && version !== 1;
    const kilobits = isFrame && (version === 3 ? MPEG_1_RATES : MPEG_2_RATES)[bytes[at + 2] >> 4];
    const rate = isFrame && [44100, 48000, 32000][(bytes[at + 2] >> 2) & 3] / [4, 0, 2, 1][version];
    if (!kilobits || !rate) {
      at++;
      continue;
    }
    const length = (version === 3 ? 1152 : 576) / rate;
    // Other data can look like a frame by chance, but not like two frames in a row.
    isSound ||= at === lastEnd;
    seconds += length;
    lastEnd = at += Math.floor(length * kilobits * 125 + 1e-9) + ((bytes[at + 2] >> 1) & 1);
  }
  return isSound ? seconds : NaN;
}

/**
 * The length in seconds of an MP3, WAV, OGG or M4A file. The content decides the format.
 *
 * @returns Undefined for any other file, and for one that is cut off before its length.
 */
export function durationOf(bytes: Uint8Array): number | undefined {
  const file = new SoundFile(bytes);
  let measure = measureMp3;
  if (file.has(0, 'RIFF')) measure = measureWav;
  else if (file.has(0, 'OggS')) measure = measureOgg;
  else if (file.has(4, 'ftyp')) measure = measureMp4;
  try {
    const seconds = measure(file);
    return seconds >= 0 && seconds < Infinity ? seconds : undefined;
  } catch {
    // It read past the end.
    return undefined;
  }
}
