// One start of a generated project, in a process of its own. It prints the time and the memory.
import { assetManager } from 'cc';
import { createTestGame } from 'cc/testing';
import { importProject } from '@copra/project';

const [work, folder] = process.argv.slice(2);

async function importAndLoad(): Promise<unknown> {
  const host = await createTestGame({ project: folder });
  const resources = assetManager.getBundle('resources');
  const loaded = await new Promise((resolve, reject) => {
    resources!.loadDir('', (error, assets) => (error ? reject(error) : resolve(assets)));
  });
  return [host, loaded];
}

function usedBytes(): number {
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

// Loads the modules that a game loads on demand, which cost the same for every project.
if (work === 'load') (await createTestGame()).end();
const before = usedBytes();
const start = performance.now();
const kept = await (work === 'load' ? importAndLoad() : importProject(folder));
const ms = performance.now() - start;
console.log(JSON.stringify({ ms, bytes: usedBytes() - before, isKept: !!kept }));
process.exit();
