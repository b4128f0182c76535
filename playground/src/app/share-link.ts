// A link ends in `#code=VERSION.DATA`. In version 1, DATA is the script as UTF-8, compressed with
// zlib, in base64url. Links live for ever, so a new format needs a new version beside this one.
import { LINK_LENGTH, LINK_SOURCE_BYTES } from '../limits';

const PREFIX = '#code=';
const VERSION = 1;
/** Deflate can grow data a thousandfold, so it is fed in slices, with a check after each. */
const SLICE_BYTES = 256;

const count = (value: number): string => value.toLocaleString('en');

class TooLarge extends Error {}

/** Undoes what mail and chat programs do: they escape characters, and take in the punctuation after a link. */
export function cleanHash(hash: string): string {
  let text = hash;
  try {
    text = decodeURIComponent(hash);
  } catch {
    // What is not an escape makes it a damaged link.
  }
  return text.replace(/(?<=[\w-])[^\w-]{1,16}$/, '');
}

export const isShareLink = (hash: string): boolean => /^#code(=|%3D|$)/i.test(hash);

async function transform(
  bytes: Uint8Array,
  through: CompressionStream | DecompressionStream,
  limit: number,
): Promise<Uint8Array> {
  let offset = 0;
  const slices = new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(offset, (offset += SLICE_BYTES)));
    },
  });
  const reader = slices.pipeThrough<Uint8Array>(through).getReader();
  const output = new Uint8Array(limit);
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if (length + part.value.length > limit) {
      await reader.cancel();
      throw new TooLarge();
    }
    output.set(part.value, length);
    length += part.value.length;
  }
  return output.subarray(0, length);
}

/**
 * @returns The part of a link from its `#` on.
 * @throws If no playground would open it.
 */
export async function encodeLink(source: string): Promise<string> {
  const bytes = new TextEncoder().encode(source);
  if (bytes.length <= LINK_SOURCE_BYTES) {
    const packed = await transform(bytes, new CompressionStream('deflate'), 2 * LINK_SOURCE_BYTES);
    const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
    const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    const hash = `${PREFIX}${VERSION}.${data}`;
    if (hash.length <= LINK_LENGTH) return hash;
  }
  throw new Error(
    `This script is too large to share. A link holds ${count(LINK_SOURCE_BYTES)} bytes of code, ` +
      `packed into at most ${count(LINK_LENGTH)} characters.`,
  );
}

/**
 * @returns The script in a link's `#` part.
 * @throws An error whose message is for the person who opened the link.
 */
export async function decodeLink(given: string): Promise<string> {
  const hash = cleanHash(given);
  if (hash.length > LINK_LENGTH) {
    throw new Error(
      `This link is too long: it has ${count(hash.length)} characters, and the limit is ${count(LINK_LENGTH)}.`,
    );
  }
  const [, version, data] = /^(\d{1,6})\.(.*)$/.exec(hash.slice(PREFIX.length)) ?? [];
  if (Number(version) > VERSION) {
    throw new Error(
      `This link was made by a newer playground: it has version ${version}, and this one reads version ${VERSION}.`,
    );
  }
  try {
    if (Number(version) !== VERSION) throw new SyntaxError('No version.');
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const bytes = await transform(packed, new DecompressionStream('deflate'), LINK_SOURCE_BYTES);
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    throw new Error(
      cause instanceof TooLarge
        ? `The script in this link is too large: the limit is ${count(LINK_SOURCE_BYTES)} bytes.`
        : 'This link is damaged. It may have been cut short when it was copied: ask for it again.',
      { cause },
    );
  }
}
