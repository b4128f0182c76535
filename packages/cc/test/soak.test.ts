// The short soak. `SOAK=long npm test -- soak` runs 100,000 frames and 200 games.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { game } from 'cc';
import { startChaos } from './chaos';

const long = process.env.SOAK === 'long';
const [FRAMES, GAMES] = long ? [100_000, 200] : [6000, 30];
const TIMEOUT = long ? 1_800_000 : 180_000;
/** Bytes of growth that are put down to compiled code and caches that are still warming up. */
const SLACK = 1.5e6;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** The bytes in use by JavaScript objects, typed arrays and WASM. */
async function liveBytes() {
  for (let i = 0; i < 3; i++) {
    collectGarbage();
    await new Promise((resolve) => setTimeout(resolve));
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

afterEach(() => game.end());

test(
  `${FRAMES} frames of chaos keep every invariant, and memory stays flat`,
  async () => {
    const chaos = await startChaos(2026);
    await chaos.run(FRAMES / 2);
    const before = await liveBytes();
    await chaos.run(FRAMES / 2);
    const growth = (await liveBytes()) - before;
    await chaos.finish();

    expect(chaos.faults.slice(0, 5)).toEqual([]);
    for (const kind of ['touch', 'hover', 'Trigger', 'Collision', 'Contact2D']) {
      expect(chaos.counts[kind]).toBeGreaterThan(FRAMES / 50);
    }
    expect(growth).toBeLessThan(SLACK);
  },
  TIMEOUT,
);

test(
  `${GAMES} games that are started and ended leave nothing behind`,
  async () => {
    const play = async (from, to) => {
      for (let seed = from; seed < to; seed++) {
        const chaos = await startChaos(seed, 'rapier', seed % 2 ? 'box2d' : 'builtin');
        await chaos.run(40);
        await chaos.finish();
        expect(chaos.faults).toEqual([]);
      }
      return liveBytes();
    };
    const before = await play(0, GAMES / 2);
    const growth = (await play(GAMES / 2, GAMES)) - before;
    expect(growth).toBeLessThan(SLACK);
  },
  TIMEOUT,
);
