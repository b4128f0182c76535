// Completion, docs and type errors for one script.
import ts from 'typescript';
import { OPTIONS, toProblem } from './compile';
import type { Problem } from './compile';

/** The declaration files by path, and the file behind each import specifier. */
export interface Declarations {
  files: Record<string, string>;
  paths: Record<string, string[]>;
}

export interface Place {
  source: string;
  position: number;
}

export interface Suggestion {
  label: string;
  /** A name of `cc` that the script has not imported. */
  needsImport: boolean;
  /** Names of a lower rank come first. */
  rank: number;
}

export interface Docs {
  signature: string;
  text: string;
}

export interface TypeProblem extends Problem {
  from: number;
  to: number;
}

const SCRIPT = '/script.ts';
/** Between the script's own names and the browser's globals. */
const IMPORT_RANK = 14;
const MAX_PROBLEMS = 50;

function toDocs(
  parts?: ts.SymbolDisplayPart[],
  text?: ts.SymbolDisplayPart[],
  tags: ts.JSDocTagInfo[] = [],
): Docs {
  const join = (list?: ts.SymbolDisplayPart[]) =>
    ts.displayPartsToString(list?.filter(({ kind }) => kind !== 'link'));
  const paragraphs = [join(text), ...tags.map((tag) => `@${tag.name} ${join(tag.text)}`)];
  return {
    signature: join(parts).replace(/^\(alias\) |\nimport \w+$/g, ''),
    text: paragraphs.join('\n').trim(),
  };
}

export class Language {
  private source = '';
  private version = 0;
  private readonly service: ts.LanguageService;

  constructor(private readonly declarations: Declarations) {
    const { files, paths } = declarations;
    const readFile = (path: string) => (path === SCRIPT ? this.source : files[path]);
    const roots = [
      SCRIPT,
      ...paths.cc,
      ...Object.keys(files).filter((it) => it.startsWith('/lib.')),
    ];
    // As in a new Cocos project, the checks are not strict.
    const options = { ...OPTIONS, paths, strict: false, types: [] };
    this.service = ts.createLanguageService({
      getCompilationSettings: () => options,
      getScriptFileNames: () => roots,
      getScriptVersion: (path) => (path === SCRIPT ? String(this.version) : ''),
      getScriptSnapshot(path) {
        const text = readFile(path);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getCurrentDirectory: () => '/',
      getDefaultLibFileName: () => '/lib.es2022.d.ts',
      useCaseSensitiveFileNames: () => true,
      fileExists: (path) => readFile(path) !== undefined,
      readFile,
    });
  }

  /** The type errors. The compiler reports errors of syntax, and while there is one this is empty. */
  check(source: string): TypeProblem[] {
    this.update(source);
    if (this.service.getSyntacticDiagnostics(SCRIPT).length > 0) return [];
    return this.service
      .getSemanticDiagnostics(SCRIPT)
      .slice(0, MAX_PROBLEMS)
      .map((diagnostic) => {
        const { start: from = 0, length = 0 } = diagnostic;
        return { ...toProblem(diagnostic), from, to: from + length };
      });
  }

  complete({ source, position }: Place): Suggestion[] {
    this.update(source);
    const found = this.service.getCompletionsAtPosition(SCRIPT, position, {});
    if (!found) return [];
    const suggestions = found.entries
      // TypeScript also guesses names from the file's words, and calls those warnings.
      .filter(({ name, kind }) => !/^_(?!decorator)/.test(name) && kind !== 'warning')
      .map(({ name, sortText }) => ({
        label: name,
        needsImport: false,
        rank: parseInt(sortText.replace('z', '1')),
      }));
    // The browser has globals called Node, Event and Animation too, but a script means Copra's.
    const isGlobal = ({ rank }: Suggestion) => rank > IMPORT_RANK;
    if (!suggestions.some((it) => it.label === 'globalThis' && isGlobal(it))) return suggestions;
    const byName = new Map(suggestions.map((it) => [it.label, it]));
    for (const { name } of this.engineExports()) {
      const present = byName.get(name);
      if (present && !isGlobal(present)) continue;
      byName.set(name, { label: name, needsImport: true, rank: IMPORT_RANK });
    }
    return [...byName.values()];
  }

  /** The docs of one of `complete`'s suggestions. */
  explain({ source, position, label, needsImport }: Place & Suggestion): Docs | null {
    if (needsImport) {
      const added = `${source}\n;import { ${label}`;
      return this.hover({ source: `${added} } from 'cc';`, position: added.length - 1 });
    }
    this.update(source);
    const details = this.service.getCompletionEntryDetails(
      SCRIPT,
      position,
      label,
      {},
      undefined,
      {},
      undefined,
    );
    return details ? toDocs(details.displayParts, details.documentation, details.tags) : null;
  }

  hover({ source, position }: Place): Docs | null {
    this.update(source);
    const info = this.service.getQuickInfoAtPosition(SCRIPT, position);
    return info ? toDocs(info.displayParts, info.documentation, info.tags) : null;
  }

  private update(source: string): void {
    if (source !== this.source) this.version++;
    this.source = source;
  }

  private engineExports(): ts.Symbol[] {
    const program = this.service.getProgram()!;
    const checker = program.getTypeChecker();
    const file = program.getSourceFile(this.declarations.paths.cc[0])!;
    return checker.getExportsOfModule(checker.getSymbolAtLocation(file)!);
  }
}
