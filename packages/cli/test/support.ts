import { jest } from '@jest/globals';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';

/** Collects what the commands print during each test. */
export function usePrinted() {
  let lines: string[];
  beforeEach(() => {
    lines = [];
    for (const level of ['log', 'warn', 'error'] as const)
      jest.spyOn(console, level).mockImplementation((text) => void lines.push(String(text)));
  });
  afterEach(() => jest.restoreAllMocks());
  return () => lines.join('\n');
}

/** Gives a function that makes empty folders, which are removed after the test file. */
export function useFolders() {
  const home = mkdtempSync(join(tmpdir(), 'copra-cli-'));
  afterAll(() => rmSync(home, { recursive: true, force: true }));
  return () => mkdtempSync(join(home, '游戏 '));
}

/** The text of each file below a folder, by its path with forward slashes. */
export function contentsOf(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'latin1')]),
  );
}
