// npm run size: builds games with the built packages, prints the gzipped code that a player
// downloads, and fails over a ceiling.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from './lib/shell.js';

// Each game is the sample, with a script that names more classes. Ceilings are in kB.
const GAMES = [
  { title: 'The sample, a small 2D game', names: [], ceiling: 140 },
  {
    title: 'With clips, sound and controls',
    names: ['Animation', 'AudioSource', 'Graphics', 'Layout', 'Mask', 'ScrollView', 'resources'],
    ceiling: 170,
  },
  {
    title: 'With Box2D physics',
    names: ['RigidBody2D', 'BoxCollider2D', 'CircleCollider2D'],
    ceiling: 215,
  },
  { title: 'With 3D meshes', names: ['MeshRenderer', 'DirectionalLight'], ceiling: 320 },
  {
    title: 'With 3D meshes and Rapier',
    names: ['MeshRenderer', 'DirectionalLight', 'RigidBody', 'BoxCollider'],
    ceiling: 1490,
  },
];

const scratch = join(root, '.build/size');
const [project, out] = [join(scratch, 'game'), join(scratch, 'out')];
rmSync(scratch, { recursive: true, force: true });
mkdirSync(scratch, { recursive: true });
cpSync(join(root, 'sample'), project, { recursive: true });

for (const { title, names, ceiling } of GAMES) {
  const script = `import { ${names} } from 'cc';\nexport const more = [${names}];\n`;
  writeFileSync(join(project, 'assets/more.ts'), script);
  const command = [join(root, 'packages/cli/dist/main.js'), 'build', project, '--out', out];
  const env = { ...process.env, COPRA_CACHE: join(scratch, 'cache') };
  const { status, stderr } = spawnSync(process.execPath, command, { env, encoding: 'utf8' });
  if (status !== 0 || stderr) throw new Error(`${title}: ${stderr}`);

  const size = readdirSync(out)
    .filter((file) => /\.(js|wasm)$/.test(file))
    .map((file) => gzipSync(readFileSync(join(out, file)), { level: 9 }).length / 1000)
    .reduce((sum, each) => sum + each);
  const verdict = `${size > ceiling ? 'OVER' : 'within'} the ceiling of ${ceiling} kB`;
  console.log(`${title.padEnd(34)}${size.toFixed(1).padStart(7)} kB  ${verdict}`);
  if (size > ceiling) process.exitCode = 1;
}
