import { readFileSync } from 'node:fs';
import { isAbsolute, join, posix, relative } from 'node:path';
import { ProjectError } from './imported-project';
import type { ImportedProject, SceneChoice } from './imported-project';
import { dataTextOf } from './script-list';

/** Words in the names of first scenes, the strongest first. */
const FIRST_NAMES = [
  /boot|launch|splash|entry|init/,
  /load/,
  /start|login|title|intro|welcome/,
  /menu|home|lobby|index/,
  /main/,
  /game|(?<![a-z])play|battle/,
  /^scene(-2d)?$|(?<!\d)0*1$/,
];

/** Words in the names of last scenes, and of scenes that are no part of the game. */
const LATER_NAMES =
  /(?<![a-z])((game)?over|end(ing)?|results?|win|lose|test|demo|copy|backup)(?![a-z])/i;

const nameOf = (path: string) => posix.basename(path, '.scene');

/**
 * Finds a scene by its name, path or uuid. Without one, takes the recorded start scene, or else
 * the likeliest.
 *
 * @throws A `ProjectError` that lists the scenes, if there is no such scene.
 */
export function chooseScene(project: ImportedProject, wanted?: string): SceneChoice {
  const scenes = Object.values(project.manifest.bundles)
    .flatMap((bundle) => Object.entries(bundle.scenes))
    .map(([path, uuid]) => ({ uuid, path }));
  if (wanted !== undefined) return findScene(project, scenes, wanted);
  if (scenes.length === 0) {
    throw brokenScene(project, () => true) ?? new ProjectError(`${project.root} has no scene.`);
  }
  const recorded = scenes.find(({ uuid }) => uuid === project.startScene);
  if (recorded) return { ...recorded, reason: 'the project records it as its start scene' };
  if (scenes.length > 1) return guessScene(project, scenes);
  const isAlone = !brokenScene(project, () => true);
  return { ...scenes[0], reason: `it is the only scene${isAlone ? '' : ' that can be read'}` };
}

function findScene(project: ImportedProject, scenes: SceneChoice[], wanted: string): SceneChoice {
  const given = isAbsolute(wanted) ? relative(project.root, wanted) : wanted;
  const path = posix.normalize(given.replace('db://', '').replaceAll('\\', '/'));
  const ending = `/${path.replace(/\.scene$/, '')}.scene`;
  const matches = (file: string) => `/${file}`.endsWith(ending);
  const scene = scenes.find((each) => matches(each.path) || each.uuid === wanted);
  if (scene) return scene;
  const list = scenes.map((each) => `\n  ${each.path}`).join('');
  const message = `The project has no scene "${wanted}".${list && ` Its scenes are:${list}`}`;
  throw brokenScene(project, matches) ?? new ProjectError(message);
}

function brokenScene(project: ImportedProject, matches: (path: string) => boolean) {
  const path = Object.values(project.leftOut).find((p) => p.endsWith('.scene') && matches(p));
  const problem = project.problems.filter(({ file }) => file === path).at(-1);
  return problem && new ProjectError(`${problem.file}: ${problem.cause}`);
}

function guessScene(project: ImportedProject, scenes: SceneChoice[]): SceneChoice {
  const loads = loadsInScripts(project);
  const ranked = scenes.map((scene) => {
    const name = nameOf(scene.path);
    const index = FIRST_NAMES.findIndex((words) => words.test(name.toLowerCase()));
    const isLast = LATER_NAMES.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
    const nameScore = isLast ? -3 : index < 0 ? 0 : FIRST_NAMES.length - index;
    // A menu is often loaded again after a level, so a clear name counts for more.
    // A scene's own script loads it only to start it again.
    const isUnloaded =
      loads.length > 0 &&
      loads.every((load) => load.name !== name || textOf(project, scene).includes(load.classId));
    const isMain = scene.path in project.manifest.bundles.main.scenes;
    const score = nameScore + (isUnloaded ? 2.5 : 0) + (isMain ? 1.25 : 0);
    return {
      scene,
      nameScore,
      isUnloaded: isUnloaded && loads.every((it) => it.name !== name),
      score,
    };
  });
  ranked.sort((a, b) => b.score - a.score);
  // Nothing happens in a scene without a script, whatever its name.
  const best =
    ranked.find(({ scene }) => /"__type__":"[^".]+"/.test(textOf(project, scene))) ?? ranked[0];
  const reasons = [
    best.isUnloaded && 'no script loads it',
    best.nameScore > 0 && 'its name suggests a first scene',
  ].filter(Boolean);
  return { ...best.scene, reason: reasons.join(', and ') || 'it comes first' };
}

/** The scene's objects as JSON. */
function textOf({ manifest, folder }: ImportedProject, { uuid }: SceneChoice): string {
  return dataTextOf(manifest.assets[uuid], folder);
}

/** Each name that a script gives to `loadScene` or `preloadScene`, with that script's class id. */
function loadsInScripts({ root, scripts }: ImportedProject): { name: string; classId: string }[] {
  const call = /^(?:(?!\/\/).)*?loadScene\(\s*['"`]([^'"`]+)/gim;
  return scripts
    .filter((script) => !script.plugin)
    .flatMap(({ path, classId }) =>
      [...readFileSync(join(root, path), 'utf8').matchAll(call)].map((match) => ({
        name: nameOf(match[1]),
        classId,
      })),
    );
}
