import type { AssetRecord } from '@copra/core/internal';
import { Bundles } from './bundles';
import { ProjectCache } from './cache/project-cache';
import { FileImports } from './file-imports';
import type { FileImport } from './file-imports';
import type { ProjectFile } from './files/project-file';
import { ProjectFiles } from './files/project-files';
import type { ScanMemory } from './files/project-files';
import { projectRoot } from './files/project-root';
import type { ImportedProject, ImportOptions } from './imported-project';
import { isScript, listScripts, shareScripts } from './script-list';
import { SettingsFiles } from './settings';
import { filesOf } from './stored-assets';

interface CacheIndex {
  scan: ScanMemory;
  results: Record<string, FileImport>;
}

/**
 * Converts the assets of a Cocos Creator 3.x project into the cache. It never writes into the
 * project. A fault in one file becomes one of the `problems`.
 *
 * @throws A `ProjectError` if the folder is no such project, or if the cache cannot be written.
 */
export async function importProject(
  folder: string,
  options: ImportOptions = {},
): Promise<ImportedProject> {
  const root = projectRoot(folder);
  const settings = new SettingsFiles(root);
  const scriptSettings = settings.scripts();
  const cache = new ProjectCache<CacheIndex>(root);
  const last = cache.lastIndex ?? { scan: { hashes: {}, metas: {} }, results: {} };
  const files = new ProjectFiles(root, scriptSettings.mounts, last.scan);
  const imports = new FileImports(files, cache, last.results);
  const bundles = new Bundles(files);

  const assets: Record<string, AssetRecord> = {};
  const leftOut: Record<string, string> = {};
  const assetFiles = files.all.filter((file) => !isScript(file));
  for (const [done, file] of assetFiles.entries()) {
    const result = (await imports.ofFile(file))!;
    for (const { uuid, record } of result.assets) assets[uuid] = record;
    if (result.assets.length === 0) leftOut[file.uuid] = file.path;
    bundles.add(file.path, result.assets);
    options.onProgress?.(done + 1, assetFiles.length, file.path);
  }
  await addBuiltIns(assets, imports);

  const { results, converted } = imports;
  const isSame = Object.keys(results).length === Object.keys(last.results).length;
  if (converted.length > 0 || !isSame || !files.isAsRemembered) {
    const names = Object.values(results).flatMap((result) => result.assets.flatMap(filesOf));
    cache.save({ scan: files.memory, results }, new Set(names));
  }

  const used = usedFiles(files, results, bundles);
  const fileProblems = assetFiles.flatMap((file) =>
    results[file.path].problems.filter(({ kind }) => kind === 'broken' || used.has(file)),
  );
  const scenes = Object.values(bundles.records).flatMap((bundle) => Object.values(bundle.scenes));
  const startScene = settings.startScenes().find((uuid) => scenes.includes(uuid));
  const canvasSize = [startScene ?? '', ...scenes]
    .map((uuid) => results[assets[uuid]?.source]?.canvasSize)
    .find(Boolean);
  return {
    root,
    folder: cache.folder,
    manifest: {
      name: settings.name(),
      settings: settings.game(files, canvasSize),
      assets,
      bundles: bundles.records,
    },
    scripts: shareScripts(
      listScripts(files, bundles),
      Object.values(assets),
      bundles,
      cache.folder,
    ),
    scriptSettings,
    startScene,
    problems: [...settings.problems, ...files.problems, ...bundles.problems, ...fileProblems],
    leftOut,
    unused: assetFiles.filter((file) => !used.has(file)).map(({ path }) => path),
    converted,
  };
}

/** Adds the built-in assets that others refer to. */
async function addBuiltIns(
  assets: Record<string, AssetRecord>,
  imports: FileImports,
): Promise<void> {
  const records = Object.values(assets);
  for (const { dependencies = [] } of records) {
    for (const uuid of dependencies) {
      if (Object.hasOwn(assets, uuid)) continue;
      const builtIn = (await imports.ofBuiltIn(uuid))?.assets.find((asset) => asset.uuid === uuid);
      if (builtIn) records.push((assets[uuid] = builtIn.record));
    }
  }
}

/** The scenes, the files in bundles, and all that those refer to or were imported with. */
function usedFiles(
  files: ProjectFiles,
  results: Record<string, FileImport>,
  bundles: Bundles,
): Set<ProjectFile> {
  const used = new Set(
    files.all.filter(({ path }) => path.endsWith('.scene') || bundles.nameOf(path) !== 'main'),
  );
  for (const { path } of used) {
    const { assets = [], asked = [] } = results[path] ?? {};
    const references = [
      ...assets.flatMap(({ record }) => record.dependencies ?? []),
      ...asked.map(([, argument]) => argument),
    ];
    for (const reference of references) {
      const file = files.find(reference);
      if (file) used.add(file);
    }
  }
  // Of two files with one uuid, a reference may have meant the one that lost it.
  for (const file of files.all) {
    const owner = files.find(file.summary?.uuid ?? file.uuid);
    if (owner && used.has(owner)) used.add(file);
  }
  return used;
}
