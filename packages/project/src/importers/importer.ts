/** A `.meta` file, or one of its `subMetas`. */
export interface Meta {
  uuid: string;
  importer: string;
  /** The version of the importer that wrote it, by which its file is migrated. */
  ver: string;
  /** A sub-asset's name, such as `spriteFrame` or `body.mesh`. */
  name?: string;
  userData: Record<string, unknown>;
  subMetas: Record<string, Meta>;
}

/** A file of the project. */
export interface SourceFile {
  /** From the project's root, with forward slashes, such as `assets/ui/coin.png`. */
  readonly path: string;
  /** The file's name without its extension. */
  readonly name: string;
  /** For a file without a `.meta`, it has a uuid from the path, and is otherwise empty. */
  readonly meta: Meta;
  readonly hasMeta: boolean;
  /** True for a sound in a bundle of which only the `.meta` is there. It has no content. */
  readonly isAbsent?: boolean;
  bytes(): Uint8Array;
  /** Without a BOM. */
  text(): string;
  /** @throws With the cause and the line, if the file is cut off or has merge conflicts. */
  json(): unknown;
}

/** One asset, as its loader gets it. */
export interface ImportedAsset {
  uuid: string;
  /** Its loader's `type`. */
  type: string;
  name: string;
  /** What its load path adds to its file's, such as `spriteFrame`. Absent for the file's own asset. */
  subPath?: string;
  /** JSON. Each `{ __uuid__ }` in it is a dependency, which is loaded first. */
  data?: unknown;
  file?: { bytes: Uint8Array; extension: string };
  /**
   * For a prefab that is made from another kind of file: the array that Creator would have saved,
   * with fileIds. It is then treated like a `.prefab` file, which gives it its `data`.
   */
  savedPrefab?: unknown[];
}

/** All that an importer may know beside its file. The cache notes each answer that was used. */
export interface ImportContext {
  /** The file that has this uuid or sub-asset, `db://` address, or path from the project's root. */
  find(reference: string): SourceFile | undefined;
  /** The files below a folder, given by its path from the project's root. */
  filesIn(folder: string): SourceFile[];
  /** Whether the project has a file of a kind, such as `.effect`. */
  hasFileEndingIn(ending: string): boolean;
  /** An asset of another file or a built-in one, imported. Undefined if it is missing or broken. */
  importOf(uuid: string): Promise<ImportedAsset | undefined>;
  /** Reports a problem of this file that the import survives. */
  report(problem: Omit<Problem, 'file'>): void;
}

export interface Problem {
  /** `broken`: the project is at fault. `unsupported`: Copra lacks something. */
  kind: 'broken' | 'unsupported';
  file: string;
  /** The node's path or the line, if there is one. */
  where?: string;
  /** What is wrong, as a sentence. */
  cause: string;
  /** What that means for the game, as a sentence. */
  effect: string;
  /** True if a stand-in takes the file's place, so that a build still succeeds. */
  hasStandIn?: boolean;
}

/** Converts one kind of file. An exception becomes a problem of that file, with its message. */
export interface Importer {
  /** The values of a `.meta`'s `importer` that it takes. */
  readonly names: readonly string[];
  /** The endings by which it takes a file that has no `.meta`, such as `.png`. */
  readonly extensions: readonly string[];
  /** Decides by the content of such a file, if several kinds of file share an ending. */
  accepts?(file: SourceFile): boolean;
  import(file: SourceFile, context: ImportContext): ImportedAsset[] | Promise<ImportedAsset[]>;
}

/** Makes our look-alike of one of Cocos's built-in assets with its sub-assets, by the parent uuid. */
export type BuiltInAssets = Record<string, () => ImportedAsset[] | Promise<ImportedAsset[]>>;

/** What one part of the engine adds to the import. */
export interface ImportSupport {
  readonly importers?: readonly Importer[];
  readonly builtIns?: BuiltInAssets;
  /**
   * By `__type__`: changes a saved object in place where Copra stores another shape than Cocos
   * saves. It runs after the migrations, on a tree whose `{ __id__ }` references `resolve` follows.
   */
  readonly conversions?: Record<string, Conversion>;
  /** By `__type__`, subclasses included: the saved fields that Copra has no use for. */
  readonly ignoredFields?: Record<string, readonly string[]>;
}

export type Conversion = (
  saved: Record<string, unknown>,
  resolve: (value: unknown) => Record<string, unknown> | undefined,
) => void;
