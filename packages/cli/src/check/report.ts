import { count } from '../terminal';
import type { Finding } from './findings';

const MOST_PLACES = 3;
const LABELS = { broken: 'broken ', unsupported: 'lacking' };
const INDENT = ' '.repeat(11);

/** By file, and then by cause: one fault on many nodes is one entry. */
function group(findings: Finding[]): Map<string, Map<string, Finding[]>> {
  const files = new Map<string, Map<string, Finding[]>>();
  for (const finding of findings) {
    const causes = files.get(finding.file) ?? new Map<string, Finding[]>();
    const same = causes.get(finding.cause) ?? [];
    same.push(finding);
    files.set(finding.file, causes.set(finding.cause, same));
  }
  return files;
}

function describeEntry(same: Finding[]): string[] {
  const [{ kind, cause, effect }] = same;
  const places = same.flatMap(({ where }) => where ?? []);
  const more = places.length > MOST_PLACES ? ` and ${places.length - MOST_PLACES} more` : '';
  const at =
    places.length > 0 ? [`${INDENT}At ${places.slice(0, MOST_PLACES).join(', ')}${more}`] : [];
  return [`  ${LABELS[kind]}  ${cause}`, ...at, INDENT + effect];
}

function describeFiles(findings: Finding[]): string[] {
  return [...group(findings)].flatMap(([file, causes]) => [
    file,
    ...[...causes.values()].flatMap(describeEntry),
    '',
  ]);
}

function countEntries(findings: Finding[]): number {
  return new Set(findings.map(({ file, cause }) => `${file} ${cause}`)).size;
}

/** The findings for a person. Those that affect the game come last, next to the summary. */
export function formatReport(
  findings: Finding[],
  checked: { assets: number; scripts: number },
): string {
  const serious = findings.filter(({ affectsGame }) => affectsGame);
  const harmless = findings.filter(({ affectsGame }) => !affectsGame);
  const section = (title: string, list: Finding[]) =>
    list.length > 0 ? [`== ${title} ==`, '', ...describeFiles(list)] : [];
  const [broken, lacking] = (['broken', 'unsupported'] as const).map((kind) =>
    countEntries(serious.filter((finding) => finding.kind === kind)),
  );
  const verdict =
    serious.length === 0
      ? 'No problem affects the game.'
      : `Found ${count(broken + lacking, 'problem')} in ${count(group(serious).size, 'file')}: ` +
        `${broken} broken in the project, ${lacking} lacking in Copra.`;
  return [
    ...section('Unused files and other problems that do not affect the game', harmless),
    ...section('Problems that affect the game', serious),
    `Checked ${count(checked.assets, 'asset')} and ${count(checked.scripts, 'script')}. ${verdict}`,
  ].join('\n');
}
