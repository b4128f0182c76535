import ts from 'typescript';
import type { Take } from '../protocol';

export interface JestTestInput {
  title: string;
  source: string;
  take: Take;
  /** The text of sandbox/repeatable.ts, so that the test observes just as the playground did. */
  support: string;
}

interface InlinedScript {
  text: string;
  builder: string;
  options: string | null;
}

const modifierOf = (node: ts.Node, kind: ts.SyntaxKind): ts.Modifier | undefined =>
  ts.canHaveModifiers(node) ? ts.getModifiers(node)?.find((it) => it.kind === kind) : undefined;

/** Returns a function that makes a name differ from every name in the script. */
function namerFor(file: ts.SourceFile): (name: string) => string {
  const taken = new Set<string>();
  const collect = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) taken.add(node.text);
    ts.forEachChild(node, collect);
  };
  collect(file);
  const free = (name: string): string => (taken.has(name) ? free(`${name}_`) : name);
  return free;
}

/** Finds the script's two exports, and gives the default one a name if it has none. */
function inline(file: ts.SourceFile, freeName: string): InlinedScript {
  const script: InlinedScript = { text: file.text, builder: freeName, options: null };
  const declareBuilder = (statement: ts.Statement, from: number): void => {
    const before = file.text.slice(0, statement.getStart(file));
    const value = file.text.slice(from, statement.end).replace(/^\s+|;$/g, '');
    script.text = `${before}const ${freeName} = ${value};${file.text.slice(statement.end)}`;
  };

  for (const statement of file.statements) {
    const defaultKeyword = modifierOf(statement, ts.SyntaxKind.DefaultKeyword);
    if (ts.isExportAssignment(statement)) {
      declareBuilder(statement, statement.expression.pos);
    } else if (ts.isFunctionDeclaration(statement) && defaultKeyword) {
      if (statement.name) script.builder = statement.name.text;
      else declareBuilder(statement, defaultKeyword.end);
    } else if (ts.isVariableStatement(statement)) {
      const names = statement.declarationList.declarations.map((it) => it.name.getText(file));
      const exported = modifierOf(statement, ts.SyntaxKind.ExportKeyword);
      if (exported && names.includes('options')) script.options = 'options';
    } else if (ts.isExportDeclaration(statement)) {
      statement.exportClause?.forEachChild((specifier) => {
        if (!ts.isExportSpecifier(specifier)) return;
        const local = (specifier.propertyName ?? specifier.name).text;
        if (specifier.name.text === 'default') script.builder = local;
        if (specifier.name.text === 'options') script.options = local;
      });
    }
  }
  return script;
}

const list = (items: unknown[]): string =>
  `[\n${items.map((item) => `  ${JSON.stringify(item)},\n`).join('')}]`;

/** One self-contained test file: the script, the recording, and what happened in the browser. */
export function writeJestTest({ title, source, take, support }: JestTestInput): string {
  const file = ts.createSourceFile('script.ts', source, ts.ScriptTarget.Latest, true);
  const free = namerFor(file);
  const script = inline(file, free('buildScene'));
  const [
    cc,
    test,
    expect,
    createTestGame,
    playground,
    recording,
    events,
    nodes,
    host,
    seen,
    timers,
  ] = [
    ...['cc', 'test', 'expect', 'createTestGame', 'playground'],
    ...['recording', 'expectedEvents', 'expectedNodes', 'host', 'seen', 'timers'],
  ].map(free);
  const imported = (name: string, local: string) => (name === local ? name : `${name} as ${local}`);
  const helpers = support
    .slice(support.indexOf('\n', support.indexOf("from 'cc'")))
    .trim()
    .replace(/\bcc\./g, `${cc}.`)
    .replace(/^(?=.)/gm, '  ');

  return `// Recorded in the Copra playground. Run it with jest and { preset: 'cc' }.
import { ${imported('expect', expect)}, ${imported('test', test)} } from '@jest/globals';
import * as ${cc} from 'cc';
import { ${imported('createTestGame', createTestGame)} } from 'cc/testing';

namespace ${playground} {
${helpers}
}

// The script gets the same random numbers and timers as it did in the playground.
const Math = ${playground}.seedRandom(${take.seed});
const ${timers} = new ${playground}.GameTimers();
const { setTimeout, setInterval, clearTimeout, clearInterval } = ${timers}.functions;

${script.text.trim()}

${test}(${JSON.stringify(`${title} replays to the same events and nodes`)}, async () => {
  const ${host} = await ${createTestGame}({ ...${script.options ?? '{}'}, screen: ${JSON.stringify(take.screen)} });
  try {
    await ${playground}.launch(${script.builder}, ${timers});
    const ${seen} = ${playground}.traceEvents();
    await ${host}.replayAsync(${recording});
    ${expect}(${seen}.lines()).toEqual(${events});
    ${expect}(${playground}.describeNodes()).toEqual(${nodes}.map((node) => ({
      ...node,
      transform: node.transform.map((value) => ${expect}.closeTo(value, 2)),
    })));
  } finally {
    ${host}.end();
  }
}, 120_000);

const ${events} = ${list(take.events)};

const ${nodes} = ${list(take.nodes)};

const ${recording} = ${JSON.stringify(take.recording)};
`;
}
