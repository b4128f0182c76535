import { posix } from 'node:path';
import type { Importer } from '../importer';

/** The ending that makes a server send the right type, by the start of the container's name. */
const ENDINGS = { MPEG: '.mp3', WAVE: '.wav', Ogg: '.ogg', M4A: '.m4a' };

/** One second as a WAV file: 8,000 samples of one byte. */
function silence(): Uint8Array {
  const header =
    '52494646641f000057415645666d74201000000001000100401f0000401f00000100080064617461401f0000';
  return Buffer.concat([Buffer.from(header, 'hex'), Buffer.alloc(8000, 128)]);
}

export const soundImporter: Importer = {
  names: ['audio-clip'],
  extensions: ['.mp3', '.wav', '.ogg', '.m4a', '.aac'],
  async import(file, context) {
    if (file.isAbsent) {
      context.report({
        kind: 'broken',
        cause: 'The file is missing, although its .meta is there.',
        effect: 'A second of silence takes its place.',
        hasStandIn: true,
      });
    }
    const { parseBuffer } = await import('music-metadata');
    const bytes = file.isAbsent ? silence() : file.bytes();
    const ending = posix.extname(file.path).toLowerCase();
    const measure = async (path?: string) => {
      const options = { duration: true, skipCovers: true };
      const parsed = await parseBuffer(bytes, { path }, options).catch(() => undefined);
      return Number.isFinite(parsed?.format.duration) ? parsed?.format : undefined;
    };
    // The content comes first, because a renamed file still plays in a browser.
    const format = (await measure()) ?? (await measure(`sound${ending}`));
    if (!format) throw new Error('The file is damaged, or is not an MP3, WAV, OGG or M4A sound.');
    const known = Object.entries(ENDINGS).find(([name]) => format.container?.startsWith(name));
    return [
      {
        uuid: file.meta.uuid,
        type: 'cc.AudioClip',
        name: file.name,
        data: { duration: format.duration, isAbsent: file.isAbsent || undefined },
        file: { bytes, extension: known?.[1] ?? ending },
      },
    ];
  },
};
