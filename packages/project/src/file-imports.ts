import type { SavedTree } from '@copra/core/internal';
import type { ProjectCache } from './cache/project-cache';
import { hashOf } from './files/disk';
import type { ProjectFile } from './files/project-file';
import type { ProjectFiles } from './files/project-files';
import { parentUuid } from './files/uuids';
import type { ImportContext, ImportedAsset, Problem } from './importers/importer';
import { BUILT_INS, importerOf } from './importers/registry';
import { importSavedTree } from './importers/scenes';
import { canvasSizeOf } from './importers/scenes/canvas-size';
import { importUnsupported } from './importers/unsupported';
import { filesOf, restoreAsset, storeAsset } from './stored-assets';
import type { StoredAsset } from './stored-assets';

type Question = 'find' | 'filesIn' | 'hasFileEndingIn' | 'importOf';

/** The result of importing one file, with all that the result depends on. */
export interface FileImport {
  fingerprint: string;
  /** What its importer asked about other files, and the fingerprint of each answer. */
  asked: [question: Question, argument: string, answer: string][];
  assets: StoredAsset[];
  problems: Problem[];
  /** Of a scene that has a Canvas. */
  canvasSize?: { width: number; height: number };
}

/** Imports each file once, or takes its result from the cache if nothing that it read has changed. */
export class FileImports {
  /** By a file's path, or by a built-in asset's uuid. */
  readonly results: Record<string, FileImport> = {};
  readonly converted: string[] = [];
  readonly #running = new Set<ProjectFile>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly cache: ProjectCache<unknown>,
    private readonly last: Record<string, FileImport | undefined>,
  ) {}

  /** Undefined while the file's own import runs, which ends a cycle of files that need each other. */
  async ofFile(file: ProjectFile): Promise<FileImport | undefined> {
    if (this.results[file.path] || this.#running.has(file)) return this.results[file.path];
    this.#running.add(file);
    const last = this.last[file.path];
    const result = last && (await this.#isCurrent(last, file)) ? last : await this.#convert(file);
    this.#running.delete(file);
    return (this.results[file.path] = result);
  }

  /** Undefined unless the uuid belongs to a built-in asset. */
  async ofBuiltIn(uuid: string): Promise<FileImport | undefined> {
    const parent = parentUuid(uuid);
    const make = BUILT_INS.get(parent);
    if (!make) return undefined;
    const last = this.last[parent];
    if (last && this.#isStored(last)) this.results[parent] ??= last;
    return (this.results[parent] ??= {
      fingerprint: parent,
      asked: [],
      assets: (await make()).map((asset) =>
        storeAsset(this.cache, asset, `built-in ${asset.name}`),
      ),
      problems: [],
    });
  }

  #isStored({ assets }: FileImport): boolean {
    return assets.every((asset) => filesOf(asset).every((name) => this.cache.has(name)));
  }

  async #isCurrent(last: FileImport, file: ProjectFile): Promise<boolean> {
    if (last.fingerprint !== file.fingerprint || !this.#isStored(last)) return false;
    for (const [question, argument, answer] of last.asked) {
      if (answer !== (await this.#answer(question, argument))) return false;
    }
    return true;
  }

  async #answer(question: Question, argument: string): Promise<string> {
    const describe = (file?: ProjectFile) => (file ? `${file.path} ${file.fingerprint}` : '');
    if (question === 'find') return describe(this.files.find(argument));
    if (question === 'filesIn') return hashOf(this.files.below(argument).map(describe).join());
    if (question === 'hasFileEndingIn') return String(this.files.hasEnding(argument));
    return hashOf(JSON.stringify((await this.#storedAsset(argument)) ?? null));
  }

  async #storedAsset(uuid: string): Promise<StoredAsset | undefined> {
    const file = this.files.find(uuid);
    const result = await (file ? this.ofFile(file) : this.ofBuiltIn(uuid));
    return result?.assets.find((asset) => asset.uuid === uuid);
  }

  async #convert(file: ProjectFile): Promise<FileImport> {
    this.converted.push(file.path);
    const result: FileImport = { fingerprint: '', asked: [], assets: [], problems: [] };
    const questions = new Map<string, [Question, string]>();
    const context = this.#contextOf(file, result.problems, (question, argument) => {
      questions.set(`${question} ${argument}`, [question, argument]);
    });
    let assets: ImportedAsset[];
    let isLasting = true;
    try {
      const importer = importerOf(file);
      assets = importer ? await importer.import(file, context) : importUnsupported(file, context);
      for (const asset of assets) {
        const saved = asset.savedPrefab && { json: asset.savedPrefab, uuid: asset.uuid, ver: '' };
        if (saved) asset.data = await importSavedTree(saved, 'cc.Node', context);
      }
    } catch (error) {
      assets = [];
      // A locked file or a library that is not installed may be fine at the next start.
      isLasting = typeof (error as { code?: unknown } | null)?.code !== 'string';
      const message = error instanceof Error ? error.message : String(error);
      context.report({
        kind: 'broken',
        cause: message.replace(/(?<![.?])$/, '.'),
        effect: 'The file cannot be loaded, and references to it are null.',
      });
    }
    result.assets = assets.map((asset) => storeAsset(this.cache, asset, file.path));
    if (assets[0]?.type === 'cc.SceneAsset')
      result.canvasSize = canvasSizeOf(assets[0].data as SavedTree);
    if (isLasting) result.fingerprint = file.fingerprint;
    for (const [question, argument] of questions.values()) {
      result.asked.push([question, argument, await this.#answer(question, argument)]);
    }
    return result;
  }

  #contextOf(
    file: ProjectFile,
    problems: Problem[],
    note: (question: Question, argument: string) => void,
  ): ImportContext {
    const reported = new Set<string>();
    // Imports run one at a time, even if an importer asks for several at once.
    let queue = Promise.resolve<StoredAsset | undefined>(undefined);
    return {
      find: (reference) => {
        note('find', reference);
        return this.files.find(reference);
      },
      filesIn: (folder) => {
        note('filesIn', folder);
        return this.files.below(folder);
      },
      hasFileEndingIn: (ending) => {
        note('hasFileEndingIn', ending);
        return this.files.hasEnding(ending);
      },
      importOf: async (uuid) => {
        note('importOf', uuid);
        const stored = await (queue = queue.then(() => this.#storedAsset(uuid)));
        return stored && restoreAsset(this.cache, stored);
      },
      report: (problem) => {
        const key = `${problem.where} ${problem.cause}`;
        if (!reported.has(key)) problems.push({ ...problem, file: file.path });
        reported.add(key);
      },
    };
  }
}
