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
