// Each turn is a new process, as each `copra` command is.
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs as bench/.build/import/main.js.
const here = fileURLToPath(new URL('.', import.meta.url));
const root = join(here, '../../..');

function runScript(name, args, cache) {
  const tsx = join(root, 'tools/node_modules/tsx/dist/cli.mjs');
  const script = join(root, 'bench/support', name);
  const env = { ...process.env, COPRA_CACHE: cache };
  return execFileSync(process.execPath, [tsx, '--expose-gc', script, ...args], { cwd: root, env });
}

function contender({ files, nodes = 100, work = 'load', figure = 'ms', prepare }) {
  return () => {
    const folder = join(here, `project-${process.pid}`);
    const cache = `${folder}-cache`;
    runScript('import-projects.ts', [folder, files, nodes].map(String), cache);
    return {
      prepare: () => (prepare ? prepare(folder) : rmSync(cache, { recursive: true, force: true })),
      measure: () => JSON.parse(runScript('import-worker.ts', [work, folder], cache))[figure],
    };
  };
}

const editPrefab = (folder) =>
  appendFileSync(join(folder, 'assets/resources/cards/card-0.prefab'), ' ');

function growth(what, small, large, figure) {
  return {
    name: `${figure === 'ms' ? 'Time' : 'Memory'} to import and load ${what}`,
    unit: figure,
    warmUp: 0,
    samples: figure === 'ms' ? 3 : 1,
    contenders: {
      Copra: contender({ ...large, figure }),
      'Copra, a tenth': contender({ ...small, figure }),
    },
    targets: [{ against: ['Copra, a tenth'], atMost: 12 }],
  };
}

const project = { files: 2000, nodes: 5000, work: 'import' };

export default [
  {
    name: 'Import 2,000 files again',
    warmUp: 1,
    samples: 3,
    contenders: {
      Copra: contender({ ...project, prepare() {} }),
      'Copra, after editing a prefab': contender({ ...project, prepare: editPrefab }),
      'Copra, first start': contender(project),
    },
    targets: [{ against: ['Copra, first start'], atMost: 0.2 }],
  },
  ...['ms', 'bytes'].flatMap((figure) => [
    growth('2,000 files', { files: 200 }, { files: 2000 }, figure),
    growth('50,000 nodes', { files: 10, nodes: 5000 }, { files: 10, nodes: 50_000 }, figure),
  ]),
];
