// Writes a run's figures into docs/performance.md, and draws its chart.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { root, runTool } from '../../tools/lib/shell.js';
import { figure } from './judge';
import type { Outcome } from './judge';

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function table(outcomes: Outcome[]): string {
  const rows = outcomes.map(({ name, unit, medians, verdicts }) => {
    const figures = Object.entries(medians).map(
      ([who, value]) => `${who}: ${figure(value)} ${unit}`,
    );
    const results = verdicts.map(({ measured }) => measured);
    return `| ${name} | ${figures.join('<br>')} | ${results.join('<br>')} |`;
  });
  return ['| Work | Medians | Result |', '|---|---|---|', ...rows].join('\n');
}

/** Bars on a logarithmic axis that start at 1×, so that a loss points left. */
function chart(outcomes: Outcome[]): string {
  const bars = outcomes.flatMap(({ name, verdicts }) =>
    verdicts.flatMap(({ speedUp }) => (speedUp?.of === 'Copra' ? [{ name, ...speedUp }] : [])),
  );
  const [width, top, row, origin] = [900, 56, 28, 440];
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...bars.map(({ times }) => times)))));
  const xOf = (times: number): number => Math.round(origin + (Math.log10(times) * 320) / decades);
  const height = top + row * bars.length + 12;
  const grid = Array.from({ length: decades + 1 }, (_, i) => 10 ** i).map(
    (times) =>
      `<path d="M${xOf(times)} ${top - 6}V${height - 8}" stroke="#d5d9e0"/>` +
      `<text x="${xOf(times)}" y="${top - 12}" text-anchor="middle" fill="#667">${figure(times)}×</text>`,
  );
  const rows = bars.map(({ name, times, peer }, i) => {
    const [x, y] = [xOf(times), top + row * i];
    return (
      `<text x="${origin - 36}" y="${y + 16}" text-anchor="end">${escape(name)}</text>` +
      `<rect x="${Math.min(x, origin)}" y="${y + 3}" width="${Math.max(2, Math.abs(x - origin))}" ` +
      `height="18" rx="2" fill="${times >= 1 ? '#1f9d74' : '#d9822b'}"/>` +
      `<text x="${Math.max(x, origin) + 8}" y="${y + 16}">${figure(times)}× ${escape(peer)}</text>`
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#1d2330">`,
    `<rect width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    '<text x="16" y="24" font-weight="bold">How many times as fast Copra is as its peer (logarithmic)</text>',
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}

export function writeReport(outcomes: Outcome[]): void {
  const page = join(root, 'docs/performance.md');
  const machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}`;
  const section = `<!-- figures -->\n\nMachine: ${machine}.\n\n${table(outcomes)}\n\n<!-- /figures -->`;
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(/<!-- figures -->[^]*<!-- \/figures -->/, () => section),
  );
  writeFileSync(join(root, 'docs/images/performance.svg'), chart(outcomes));
  runTool('prettier', ['--write', page]);
}
