import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { chooseScene } from '@copra/project';
import { compileScripts, lackingNames } from '@copra/project/internal';
import type { ImportedProject, SceneChoice } from '@copra/project';
import { bundleEngine } from '../build/engine-bundle';
import { licenceNotices } from '../build/notices';
import { writeOutput } from '../build/output-folder';
import { packAssets } from '../build/pack-assets';
import type { Files } from '../build/pack-assets';
import { findReach } from '../build/reach';
import { siteOfFiles, siteOfOneFile } from '../build/site';
import { formatSizes, kilobytes, sizesOf } from '../build/size-report';
import type { PartSize } from '../build/size-report';
import { ENGINE_NAMES, findProblems } from '../check/findings';
import type { Finding } from '../check/findings';
import {
  describeSceneChoice,
  importWithProgress,
  printProblems,
  UsageError,
  withProgress,
} from '../terminal';

export interface BuildOptions {
  out: string;
  scene?: string;
  singleFile?: boolean;
}

export interface BuildResult {
  files: Files;
  scene: SceneChoice;
  sizes: PartSize[];
  /** Those that affect the game come first. */
  problems: Finding[];
  /** Why the build holds all of the engine, if it does. */
  keepsAll?: string;
}

/** Makes a project's site in memory. */
export async function buildSite(
  project: ImportedProject,
  options: Omit<BuildOptions, 'out'> = {},
): Promise<BuildResult> {
  const scene = chooseScene(project, options.scene);
  const scripts = await compileScripts(project);
  const reach = findReach(project, scripts);
  const engine = await bundleEngine(reach);
  const modules = scripts.modules.map(({ path }) => resolve(project.root, path));
  const parts = {
    engine,
    scripts,
    assets: packAssets(project, scene.uuid, options.singleFile ?? false),
    licences: licenceNotices([...engine.inputs.keys(), ...modules]),
  };
  const site = await (options.singleFile ? siteOfOneFile : siteOfFiles)(parts);
  const [computed] = reach.use.computed;
  const inScripts = [...scripts.problems, ...lackingNames(reach.use, ENGINE_NAMES)];
  return {
    files: site.files,
    scene,
    sizes: sizesOf(parts, site),
    problems: findProblems(project, inScripts).sort((a, b) => +b.affectsGame - +a.affectsGame),
    keepsAll: computed && `${computed.file}:${computed.line} ${computed.reason}`,
  };
}

/** Follows the links in a path whose end may not exist yet. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

function checkOutFolder(out: string, { root, scriptSettings }: ImportedProject): void {
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UsageError(`${out} is a file, but --out must name a folder.`);
  for (const folder of Object.values(scriptSettings.mounts)) {
    const path = relative(realPath(resolve(root, folder)), realPath(join(out, 'assets')));
    if (path.split(sep)[0] === '..' || isAbsolute(path)) continue;
    throw new UsageError(
      `--out ${out} would write into the project's ${folder} folder. Choose another, such as build/web.`,
    );
  }
}

/** `copra build`. */
export async function build(folder: string, options: BuildOptions): Promise<number> {
  const project = await importWithProgress(folder);
  const out = resolve(options.out);
  checkOutFolder(out, project);
  const result = await withProgress('Building', () => buildSite(project, options));
  writeOutput(out, result.files);

  printProblems(result.problems);
  console.log(describeSceneChoice(result.scene));
  if (result.keepsAll)
    console.log(`The build keeps all of Copra's classes, because ${result.keepsAll}.`);
  console.log(`\n${formatSizes(result.sizes)}\n`);
  const files = [...result.files.values()];
  const size = kilobytes(files.reduce((sum, { length }) => sum + length, 0));
  console.log(
    `Wrote ${files.length === 1 ? 'index.html' : `${files.length} files`} (${size}) into ${out}.`,
  );
  const isFatal = (it: Finding) => it.affectsGame && it.kind === 'broken' && !it.hasStandIn;
  return result.problems.some(isFatal) ? 1 : 0;
}
