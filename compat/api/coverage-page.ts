import type { Comparison, Export } from './compare';
import { findEntry, PACKAGES, percentPresent } from './left-out';
import type { LeftOut } from './left-out';

export const COVERAGE_PAGE = 'docs/coverage.md';

const INTRODUCTION = `# Coverage of Cocos's API

<!-- Written by \`npm run coverage\`. Change compat/api/, not this page. -->

Copra's declarations are compared with those of Cocos Creator 3.8.5 (\`@cocos/creator-types\`). A
member counts as present if TypeScript accepts each of Cocos's overloads, reads and writes of it
against Copra, and an enum's member if it has the same number. This page is about types; the
recorded scenarios in \`compat/\` cover behaviour.

The counts take in static, inherited and deprecated members. They leave out protected ones (so all
lifecycle callbacks), names that start with an underscore, those that Cocos's comments mark as
internal or private, and a few unmarked ones of the editor and the engine (\`…InEditor\`,
\`hideFlags\`, \`CCObject.Flags\`, \`Component.system\`). \`Node#name\` is a member of instances,
\`Node.isNode\` is a static one, and \`Node()\` is the constructor.`;

const code = (names: Iterable<string>) => [...names].map((name) => `\`${name}\``).join(', ');
const alphabetically = new Intl.Collator('en').compare;

export function renderCoverage({ exports, absent }: Comparison, entries: LeftOut[]): string {
  const sorted = [...exports].sort((a, b) => alphabetically(a.path, b.path));
  const packages = PACKAGES.map((name) =>
    renderPackage(
      name,
      sorted.filter((it) => it.package === name),
      entries,
    ),
  );
  return `${[INTRODUCTION, ...packages, renderAbsent(absent)].join('\n\n')}\n`;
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
    'Importing one of these is a compile error.',
    ...[...namesByHolder].map(([holder, names]) => `**In \`${holder}\`:** ${code(names)}.`),
  ].join('\n\n');
}
