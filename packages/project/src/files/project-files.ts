import { readdirSync, realpathSync, statSync } from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import type { Problem } from '../importers/importer';
import { DiskFile } from './disk';
import type { StampedHash } from './disk';
import type { Fields } from './json';
import { ProjectFile, summarizeMeta } from './project-file';
import type { MetaSummary } from './project-file';
import { parentUuid, uuidFromPath } from './uuids';

/** What a scan keeps for the next one. */
export interface ScanMemory {
  /** By path. */
  hashes: Record<string, StampedHash | undefined>;
  /** By the hash of the `.meta`. */
  metas: Record<string, MetaSummary | undefined>;
}

/** Creator skips these too: hidden files, and what systems and editors leave behind. */
const IGNORED = /^\.|~$|^(node_modules|thumbs\.db|desktop\.ini)$|\.tmp$/i;

const SOUND_META = /^(.+\.(?:mp3|wav|ogg|m4a|aac))\.meta$/i;

/** The files of a project, found by their path, uuid or `db://` address. */
export class ProjectFiles {
  /** Sorted by path within each mount. */
  readonly all: ProjectFile[] = [];
  /** The settings in each folder's `.meta`, by the folder's path. */
  readonly folders = new Map<string, Fields | undefined>();
  readonly problems: Problem[] = [];
  readonly #byPath = new Map<string, ProjectFile>();
  readonly #byUuid = new Map<string, ProjectFile>();
  readonly #onDisk = new Map<string, DiskFile>();
  #endings: Set<string> | undefined;
  readonly #metas: ScanMemory['metas'] = {};

  constructor(
    root: string,
    private readonly mounts: Record<string, string>,
    private readonly last: ScanMemory,
  ) {
    for (const folder of Object.values(mounts)) this.#scan(resolve(root, folder), folder, []);
  }

  get memory(): ScanMemory {
    const hashes: ScanMemory['hashes'] = {};
    for (const [path, file] of this.#onDisk) hashes[path] = file.stampedHash;
    return { hashes, metas: this.#metas };
  }

  /** Whether the last scan's memory still says all that this scan knows. */
  get isAsRemembered(): boolean {
    for (const [path, file] of this.#onDisk) {
      if (file.stampedHash?.[0] !== this.last.hashes[path]?.[0]) return false;
    }
    return true;
  }

  find(reference: string): ProjectFile | undefined {
    const file = this.#byUuid.get(parentUuid(reference));
    if (file) return file;
    const [, mount, rest] = /^db:\/\/([^/]+)\/(.*)$/.exec(reference) ?? [];
    if (!mount) return this.#byPath.get(posix.normalize(reference));
    // An address may go on to a sub-asset: `a.png@6c48a` or `a.png/texture`.
    const path = posix.normalize(`${this.mounts[mount]}/${rest}`);
    const paths = [path, path.replace(/(@\w+)+$/, ''), posix.dirname(path)];
    return paths.map((each) => this.#byPath.get(each)).find(Boolean);
  }

  hasEnding(ending: string): boolean {
    this.#endings ??= new Set(this.all.map(({ path }) => posix.extname(path)));
    return this.#endings.has(ending);
  }

  below(folder: string): ProjectFile[] {
    const start = posix.normalize(`${folder}/`);
    return this.all.filter((file) => file.path.startsWith(start));
  }

  #scan(folder: string, folderPath: string, above: string[], wasInBundle = false): void {
    const real = realpathSync.native(folder);
    // A link may lead back to a folder above it.
    if (above.includes(real)) return;
    const names = readdirSync(folder).sort();
    // Windows and macOS ignore case, so git may keep `Coin.png` beside `coin.png.meta`.
    const exact = new Set(names);
    const folded = new Map(names.map((name) => [name.toLowerCase(), name]));
    const isInBundle =
      wasInBundle || folderPath === 'assets/resources' || !!this.folders.get(folderPath)?.isBundle;
    for (const entry of names) {
      // Music is often too large to be shared, and a loading screen would wait for it forever.
      const sound = isInBundle ? SOUND_META.exec(entry)?.[1] : undefined;
      const name = sound && !folded.has(sound.toLowerCase()) ? sound : entry;
      if (name.endsWith('.meta') || IGNORED.test(name)) continue;
      const location = folder + sep + entry;
      const path = `${folderPath}/${name}`;
      try {
        const stats = statSync(location);
        const metaName = exact.has(`${name}.meta`)
          ? `${name}.meta`
          : folded.get(`${name.toLowerCase()}.meta`);
        const metaPath = `${folderPath}/${metaName}`;
        const metaFile = metaName ? this.#open(folder + sep + metaName, metaPath) : undefined;
        const { summary, json } = metaFile ? this.#summarize(metaFile, metaPath) : NO_META;
        if (stats.isDirectory()) {
          this.folders.set(path, summary?.userData);
          this.#scan(location, path, [...above, real], isInBundle);
        } else if (stats.isFile()) {
          const content = name === entry ? this.#open(location, path, stats) : metaFile!;
          this.#add(new ProjectFile(path, content, summary, metaFile, json));
        }
      } catch (error) {
        const cause = `It cannot be read: ${(error as Error).message}.`;
        this.problems.push({ kind: 'broken', file: path, cause, effect: 'It is left out.' });
      }
    }
  }

  #open(location: string, path: string, stats = statSync(location)): DiskFile {
    const file = new DiskFile(location, stats, this.last.hashes[path]);
    this.#onDisk.set(path, file);
    return file;
  }

  #summarize(file: DiskFile, path: string): ReturnType<typeof summarizeMeta> {
    const known = this.last.metas[file.stampedHash?.[1] ?? ''];
    const result = known ? { summary: known } : summarizeMeta(file);
    this.#metas[file.hash] = result.summary;
    const { fault, uuid } = result.summary;
    if (fault) {
      const loss = uuid ? '' : ', and references to it are null';
      const effect = `Its file gets default settings${loss}.`;
      this.problems.push({ kind: 'broken', file: path, cause: fault, effect });
    }
    return result;
  }

  #add(file: ProjectFile): void {
    const first = this.#byUuid.get(file.uuid);
    if (first) {
      this.problems.push({
        kind: 'broken',
        file: `${file.path}.meta`,
        cause: `It has the same uuid as ${first.path}.meta (${file.uuid}).`,
        effect: `References to that uuid get ${first.path}. This file gets another uuid.`,
      });
      file.uuid = uuidFromPath(file.path);
    }
    this.all.push(file);
    this.#byPath.set(file.path, file);
    this.#byUuid.set(file.uuid, file);
  }
}

const NO_META = { summary: undefined, json: undefined };
