import { gzipSync } from 'node:zlib';
import { packageOf } from './notices';
import type { Site, SiteParts } from './site';

export interface PartSize {
  name: string;
  bytes: number;
  /** Absent for assets. For the libraries inside the engine's file, it is their share of that file. */
  gzipped?: number;
}

const ASSET_PARTS: [RegExp, string][] = [
  [/Image|Texture/, 'Pictures'],
  [/Audio/, 'Sounds'],
  [/Font/, 'Fonts'],
  [/Mesh|Skeleton/, 'Models'],
  [/./, 'Scenes and data'],
];

const gzippedSize = (content: string | Uint8Array): number =>
  gzipSync(content, { level: 9 }).length;

export function sizesOf({ engine, assets }: SiteParts, { gameCode }: Site): PartSize[] {
  const parts = new Map<string, PartSize>();
  const add = (name: string, bytes: number, gzipped?: number): void => {
    const part = parts.get(name) ?? { name, bytes: 0 };
    part.bytes += bytes;
    if (gzipped !== undefined) part.gzipped = (part.gzipped ?? 0) + gzipped;
    parts.set(name, part);
  };
  add("The game's scripts", Buffer.byteLength(gameCode), gzippedSize(gameCode));
  add('Copra', 0, 0);
  const ratio = gzippedSize(engine.code) / [...engine.inputs.values()].reduce((a, b) => a + b);
  for (const [file, bytes] of engine.inputs)
    add(packageOf(file)?.name ?? 'Copra', bytes, bytes * ratio);
  if (engine.wasm) add("Rapier's WASM", engine.wasm.length, gzippedSize(engine.wasm));

  for (const [type, bytes] of assets.bytesByType)
    add(ASSET_PARTS.find(([types]) => types.test(type))![1], bytes);
  add('Scenes and data', Buffer.byteLength(JSON.stringify(assets.game)));
  return [...parts.values()];
}

export const kilobytes = (bytes: number): string =>
  `${(bytes / 1000).toLocaleString('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 })} kB`;

export const gzippedCodeOf = (parts: PartSize[]): number =>
  parts.reduce((sum, { gzipped = 0 }) => sum + gzipped, 0);

export function formatSizes(parts: PartSize[]): string {
  const code = parts.filter(({ gzipped }) => gzipped !== undefined);
  const total = {
    name: 'All code',
    bytes: code.reduce((sum, { bytes }) => sum + bytes, 0),
    gzipped: gzippedCodeOf(code),
  };
  const row = (name: string, size: string, gzipped: string) =>
    `  ${name.padEnd(28)}${size.padStart(12)}${gzipped.padStart(12)}`.trimEnd();
  const rows = [...code, total, ...parts.filter((part) => !code.includes(part))].map((part) =>
    row(
      part.name,
      kilobytes(part.bytes),
      part.gzipped === undefined ? '' : kilobytes(part.gzipped),
    ),
  );
  return [row('Part', 'Size', 'Gzipped'), ...rows].join('\n');
}
