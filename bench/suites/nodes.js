import { liveBytes } from '../support/heap.js';
import { grow, libraries } from '../support/trees.js';

const COUNT = 100_000;
const PEERS = ['three', 'PlayCanvas', 'Babylon'];

/** Every library as a contender, doing `work`. */
const everyone = (work) =>
  Object.fromEntries(
    Object.entries(libraries).map(([name, load]) => [name, async () => work(await load())]),
  );

/** Moves the nodes that `choose` picks, runs a frame, and reads their world matrices. */
function moving(library, count, choose = (nodes) => nodes) {
  const nodes = grow(library, count);
  const chosen = choose(nodes);
  let turn = 0;
  let sum = 0;
  return {
    run() {
      turn++;
      for (let i = 0; i < chosen.length; i++) library.move(chosen[i], turn * 0.5, i % 7, 0.25);
      library.frame();
      sum = 0;
      for (let i = 0; i < chosen.length; i++) sum += library.worldX(chosen[i]);
    },
    result: () => sum,
  };
}

function repeated(times, contender) {
  return {
    ...contender,
    run() {
      for (let i = 0; i < times; i++) contender.run();
    },
  };
}

function idle(library, count) {
  grow(library, count);
  return repeated(2000, { run: library.frame });
}

/** Adds `count` siblings, then takes them away one by one from the front, in two ways. */
function siblings(library, count) {
  return {
    run() {
      const nodes = Array.from({ length: count }, () => library.add(library.root));
      for (const node of nodes) node.removeFromParent();
      for (const node of nodes) library.root.addChild(node);
      for (const node of nodes) node.destroy();
      library.frame();
    },
    result: () => library.root.children.length,
  };
}

const bySize = (work) => ({
  'Copra, 10k': async () => work(await libraries.Copra(), COUNT / 10),
  'Copra, 100k': async () => work(await libraries.Copra(), COUNT),
});
const growth = (atMost) => [{ of: 'Copra, 100k', against: ['Copra, 10k'], atMost }];

export default [
  {
    name: '100k nodes: move all, read world matrices',
    contenders: everyone((library) => moving(library, COUNT)),
    targets: [{ against: PEERS, atLeast: 2 }],
  },
  {
    name: '100k nodes: move 1%, read world matrices',
    per: 10,
    warmUp: 10,
    contenders: everyone((library) =>
      repeated(
        10,
        moving(library, COUNT, (nodes) => nodes.filter((_, i) => i % 100 === 99)),
      ),
    ),
    targets: [{ against: PEERS, atLeast: 2 }],
  },
  {
    name: 'Create and destroy 100k nodes',
    warmUp: 2,
    samples: 7,
    contenders: everyone((library) => {
      let made = 0;
      return {
        run() {
          const nodes = grow(library, COUNT);
          made = nodes.length;
          library.destroy(nodes[0]);
        },
        result: () => made,
      };
    }),
    targets: [{ against: PEERS, atLeast: 3 }],
  },
  {
    name: 'Memory of a node, among 100k',
    unit: 'bytes',
    warmUp: 0,
    samples: 1,
    contenders: everyone((library) => {
      let work;
      return {
        measure() {
          const before = liveBytes();
          work = moving(library, COUNT);
          work.run();
          return (liveBytes() - before) / COUNT;
        },
        result: () => work.result(),
      };
    }),
    targets: [{ atMost: 800 }],
  },
  {
    name: 'An idle frame',
    unit: 'µs',
    per: 2000,
    contenders: bySize(idle),
    targets: growth(1.5),
  },
  {
    name: 'Ten times the nodes: move all',
    contenders: bySize((library, count) => ({ run: moving(library, count).run })),
    targets: growth(15),
  },
  {
    name: 'Ten times the siblings: add, remove, destroy',
    contenders: bySize(siblings),
    targets: growth(15),
  },
];
