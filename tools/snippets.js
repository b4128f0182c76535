// npm run snippets [-- files]: type-checks each `ts` block of the docs as a module of its own.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { markdownPages } from './lib/pages.js';
import { root } from './lib/shell.js';

const TS_BLOCK = /^[ \t]*(`{3,}|~{3,})(?:ts|typescript)\b.*\n([^]*?)^[ \t]*\1/gm;

const named = process.argv.slice(2);
const pages = named.length > 0 ? named : markdownPages();

/** @type {Map<string, { page: string, line: number, code: string }>} */
const snippets = new Map();
for (const page of pages) {
  const text = new TextDecoder().decode(readFileSync(resolve(root, page))).replaceAll('\r\n', '\n');
  for (const match of text.matchAll(TS_BLOCK)) {
    const line = text.slice(0, match.index).split('\n').length + 1;
    const file = join(root, `tools/snippet-${snippets.size}.ts`).replaceAll('\\', '/');
    snippets.set(file, { page, line, code: match[2] });
  }
}

const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile);
Object.assign(config.compilerOptions, { moduleDetection: 'force', types: ['jest', 'node'] });
const { options } = ts.parseJsonConfigFileContent({ ...config, files: [] }, ts.sys, root);
const host = ts.createCompilerHost(options);
host.readFile = (/** @type {string} */ file) => snippets.get(file)?.code ?? ts.sys.readFile(file);
const program = ts.createProgram([...snippets.keys()], options, host);

for (const [file, { page, line }] of snippets) {
  const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
  const errors = [
    ...program.getSyntacticDiagnostics(source),
    ...program.getSemanticDiagnostics(source),
  ];
  for (const { start = 0, messageText } of errors) {
    const offset = source.getLineAndCharacterOfPosition(start).line;
    console.error(
      `${page}:${line + offset}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
    process.exitCode = 1;
  }
}
console.log(`Compiled ${snippets.size} snippets from ${pages.length} pages.`);
