import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../tools/lib/shell.js';
import { bundleSuite, closeArena, openSeat } from './arena';
import type { OpenSeat } from './arena';
import { agree, figure, judge, median } from './judge';
import type { Outcome } from './judge';
import { writeReport } from './report';
import type { CaseOutline } from './types';

const args = process.argv.slice(2);
const words = args.filter((arg) => arg !== '--write').map((word) => word.toLowerCase());
const wanted = (name: string): boolean =>
  words.length === 0 || words.some((word) => name.toLowerCase().includes(word));

function progress(text: string): void {
  if (process.stdout.isTTY) process.stdout.write(`\r\x1b[K${text}`);
}

async function runCase(
  outline: CaseOutline,
  index: number,
  open: () => Promise<OpenSeat>,
): Promise<Outcome> {
  const { contenders, warmUp = 5, samples = 15 } = outline;
  const seats: OpenSeat[] = [];
  try {
    for (const name of contenders) {
      progress(`  setting up ${name}`);
      seats.push(await open());
      await seats.at(-1)!.start(index, name);
    }
    const taken = contenders.map((): number[] => []);
    for (let turn = 0; turn < warmUp + samples; turn++) {
      progress(`  turn ${turn + 1} of ${warmUp + samples}`);
      for (const [i, seat] of seats.entries()) taken[i].push(await seat.sample());
    }
    progress('');
    const results = await Promise.all(seats.map((seat) => seat.result()));
    const given = results.filter((result) => result !== undefined);
    if (!given.every((result) => agree(given[0], result))) {
      const list = contenders.map((name, i) => `${name}: ${JSON.stringify(results[i])}`).join('\n');
      throw new Error(`The contenders did not get the same result.\n${list}`);
    }
    const medians = contenders.map((name, i) => [name, median(taken[i].slice(warmUp))]);
    return judge(outline, Object.fromEntries(medians));
  } finally {
    for (const seat of seats) await seat.close();
  }
}

/** The figures of each suite's last whole run, so that one suite can be run again by itself. */
const KEPT = join(root, 'bench/.build/figures');

async function runSuite(suite: string): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const source = readFileSync(join(root, 'bench/suites', `${suite}.js`), 'utf8');
  const inBrowser = /^export const browser = true/m.test(source);
  const folder = await bundleSuite(suite, inBrowser);
  const open = (): Promise<OpenSeat> => openSeat(folder, inBrowser);
  const reader = await open();
  const outlines = await reader.outline().finally(() => reader.close());

  for (const [index, outline] of outlines.entries()) {
    if (!named.includes(suite) && !wanted(outline.name)) continue;
    console.log(`\n${suite}: ${outline.name}`);
    const outcome = await runCase(outline, index, open);
    outcomes.push(outcome);
    for (const [name, value] of Object.entries(outcome.medians)) {
      console.log(`  ${name.padEnd(32)}${figure(value).padStart(10)} ${outcome.unit}`);
    }
    for (const { met, measured, target } of outcome.verdicts) {
      console.log(`  ${met ? 'met   ' : 'MISSED'} ${measured} (${target})`);
    }
  }
  if (outcomes.length === outlines.length) {
    mkdirSync(KEPT, { recursive: true });
    writeFileSync(join(KEPT, `${suite}.json`), JSON.stringify(outcomes));
  }
  return outcomes;
}

function keptOutcomes(suite: string): Outcome[] {
  const file = join(KEPT, `${suite}.json`);
  if (!existsSync(file))
    throw new Error(`--write needs figures of the suite ${suite}. Run it first.`);
  return JSON.parse(readFileSync(file, 'utf8')) as Outcome[];
}

const suites = readdirSync(join(root, 'bench/suites'))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -3));
// A word that is a suite's name picks that suite; further words pick cases within it.
const chosen = suites.filter((suite) => words.includes(suite));
const named = chosen.length === words.length ? chosen : [];
const outcomes: Outcome[] = [];
try {
  for (const suite of chosen.length > 0 ? chosen : suites)
    outcomes.push(...(await runSuite(suite)));
} finally {
  await closeArena();
}

const verdicts = outcomes.flatMap((outcome) => outcome.verdicts);
if (verdicts.length === 0)
  throw new Error(`No case matches. The suites are: ${suites.join(', ')}.`);
console.log(`\n${verdicts.filter(({ met }) => met).length} of ${verdicts.length} targets met.`);
if (args.includes('--write')) writeReport(suites.flatMap(keptOutcomes));
