/** A WAV file: mono, 16 bits. It holds a tone of half the full amplitude, or silence for 0 Hz. */
export function wav(seconds: number, hertz = 440, rate = 8000): Buffer {
  const count = Math.round(seconds * rate);
  const file = Buffer.alloc(44 + 2 * count);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  [16, 1 | (1 << 16), rate, 2 * rate, 2 | (16 << 16)].forEach((n, i) =>
    file.writeUInt32LE(n, 16 + 4 * i),
  );
  file.write('data', 36);
  file.writeUInt32LE(2 * count, 40);
  for (let i = 0; i < count; i++) {
    file.writeInt16LE(Math.round(16384 * Math.sin((2 * Math.PI * hertz * i) / rate)), 44 + 2 * i);
  }
  return file;
}

/** A silent MP3 file at 48 kHz, whose frames last 24 ms each and have changing bit rates. */
export function mp3(frames: number): Buffer {
  const tag = Buffer.concat([Buffer.from('ID3\x03\0\0\0\0\x01\0', 'latin1'), Buffer.alloc(128)]);
  const frame = (_: unknown, i: number) => {
    const bytes = Buffer.alloc(i % 2 ? 384 : 192);
    bytes.set([0xff, 0xfb, i % 2 ? 0x94 : 0x54, 0xc0]);
    return bytes;
  };
  return Buffer.concat([tag, ...Array.from({ length: frames }, frame)]);
}

/** The first and the last page of an Ogg Vorbis file, without any sound between them. */
export function oggHeaders(seconds: number, rate = 22050): Buffer {
  const page = (samples: number, body: Buffer) => {
    const header = Buffer.alloc(28);
    header.write('OggS');
    header.writeBigInt64LE(BigInt(samples), 6);
    header.set([1, body.length], 26);
    return Buffer.concat([header, body]);
  };
  const identification = Buffer.alloc(30);
  identification.write('\x01vorbis');
  identification.writeUInt32LE(rate, 12);
  return Buffer.concat([page(0, identification), page(seconds * rate, Buffer.alloc(9))]);
}

function box(type: string, ...parts: Buffer[]): Buffer {
  const bytes = Buffer.concat([Buffer.from(`....${type}`), ...parts]);
  bytes.writeUInt32BE(bytes.length);
  return bytes;
}

/** An M4A file of 3.5 seconds in three fragments. Each gives its samples' lengths in another way. */
export function fragmentedM4a(): Buffer {
  const words = (type: string, ...values: number[]) =>
    box(type, Buffer.from(Uint32Array.from(values).buffer).swap32());
  const fragment = (header: number[], run: number[]) =>
    box('moof', box('traf', words('tfhd', ...header), words('trun', ...run)));
  const track = box('trak', box('mdia', words('mdhd', 0, 0, 0, 8000, 0, 0)));
  const defaults = box('mvex', words('trex', 0, 1, 1, 1000, 0, 0));
  return Buffer.concat([
    box('ftyp', Buffer.from('M4A \0\0\0\0')),
    box('moov', words('mvhd', 0, 0, 0, 1000, 0, ...Array(20).fill(0)), track, defaults),
    fragment([0, 1], [0, 8]),
    fragment([8, 1, 500], [0, 16]),
    fragment([0, 1], [0x301, 2, 0, 4000, 9, 8000, 9]),
  ]);
}

/** The boxes of an M4A file that give its length. */
export function m4aHeaders(seconds: number): Buffer {
  const header = Buffer.alloc(100);
  header.writeUInt32BE(1000, 12);
  header.writeUInt32BE(seconds * 1000, 16);
  const [type, samples] = [box('ftyp', Buffer.from('M4A \0\0\0\0')), box('mdat', Buffer.alloc(50))];
  return Buffer.concat([type, samples, box('moov', box('mvhd', header))]);
}
