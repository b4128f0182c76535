import { readdirSync, readFileSync } from 'node:fs';
import { director, instantiate, Scene } from 'cc';
import { importProject } from '@copra/project';
import { file, writeProject } from '../../../tools/fixtures';
import { load, open, silenceWarnings } from './support';

const SEEDS = process.env.FUZZ === 'long' ? 40 : 1;
const MUTANTS = 250;

const folder = new URL('fixtures/prefab-rules/assets/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, folder), 'utf8');
const names = readdirSync(folder).sort();
const originals = names.filter((name) => !name.endsWith('.meta'));

// prettier-ignore
const ODD_VALUES = [
  null, true, 0, -1, 0.5, 1e308, '', 'length', '__proto__', 'constructor', 'cc.Node', 'cc.Scene', 'cc.Prefab',
  'cc.Mask', '_children', 'node', [], [null], [[]], {}, { __id__: -1 }, { __id__: '1' }, { __uuid__: 'constructor' },
  { __uuid__: 7 }, { __type__: 'cc.Node' }, { __type__: 'cc.Vec3', x: {} }, { toString: 1, valueOf: 1 },
];

function mutate(text: string, random: (below: number) => number): string {
  const saved = JSON.parse(text);
  const pick = <T>(list: T[]) => list[random(list.length)];
  const slots: [any, string][] = [];
  JSON.stringify(saved, function (key, value) {
    if (key) slots.push([this, key]);
    return value;
  });
  const references = slots.filter(([, key]) => key === '__id__');
  for (let edits = 1 + random(12); edits > 0; edits--) {
    const [owner, key] = pick(slots);
    const [other, otherKey] = pick(slots);
    const kind = random(4);
    if (kind === 0) delete owner[key];
    else if (kind === 1) owner[key] = structuredClone(pick(ODD_VALUES));
    else if (kind === 2) owner[key] = structuredClone(other[otherKey]);
    else pick(references)[0].__id__ = random(saved.length);
  }
  const result = JSON.stringify(saved);
  return random(30) === 0 ? result.slice(0, random(result.length)) : result;
}

test.each(Array.from({ length: SEEDS }, (_, i) => i + 1))(
  'mutated scenes and prefabs are reported or run, and never crash (seed %i)',
  async (seed) => {
    let state = seed;
    const random = (below: number) =>
      Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * below);
    const mutants = Array.from({ length: MUTANTS }, (_, i) => {
      const name = originals[i % originals.length];
      const ver = random(2) ? '1.1.27' : '1.1.50';
      return [`assets/${i}-${name}`, file(mutate(read(name), random), { ver })] as const;
    });
    const project = writeProject(
      Object.fromEntries([...names.map((name) => [`assets/${name}`, read(name)]), ...mutants]),
    );

    const { problems, leftOut } = await importProject(project);
    const isOurs = /^(The|It|Its|A|An) (?!.*(Cannot|not a function|not iterable|call stack))/;
    expect(problems.filter(({ cause }) => !isOurs.test(cause))).toEqual([]);
    const readable = mutants.filter(([path]) => !Object.values(leftOut).includes(path));
    expect(readable.length).toBeGreaterThan(MUTANTS * 0.7);

    silenceWarnings();
    const host = await open(project);
    for (const [path] of readable) {
      const loaded = await load(path);
      const root = loaded.scene ?? new Scene('holder');
      if (!loaded.scene) root.addChild(instantiate(loaded));
      director.runSceneImmediate(root);
      host.step();
    }
    expect(Object.keys(Object.prototype)).toEqual([]);
  },
);
