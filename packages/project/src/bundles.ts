import { posix } from 'node:path';
import type { BundleRecord } from '@copra/core/internal';
import { valueOr } from './files/json';
import type { ProjectFiles } from './files/project-files';
import type { Problem } from './importers/importer';
import type { StoredAsset } from './stored-assets';

/** The names of bundles and their load paths come from users, so they may be `constructor`. */
const table = <T>() => Object.create(null) as Record<string, T>;

const emptyBundle = (priority: number): BundleRecord => ({ priority, paths: table(), scenes: {} });

/** Sorts a project's files into bundles. */
export class Bundles {
  readonly records = table<BundleRecord>();
  readonly problems: Problem[] = [];
  readonly #names = new Map<string, string>();

  constructor(files: ProjectFiles) {
    this.records.main = emptyBundle(7);
    for (const [folder, settings = {}] of files.folders) {
      const isResources = folder === 'assets/resources';
      if (!isResources && !(settings.isBundle ?? settings.isSubpackage)) continue;
      const name = isResources
        ? 'resources'
        : valueOr(settings.bundleName ?? settings.subpackageName, '') || posix.basename(folder);
      if (name in this.records) {
        this.problems.push({
          kind: 'broken',
          file: `${folder}.meta`,
          cause: `Another bundle is also named "${name}".`,
          effect: 'The two folders are loaded as one bundle.',
        });
      }
      this.records[name] ??= emptyBundle(valueOr(settings.priority, isResources ? 8 : 1));
      this.#names.set(folder, name);
    }
  }

  nameOf(path: string): string {
    return this.#names.get(this.#folderOf(path)) ?? 'main';
  }

  add(path: string, assets: readonly StoredAsset[]): void {
    const folder = this.#folderOf(path);
    const { paths, scenes } = this.records[this.#names.get(folder) ?? 'main'];
    const filePath =
      folder && path.slice(folder.length + 1, path.length - posix.extname(path).length);
    for (const { uuid, record, subPath } of assets) {
      if (record.type === 'cc.SceneAsset') scenes[path] = uuid;
      if (folder) (paths[subPath ? `${filePath}/${subPath}` : filePath] ??= []).push(uuid);
    }
  }

  /** The folder of the file's bundle, or an empty string. */
  #folderOf(path: string): string {
    let folder = path;
    while (folder && !this.#names.has(folder)) {
      folder = folder.slice(0, Math.max(0, folder.lastIndexOf('/')));
    }
    return folder;
  }
}
