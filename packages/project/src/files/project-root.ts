import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ProjectError } from '../imported-project';

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

function isProject(folder: string): boolean {
  const marks = ['package.json', 'settings'];
  return isFolder(join(folder, 'assets')) && marks.some((name) => existsSync(join(folder, name)));
}

function isVersion2(folder: string): boolean {
  const has = (path: string) => existsSync(join(folder, path));
  return has('assets') && has('project.json') && !has('settings/v2') && !hasScene(folder);
}

function hasScene(folder: string): boolean {
  const names = readdirSync(join(folder, 'assets'), { recursive: true, encoding: 'utf8' });
  return names.some((name) => name.endsWith('.scene'));
}

/** The project that the user may have meant: above the folder, or right below it. */
function nearbyProject(folder: string): string | undefined {
  const below = readdirSync(folder).map((name) => join(folder, name));
  const above: string[] = [];
  for (let at = folder; dirname(at) !== at; at = dirname(at)) above.push(dirname(at));
  return [...below, ...above].find(isProject);
}

/** @throws A `ProjectError` unless the folder holds a Creator 3.x project. */
export function projectRoot(folder: string): string {
  const root = resolve(folder);
  if (!existsSync(root)) throw new ProjectError(`The folder ${root} does not exist.`);
  if (!isFolder(root)) throw new ProjectError(`${root} is a file. Give the project's folder.`);
  if (isVersion2(root)) {
    throw new ProjectError(
      `${root} is a Cocos Creator 2.x project. Copra opens projects of Creator 3.0 to 3.8. ` +
        'Creator 3.x can import a 2.x project.',
    );
  }
  if (isProject(root) || (isFolder(join(root, 'assets')) && hasScene(root))) return root;
  const lacking = isFolder(join(root, 'assets')) ? 'package.json and no scene' : 'assets folder';
  const nearby = nearbyProject(root);
  const hint = nearby ? ` Did you mean ${nearby}?` : '';
  throw new ProjectError(`${root} is not a Cocos Creator project: it has no ${lacking}.${hint}`);
}
