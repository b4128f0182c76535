import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inPlayground } from './paths';

/** One folder of the site, which is rebuilt when one of its inputs changes. */
export interface Part {
  /** Contents by file name. */
  files: Record<string, string | Uint8Array>;
  /** The name of the file that the page refers to. */
  entry: string;
  /** The paths of the files and folders that it was made from. */
  inputs: string[];
}

interface Receipt {
  url: string;
  stamps: Record<string, number>;
}

const stampOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A name that changes with the contents, so that no cache can mix two versions of the site. */
export function hashedName(name: string, contents: string | Uint8Array): string {
  const hash = createHash('sha256').update(contents).digest('hex').slice(0, 8);
  return name.replace(/\.\w+$/, `-${hash}$&`);
}

/** The paths of the files in a folder and below it. */
export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());

function readReceipt(path: string): Receipt | null {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return null;
  }
}

function write(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** Brings a folder of the site up to date, and returns the URL of its entry, relative to the page. */
export async function updatePart(site: string, name: string, make: () => Promise<Part>) {
  const receiptPath = inPlayground('.build/receipts', `${name}.json`);
  const receipt = readReceipt(receiptPath);
  if (
    receipt &&
    existsSync(join(site, receipt.url)) &&
    Object.entries(receipt.stamps).every(([path, stamp]) => stampOf(path) === stamp)
  ) {
    return receipt.url;
  }

  const part = await make();
  rmSync(join(site, name), { recursive: true, force: true });
  for (const [file, contents] of Object.entries(part.files))
    write(join(site, name, file), contents);

  const scripts = readdirSync(inPlayground('build')).map((file) => inPlayground('build', file));
  const inputs = [...part.inputs, ...scripts, inPlayground('../pnpm-lock.yaml')];
  const stamps = Object.fromEntries(inputs.map((path) => [path, stampOf(path)]));
  const url = `${name}/${part.entry}`;
  write(receiptPath, JSON.stringify({ url, stamps } satisfies Receipt));
  return url;
}
