// npm run coverage               prints every problem, and writes docs/coverage.md
// npm run coverage -- PACKAGE    prints one package's problems
// npm run coverage -- --check    prints every problem, and fails if that page is out of date
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../../tools/lib/shell.js';
import { compare } from './compare';
import { COVERAGE_PAGE, renderCoverage } from './coverage-page';
import { findProblems, HELD_TO_95, PACKAGES, percentPresent, readLeftOut } from './left-out';

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});
const [only] = positionals;
if (only && !PACKAGES.includes(only)) {
  console.error(`There is no package ${only}. Name one of: ${PACKAGES.join(', ')}.`);
  process.exit(2);
}

// A package is judged by what `cc` exports of it, since that is what Cocos scripts import.
const comparison = compare();
const entries = readLeftOut();
const problems = [
  ...findProblems(comparison, entries),
  ...HELD_TO_95.map((name) => comparison.exports.find(({ path }) => path === name)!)
    .filter((it) => percentPresent(it) < 95)
    .map((it) => {
      const gaps = it.members.filter(({ gap }) => gap).map(({ id }) => id.slice(it.path.length));
      return {
        ...it,
        text: `${it.path}: ${percentPresent(it).toFixed(1)}%, under 95% (${gaps.join(' ')})`,
      };
    }),
].filter((problem) => !only || problem.package === only);

for (const problem of problems) console.log(`${problem.package}: ${problem.text}`);
const compared = comparison.exports.filter((it) => !only || it.package === only);
console.log(`${compared.length} exports compared, ${problems.length} problems.`);
if (problems.length > 0) process.exitCode = 1;

if (!only) {
  const page = join(root, COVERAGE_PAGE);
  const text = renderCoverage(comparison, entries);
  if (!values.check) {
    writeFileSync(page, text);
  } else if (readFileSync(page, 'utf8') !== text) {
    console.error(`${COVERAGE_PAGE} is out of date. Run \`npm run coverage\`.`);
    process.exitCode = 1;
  }
}
