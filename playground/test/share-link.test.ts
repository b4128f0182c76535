import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { decodeLink, encodeLink, isShareLink } from '../src/app/share-link';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const linkOf = (bytes) => `#code=1.${deflateSync(bytes).toString('base64url')}`;

test('a version 1 link always opens', async () => {
  const source = fixture('version-1.ts').replaceAll('\r\n', '\n');
  expect(await decodeLink(fixture('version-1.link').trim())).toBe(source);
});

test('any script comes out of its link as it went in', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit: 'grapheme' })), async (lines) => {
      const link = await encodeLink(lines.join('\n'));
      expect(link).toMatch(/^#code=1\.[\w-]+$/);
      expect(await decodeLink(link)).toBe(lines.join('\n'));
    }),
    { seed: 1, numRuns: 40 },
  ));

test.each([
  ['a full stop after it', (link) => `${link}.`],
  ['a bracket and a comma after it', (link) => `${link}),`],
  ['Chinese punctuation after it', (link) => link + encodeURI('）。')],
  ['an escaped equals sign', (link) => link.replace('=', '%3D')],
  ['escaped padding and a space', (link) => `${link}%3d%3d%20`],
  [
    'every sign escaped',
    (link) => link.replace(/[=._-]/g, (it) => `%${it.charCodeAt(0).toString(16)}`),
  ],
])('a link with %s opens', async (_, change) => {
  const link = change(fixture('version-1.link').trim());
  expect(isShareLink(link)).toBe(true);
  expect(await decodeLink(link)).toContain('From version 1');
});

test('a script with a BOM and CRLF opens like a clean one', async () => {
  expect(await decodeLink(linkOf('\uFEFFa\r\nb\r\n'))).toBe('a\nb\n');
});

test('a link that was cut short anywhere is called damaged', async () => {
  const link = await encodeLink('export default function () {}');
  for (let length = '#code='.length; length < link.length; length++) {
    await expect(decodeLink(link.slice(0, length))).rejects.toThrow('damaged');
  }
});

test.each([
  ['a wrong character', linkOf('const answer = 42;').replace(/(?<=^.{16})./, 'A')],
  ['characters outside base64', '#code=1.%%%'],
  ['no version', '#code=abc'],
  ['version 0', linkOf('a').replace('1.', '0.')],
  ['bytes that are not UTF-8', linkOf(Buffer.from([0xff, 0xfe, 0x00]))],
])('a link with %s is called damaged', async (_, link) => {
  await expect(decodeLink(link)).rejects.toThrow('damaged');
});

test('a link of a later version says so', async () => {
  await expect(decodeLink('#code=2.anything')).rejects.toThrow('newer playground');
});

test('a link that is too long is refused before it is unpacked', async () => {
  await expect(decodeLink(`#code=1.${'!'.repeat(64_000)}`)).rejects.toThrow('limit is 64,000');
});

test('a short link that unpacks past the limit is refused before its end is read', async () => {
  // Were it read to the end, it would be found damaged instead.
  const link = linkOf(Buffer.alloc(40_000_000)).slice(0, -20);
  await expect(decodeLink(link)).rejects.toThrow('limit is 256,000 bytes');
});

test('the largest script that can be shared opens, and one byte more does neither', async () => {
  const largest = 'x'.repeat(256_000);
  expect(await decodeLink(await encodeLink(largest))).toBe(largest);
  await expect(encodeLink(`${largest}x`)).rejects.toThrow('too large to share');
  await expect(decodeLink(linkOf(`${largest}x`))).rejects.toThrow('too large');
});

test('a script that would make too long a link is not shared', async () => {
  await expect(encodeLink(randomBytes(60_000).toString('hex'))).rejects.toThrow('too large');
});
