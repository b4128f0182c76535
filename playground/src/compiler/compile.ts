import ts from 'typescript';
import { guardLoops } from './loop-guard';

/** A script as CommonJS, with its source map. */
export interface Script {
  code: string;
  map: string;
}

/** Something wrong with the source. Lines count from 1, and columns from 0. */
export interface Problem {
  message: string;
  line?: number;
  column?: number;
}

export interface Compilation {
  /** Null if there are problems. */
  script: Script | null;
  problems: Problem[];
}

export const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  experimentalDecorators: true,
  useDefineForClassFields: false,
  sourceMap: true,
};

export function toProblem({ file, start, messageText }: ts.Diagnostic): Problem {
  const message = ts.flattenDiagnosticMessageText(messageText, '\n');
  if (!file || start === undefined) return { message };
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  return { message, line: line + 1, column: character };
}

/** Transpiles one script. It finds errors of syntax, but does not check types. */
export function compile(source: string): Compilation {
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(source, {
    fileName: 'script.ts',
    compilerOptions: OPTIONS,
    reportDiagnostics: true,
    transformers: { after: [guardLoops] },
  });
  // A line's later errors mostly follow from its first.
  const problems = (diagnostics ?? [])
    .map(toProblem)
    .filter(({ line }, index, all) => index === 0 || all[index - 1].line !== line);
  if (problems.length > 0) return { script: null, problems };
  const code = outputText.replace(/\/\/# sourceMappingURL=\S*\s*$/, '');
  return { script: { code, map: sourceMapText! }, problems };
}
