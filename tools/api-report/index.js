// npm run api-report             rewrites the reports in this folder from the built declarations
// npm run api-report -- --check  fails if they are out of date, and shows the difference
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import ts from 'typescript';
import { entriesOf, PACKAGES } from '../lib/packages.js';
import { root, run } from '../lib/shell.js';

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;

const compiled = join(root, '.build/tsc').replaceAll('\\', '/');
const entries = PACKAGES.flatMap((name) =>
  Object.entries(entriesOf(name)).map(([specifier, file]) => ({
    name,
    specifier,
    file: `${compiled}/${name}/src/${file}.d.ts`,
  })),
);
const program = ts.createProgram(
  entries.map(({ file }) => file),
  {
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: Object.fromEntries(entries.map(({ specifier, file }) => [specifier, [file]])),
    types: [],
  },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** @param {ts.Symbol} symbol */
const resolveAlias = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** @param {{ name: string }} a @param {{ name: string }} b */
const byName = (a, b) => Number(a.name > b.name) - Number(a.name < b.name);

/**
 * The name that each declaration is reported under.
 *
 * @type {Map<ts.Symbol, string>}
 */
const reported = new Map();

/**
 * Lists a module's exports, with each declaration in full where it is first met.
 *
 * @param {ts.Symbol} module
 * @param {string} prefix
 * @param {Set<ts.Symbol>} mentioned Gathers what the declarations refer to.
 * @returns {string[]}
 */
function describeExports(module, prefix, mentioned) {
  const exports = checker.getExportsOfModule(module).sort(byName);
  return exports.flatMap((exported) => {
    const symbol = resolveAlias(exported);
    const name = prefix + exported.name;
    const first = reported.get(symbol);
    if (first) return [`// ${name} = ${first}`];
    if (!symbol.declarations?.some(ts.isSourceFile)) return [describe(symbol, name, mentioned)];
    reported.set(symbol, name);
    return describeExports(symbol, `${name}.`, mentioned);
  });
}

/**
 * @param {ts.Symbol} symbol
 * @param {string} name
 * @param {Set<ts.Symbol>} mentioned
 */
function describe(symbol, name, mentioned) {
  reported.set(symbol, name);
  /** @param {ts.Node} node */
  const gather = (node) => {
    const found = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (found) mentioned.add(resolveAlias(found));
    ts.forEachChild(node, gather);
  };
  const declarations = (symbol.declarations ?? []).map((node) => {
    gather(node);
    const statement = ts.isVariableDeclaration(node) ? node.parent : node;
    return printer
      .printNode(ts.EmitHint.Unspecified, statement, node.getSourceFile())
      .replace(/^(export )?(declare )?/, '')
      .replace(/^ *(private (?!constructor).*|#private;)\n/gm, '')
      .replace(/import\(["'][^"']*["']\)\./g, '');
  });
  return [`// ${name}`, ...declarations].join('\n');
}

/** @param {ts.Symbol} symbol */
function isOurTopLevel({ declarations = [] }) {
  return declarations.some((node) => {
    const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node;
    const file = statement.parent;
    return file && ts.isSourceFile(file) && file.fileName.startsWith(compiled);
  });
}

const folder = check ? '.build/api-report' : 'tools/api-report';
mkdirSync(join(root, folder), { recursive: true });

for (const name of PACKAGES) {
  const mentioned = new Set();
  const blocks = entries
    .filter((entry) => entry.name === name && !entry.specifier.endsWith('/internal'))
    .flatMap(({ specifier, file }) => {
      const module = checker.getSymbolAtLocation(
        /** @type {ts.Node} */ (program.getSourceFile(file)),
      );
      return module ? describeExports(module, `${specifier}: `, mentioned) : [];
    });
  const unexported = [];
  for (const symbol of mentioned) {
    if (reported.has(symbol) || !isOurTopLevel(symbol)) continue;
    unexported.push({
      name: symbol.name,
      text: describe(symbol, `not exported: ${symbol.name}`, mentioned),
    });
  }
  blocks.push(...unexported.sort(byName).map(({ text }) => text));

  const heading = `// The public API of @copra/${name}. Written by \`npm run api-report\`.`;
  const text = [heading, ...blocks].map((block) => (block.includes('\n') ? `\n${block}` : block));
  writeFileSync(join(root, folder, `${name}.txt`), `${text.join('\n')}\n`);

  const files = [`tools/api-report/${name}.txt`, `${folder}/${name}.txt`];
  if (check && !run('git', ['--no-pager', 'diff', '--no-index', '--ignore-cr-at-eol', ...files])) {
    console.error(`The public API of @copra/${name} changed. If that is meant: npm run api-report`);
    process.exitCode = 1;
  }
}
