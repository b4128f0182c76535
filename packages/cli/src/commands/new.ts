import {
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { OWN_FOLDER, RUNS_FROM_SOURCE } from '../page/bundle-client';
import { UsageError } from '../terminal';

const SAMPLE = join(OWN_FOLDER, RUNS_FROM_SOURCE ? '../../../sample' : 'sample');
/** What the editor, npm or a build leaves in a project. */
const GENERATED = ['node_modules', 'build', 'library', 'temp', 'local', 'profiles'];

/** A link counts, also if its target is gone. */
const isTaken = (path: string): boolean => !!lstatSync(path, { throwIfNoEntry: false });

/** `copra new`: copies the sample project into a folder that holds none of its files. */
export async function createProject(folder: string): Promise<void> {
  const root = resolve(folder);
  if (existsSync(root) && !statSync(root).isDirectory())
    throw new UsageError(`${root} is a file. Give a folder for the new project.`);

  const names = readdirSync(SAMPLE).filter((name) => !GENERATED.includes(name));
  // Installing Copra into the folder has already made a package.json, which stays as it is.
  const manifest = join(root, 'package.json');
  const keepsManifest = isTaken(manifest);
  const wanted = names.filter((name) => !keepsManifest || name !== 'package.json');
  const taken = wanted.filter((name) => isTaken(join(root, name)));
  if (taken.length > 0) {
    throw new UsageError(
      `${root} already has ${taken.join(', ')}. Nothing was written. Choose a new or empty folder.`,
    );
  }

  for (const name of wanted) cpSync(join(SAMPLE, name), join(root, name), { recursive: true });
  if (!keepsManifest) {
    const sample = JSON.parse(readFileSync(manifest, 'utf8'));
    const own = { ...sample, name: basename(root), uuid: crypto.randomUUID() };
    writeFileSync(manifest, `${JSON.stringify(own, null, 2)}\n`);
  }
  // npm leaves this file out of packages, so the sample cannot bring it.
  const ignored = join(root, '.gitignore');
  if (!isTaken(ignored)) writeFileSync(ignored, GENERATED.map((it) => `/${it}/\n`).join(''));

  const path = relative('.', root) || '.';
  const quoted = /^[\w./\\-]+$/.test(path) ? path : `"${path}"`;
  console.log(`Wrote a small game into ${root}. Its README.md explains the files and the test.`);
  console.log(`To play it: npx copra dev ${quoted}`);
}
