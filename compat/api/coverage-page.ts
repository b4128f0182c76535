import type { Comparison, Export } from './compare';
import { findEntry, PACKAGES, percentPresent } from './left-out';
import type { LeftOut } from './left-out';

export const COVERAGE_PAGE = 'docs/coverage.md';

const INTRODUCTION = `# Coverage of Cocos's API

<!-- Written by \`npm run coverage\`. Change compat/api/, not this page. -->

This page compares Copra's declarations with those of Cocos Creator 3.8.5 (\`@cocos/creator-types\`).
It covers types only. The recorded scenarios in \`compat/\` cover behaviour.`;

const METHOD = `A member counts as present if TypeScript accepts each of Cocos's overloads, reads and writes of it
against Copra. A member of an enum must also have the same number. "(differs)" marks a member that
exists, but does not pass this test.

The counts include static, inherited and deprecated members. They leave out these members:

- protected members, such as the lifecycle callbacks, and names that start with an underscore
- members that Cocos marks as internal or private
- a few others that serve only the editor or the engine: \`…InEditor\`, \`hideFlags\`,
  \`CCObject.Flags\` and \`Component.system\`

\`Node#name\` is a member of instances, \`Node.isNode\` is a static member, and \`Node()\` is the
constructor.`;

const code = (names: Iterable<string>) => [...names].map((name) => `\`${name}\``).join(', ');
const alphabetically = new Intl.Collator('en').compare;

export function renderCoverage(comparison: Comparison, entries: LeftOut[]): string {
  const { exports, absent } = comparison;
  const sorted = [...exports].sort((a, b) => alphabetically(a.path, b.path));
  const packages = PACKAGES.map((name) =>
    renderPackage(
      name,
      sorted.filter((it) => it.package === name),
      entries,
    ),
  );
  const parts = [INTRODUCTION, renderTotals(comparison), METHOD, ...packages, renderAbsent(absent)];
  return `${parts.join('\n\n')}\n`;
}

function renderTotals({ exports, absent, present }: Comparison): string {
  const row = (title: string, count: number, total: number) =>
    `| ${title} | ${count} of ${total} | ${Math.floor((100 * count) / total)}% |`;
  const lacking = absent.filter((path) => !path.includes('.'));
  const members = exports.flatMap((it) => it.members);
  return [
    '| | In Copra | Share |',
    '|---|--:|--:|',
    row(
      'All classes, functions, namespaces and other values that `cc` exports',
      present.length,
      present.length + lacking.length,
    ),
    row(
      'The members of the exports that Copra has',
      members.filter(({ gap }) => !gap).length,
      members.length,
    ),
  ].join('\n');
}

function renderPackage(name: string, exports: Export[], entries: LeftOut[]): string {
  const inTable = (it: Export) => it.kind === 'class' || percentPresent(it) < 100;
  const rows = exports.filter(inTable).map((it) => {
    const present = it.members.filter(({ gap }) => !gap).length;
    return `| \`${it.path}\` | ${present} of ${it.members.length} | ${Math.floor(percentPresent(it))}% |`;
  });
  const complete = exports.filter((it) => !inTable(it)).map(({ path }) => path);

  const absent = new Set(
    exports.flatMap(({ members }) =>
      members.filter(({ gap }) => gap === 'absent').map((member) => findEntry(member, entries)),
    ),
  );
  const idsByReason = new Map<string, string[]>();
  for (const entry of entries.filter((it) => it.package === name)) {
    const id = `\`${entry.id}\`${absent.has(entry) ? '' : ' (differs)'}`;
    idsByReason.set(entry.reason, [...(idsByReason.get(entry.reason) ?? []), id]);
  }
  const reasons = [...idsByReason].map(
    ([reason, ids]) => `| ${ids.join(', ')} | ${reason.replaceAll('|', '\\|')} |`,
  );

  return [
    `## @copra/${name}`,
    rows.length > 0 && ['| Name | Members | Share |', '|---|--:|--:|', ...rows].join('\n'),
    complete.length > 0 && `Complete functions, enums, interfaces and values: ${code(complete)}.`,
    reasons.length > 0 && ['| Left out | Why |', '|---|---|', ...reasons].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function renderAbsent(paths: string[]): string {
  const namesByHolder = new Map<string, string[]>([['cc', []]]);
  for (const path of [...paths].sort(alphabetically)) {
    const [, holder = 'cc', name] = path.match(/^(?:(.*)\.)?(.*)$/)!;
    namesByHolder.set(holder, [...(namesByHolder.get(holder) ?? []), name]);
  }
  return [
    '## Names that Copra lacks',
    'TypeScript reports an import of these names as an error. In a project, the script still loads, and throws where it calls the name.',
    ...[...namesByHolder].map(([holder, names]) => `**In \`${holder}\`:** ${code(names)}.`),
  ].join('\n\n');
}
