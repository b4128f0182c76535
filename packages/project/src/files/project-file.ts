import { posix } from 'node:path';
import type { Meta, SourceFile } from '../importers/importer';
import type { DiskFile } from './disk';
import { asObject, decodeText, parseJson } from './json';
import type { Fields } from './json';
import { toMeta } from './meta';
import { uuidFromPath } from './uuids';

/** What each import needs from a `.meta`. It is cached, so that an unchanged `.meta` is not read. */
export interface MetaSummary {
  uuid?: string;
  importer: string;
  /** The settings of a bundle or a plugin script. */
  userData?: Fields;
  /** Why the `.meta` cannot be used. */
  fault?: string;
}

export function summarizeMeta(file: DiskFile): { summary: MetaSummary; json?: Fields } {
  let text = '';
  try {
    text = decodeText(file.read());
    const json = asObject(parseJson(text));
    const { uuid, importer } = json;
    if (typeof uuid !== 'string' || !/^[\w-]+$/.test(uuid) || uuid in Object.prototype) {
      throw new Error('The file has no valid uuid.');
    }
    if (typeof importer !== 'string') throw new Error('The file names no importer.');
    const userData = asObject(json.userData);
    const isNeeded = importer === 'directory' || userData.isPlugin;
    return { summary: { uuid, importer, userData: isNeeded ? userData : undefined }, json };
  } catch (error) {
    // The uuid keeps the references to the file alive.
    const uuid = /"uuid":\s*"([\da-f-]{36})["@]/.exec(text)?.[1];
    return { summary: { uuid, importer: '', fault: (error as Error).message } };
  }
}

const LFS_POINTER = 'version https://git-lfs';

/** A file below `assets/` or below an extension's assets. */
export class ProjectFile implements SourceFile {
  readonly hasMeta: boolean;
  uuid: string;
  #meta: Meta | undefined;

  constructor(
    readonly path: string,
    readonly content: DiskFile,
    readonly summary: MetaSummary | undefined,
    private readonly metaFile: DiskFile | undefined,
    private metaJson: Fields | undefined,
  ) {
    this.hasMeta = summary !== undefined && summary.fault === undefined;
    this.uuid = summary?.uuid ?? uuidFromPath(path);
  }

  get name(): string {
    return posix.basename(this.path, posix.extname(this.path));
  }

  get isAbsent(): boolean {
    return this.content === this.metaFile;
  }

  /** In lower case, with the dot. */
  get extension(): string {
    return posix.extname(this.path).toLowerCase();
  }

  get meta(): Meta {
    if (this.#meta) return this.#meta;
    let json = this.hasMeta ? (this.metaJson ?? summarizeMeta(this.metaFile!).json) : undefined;
    if (json && json.uuid !== this.uuid) {
      json = JSON.parse(JSON.stringify(json).replaceAll(String(json.uuid), this.uuid)) as Fields;
    }
    this.metaJson = undefined;
    return (this.#meta = toMeta(json, this.uuid));
  }

  /** Changes when anything changes that an importer can read here. */
  get fingerprint(): string {
    return `${this.uuid} ${this.metaFile?.hash} ${this.content.hash}`;
  }

  bytes(): Uint8Array {
    const bytes = this.content.read();
    if (bytes.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER) {
      throw new Error('The file is only a Git LFS pointer. Run `git lfs pull` to get its content.');
    }
    return bytes;
  }

  text(): string {
    return decodeText(this.bytes());
  }

  json(): unknown {
    return parseJson(this.text());
  }
}
