import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UsageError } from '../terminal';
import type { Files } from './pack-assets';

/** Lists the hashes of what builds wrote into a folder, so that a later build knows its own files. */
const RECORD = '.copra-build';
const RECORD_LINE = /^([0-9a-f]{64}) {2}((?:assets\/)?\w[\w.-]*)$/gm;

const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');
const lineOf = (path: string, bytes: Uint8Array): string => `${hashOf(bytes)}  ${path}`;
const statOf = (file: string) => lstatSync(file, { throwIfNoEntry: false });

const inTheWay = (file: string) =>
  new UsageError(
    `${file} was not made by copra build, or it was edited afterwards. ` +
      'Nothing was written. Move that file, or choose another --out.',
  );

/** A build that is stopped halfway leaves no half of a file. */
function writeWhole(file: string, content: Uint8Array | string): void {
  const temporary = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(temporary, content, { flag: 'wx' });
  renameSync(temporary, file);
}

/**
 * Writes a build, and removes what is left of earlier builds. A file that no build made, or that was
 * edited afterwards, is never changed.
 *
 * @throws Before it writes anything, if such a file is in the way.
 */
export function writeOutput(folder: string, files: Files): void {
  const record = join(folder, RECORD);
  const recordText = statOf(record) ? readFileSync(record, 'utf8') : '';
  if (recordText.replace(RECORD_LINE, '').trim()) throw inTheWay(record);
  const assets = join(folder, 'assets');
  if (files.size > 1 && statOf(assets)?.isFile()) throw inTheWay(assets);
  const recorded = [...recordText.matchAll(RECORD_LINE)];
  const oldLines = new Set(recorded.map(([line]) => line));
  const lineNow = (path: string): string | undefined =>
    statOf(join(folder, path))?.isFile()
      ? lineOf(path, readFileSync(join(folder, path)))
      : undefined;

  const newLines: string[] = [];
  const toWrite: Files = new Map();
  for (const [path, bytes] of files) {
    const [now, next] = [lineNow(path), lineOf(path, bytes)];
    const isOwn = !statOf(join(folder, path)) || oldLines.has(now!);
    if (!isOwn && now !== next) throw inTheWay(join(folder, path));
    if (isOwn) newLines.push(next);
    if (now !== next) toWrite.set(path, bytes);
  }

  writeWhole(record, `${[...oldLines, ...newLines].join('\n')}\n`);
  for (const [path, bytes] of toWrite) writeWhole(join(folder, path), bytes);
  for (const [line, , path] of recorded)
    if (!files.has(path) && lineNow(path) === line) rmSync(join(folder, path));
  writeWhole(record, `${newLines.join('\n')}\n`);
}
