import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AssetRecord } from '@copra/core/internal';
import { Bundles } from './bundles';
import { asArray } from './files/json';
import type { ProjectFile } from './files/project-file';
import { ProjectFiles } from './files/project-files';
import { projectRoot } from './files/project-root';
import { compressUuid } from './files/uuids';
import type { ImportedProject, ScriptFile } from './imported-project';
import { SettingsFiles } from './settings';

/** @internal */
export const isScript = (file: ProjectFile) => /\.(ts|[cm]?js)$/.test(file.path);

/** @internal Leaves out type declarations, and the plugin scripts that do not run on the web. */
export function listScripts(files: ProjectFiles, bundles: Bundles): ScriptFile[] {
  const scripts: ScriptFile[] = [];
  for (const { path, uuid, summary } of files.all.filter(isScript)) {
    const { isPlugin, loadPluginInWeb, dependencies } = summary?.userData ?? {};
    if (path.endsWith('.d.ts') || (isPlugin && loadPluginInWeb === false)) continue;
    const script = { path, uuid, classId: compressUuid(uuid, 5), bundle: bundles.nameOf(path) };
    const plugin = { dependencies: asArray(dependencies).map(String) };
    scripts.push(isPlugin ? { ...script, plugin } : script);
  }
  return scripts.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** @internal An asset's data as JSON. */
export const dataTextOf = ({ data = null, dataFile }: AssetRecord, folder: string): string =>
  dataFile ? readFileSync(join(folder, dataFile), 'utf8') : JSON.stringify(data);

/**
 * Creator's preview runs all scripts at the start, so a scene may use a script of a bundle that the
 * game never loads. This moves each script that is used outside its bundle into `main`.
 *
 * @internal
 */
export function shareScripts(
  scripts: ScriptFile[],
  assets: AssetRecord[],
  bundles: Bundles,
  folder: string,
): ScriptFile[] {
  const later = scripts.filter(({ bundle }) => bundle !== 'main' && bundle !== 'resources');
  if (later.length === 0) return scripts;
  const byId = new Map(later.map((script) => [script.classId, script]));
  const shared = new Set<ScriptFile>();
  for (const asset of assets) {
    if (asset.type !== 'cc.SceneAsset' && asset.type !== 'cc.Prefab') continue;
    for (const [, id] of dataTextOf(asset, folder).matchAll(/"__type__":"([^".]+)"/g)) {
      const script = byId.get(id);
      if (script && script.bundle !== bundles.nameOf(asset.source)) shared.add(script);
    }
  }
  return scripts.map((script) => (shared.has(script) ? { ...script, bundle: 'main' } : script));
}

/**
 * Finds a project's scripts without importing its assets.
 *
 * @throws A `ProjectError` unless the folder holds a Creator 3.x project.
 */
export function readScripts(
  folder: string,
): Pick<ImportedProject, 'root' | 'scripts' | 'scriptSettings'> {
  const root = projectRoot(folder);
  const scriptSettings = new SettingsFiles(root).scripts();
  const files = new ProjectFiles(root, scriptSettings.mounts, { hashes: {}, metas: {} });
  return { root, scripts: listScripts(files, new Bundles(files)), scriptSettings };
}
