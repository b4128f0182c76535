import { createHash } from 'node:crypto';

const md5 = (text: string) => createHash('md5').update(text).digest('hex');

/** The uuid of a file that has no `.meta`. */
export function uuidFromPath(path: string): string {
  return md5(path).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** The uuid that Creator gives to the sub-asset of this name, such as `texture`. */
export function subAssetUuid(parent: string, name: string): string {
  const digits = md5(name);
  return `${parent}@${[0, 6, 16, 25, 31].map((at) => digits[at]).join('')}`;
}

/** The uuid of the file that holds this asset or sub-asset. */
export function parentUuid(uuid: string): string {
  const at = uuid.indexOf('@');
  return at < 0 ? uuid : uuid.slice(0, at);
}

/** Keeps the first digits and writes the others in base64. A class id keeps 5, and a fileId 2. */
export function compressUuid(uuid: string, kept: 2 | 5): string {
  const digits = uuid.replaceAll('-', '');
  if (!/^[\da-f]{32}$/i.test(digits)) return uuid;
  const packed = Buffer.from(digits.slice(kept).padEnd(30, '0'), 'hex').toString('base64');
  return digits.slice(0, kept) + packed.slice(0, ((32 - kept) / 3) * 2);
}
