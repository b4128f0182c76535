import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { hashOf } from '../files/disk';
import { ProjectError } from '../imported-project';
import { codeHash } from './code-hash';
import { pruneProjects, RUNNING_TIME } from './prune';

interface SavedIndex<Index> {
  index: Index;
  /** Since when no asset has needed each file. */
  unused: Record<string, number>;
}

/**
 * One project's part of the cache: files that are named by their content, and an index. Each write
 * ends with a rename, so another command sees a whole file or none.
 */
export class ProjectCache<Index> {
  /** Holds the files that the manifest names. */
  readonly folder: string;
  /** Undefined if there was none, or if it cannot be read. */
  readonly lastIndex: Index | undefined;
  readonly #home: string;
  readonly #names: Set<string>;
  readonly #unused: Record<string, number>;

  constructor(root: string) {
    const cache = resolve(process.env.COPRA_CACHE || envPaths('copra', { suffix: '' }).cache);
    this.#home = join(cache, 'projects', hashOf(`${codeHash()} ${root}`));
    this.folder = join(this.#home, 'files');
    this.#writing(() => {
      const isNew = fs.mkdirSync(this.folder, { recursive: true }) !== undefined;
      // The time of this file says when the project was last used.
      this.#write(join(this.#home, 'root'), root);
      if (isNew) pruneProjects(this.#home);
    });
    this.#names = new Set(fs.readdirSync(this.folder));
    const saved = this.#readIndex();
    this.lastIndex = saved?.index;
    this.#unused = saved?.unused ?? {};
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  read(name: string): Buffer {
    return fs.readFileSync(join(this.folder, name));
  }

  /** Returns the file's name. */
  store(content: Uint8Array | string, extension: string): string {
    const name = `${hashOf(content)}.${extension.replace(/\W/g, '').slice(0, 16) || 'bin'}`;
    this.#writing(() => this.#write(join(this.folder, name), content));
    this.#names.add(name);
    return name;
  }

  /** Also deletes the files that have been unused for so long that no running game needs them. */
  save(index: Index, used: ReadonlySet<string>): void {
    const unused: Record<string, number> = {};
    const now = Date.now();
    this.#writing(() => {
      for (const name of this.#names) {
        if (used.has(name)) continue;
        const path = join(this.folder, name);
        const written = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
        const since = Math.max(this.#unused[name] ?? now, written);
        if (now - since > RUNNING_TIME) fs.rmSync(path, { force: true });
        else unused[name] = since;
      }
      this.#write(join(this.#home, 'index.json'), JSON.stringify({ index, unused }));
    });
  }

  #readIndex(): SavedIndex<Index> | undefined {
    try {
      return JSON.parse(fs.readFileSync(join(this.#home, 'index.json'), 'utf8'));
    } catch {
      return undefined;
    }
  }

  #write(path: string, content: Uint8Array | string): void {
    // What a killed command leaves in this folder is deleted like any unused file.
    const partial = join(this.folder, `${randomUUID()}.partial`);
    fs.writeFileSync(partial, content);
    try {
      fs.renameSync(partial, path);
    } catch (error) {
      fs.rmSync(partial, { force: true });
      // Windows refuses to replace a file that another command has open. That file is valid too.
      if (!fs.existsSync(path)) throw error;
    }
  }

  #writing(action: () => void): void {
    try {
      action();
    } catch (error) {
      throw new ProjectError(
        `Copra cannot write its cache: ${(error as Error).message}. ` +
          'Set COPRA_CACHE to a folder that it can write to.',
      );
    }
  }
}
