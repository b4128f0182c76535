import { join } from 'node:path';
import ts from 'typescript';
import { root } from '../../tools/lib/shell.js';

export const COCOS_TYPES = join(root, 'tools/node_modules/@cocos/creator-types/engine/cc.d.ts');
export const COPRA_ENTRY = join(root, 'packages/cc/src/index.ts');

/** One side of the comparison: a `cc` module, and the checker that knows it. */
export interface Api {
  checker: ts.TypeChecker;
  module: ts.Symbol;
}

const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent({ ...config, files: [] }, ts.sys, root);
const parsed = new Map<string, ts.SourceFile | undefined>();

/** Files on disk are parsed once, however many programs use them. `text` stands in for `file`. */
export function createProgram(file: string, text?: string): ts.Program {
  const host = ts.createCompilerHost(options, true);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const read = host.getSourceFile;
  host.getSourceFile = (name, version) => {
    if (name === file && text !== undefined) return ts.createSourceFile(name, text, version, true);
    if (!parsed.has(name)) parsed.set(name, read(name, version));
    return parsed.get(name);
  };
  return ts.createProgram([file], options, host);
}

/** Loads a module, or a file that holds `declare module 'cc'`. */
export function loadApi(file: string): Api {
  const program = createProgram(file);
  const checker = program.getTypeChecker();
  const module =
    checker.getSymbolAtLocation(program.getSourceFile(file)!) ??
    checker.getAmbientModules().find(({ name }) => name === '"cc"')!;
  return { checker, module };
}

export function resolveAlias(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

export function hasModifier(node: ts.Declaration, flags: ts.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node) & flags) !== 0;
}

const INTERNAL = /@(internal|engineInternal|private|ignore|EditorOnly)\b|engine private interface/;
const EDITOR_ONLY = /InEditor$/;
/** The editor's and the engine's own, although no comment says so. */
const UNMARKED = ['CCObject.hideFlags', 'CCObject.Flags', 'Component.system'];

/** Whether a declaration is for users: neither protected, nor marked as the engine's own. */
export function isPublic(node: ts.Declaration): boolean {
  if (hasModifier(node, ts.ModifierFlags.NonPublicAccessibilityModifier)) return false;
  const documented = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const comments = documented.getFullText().slice(0, documented.getLeadingTriviaWidth());
  return !INTERNAL.test(comments);
}

/** The rule that sets Cocos's internal and editor-only members aside. */
export function isForScripts({ name, declarations = [] }: ts.Symbol): boolean {
  if (name.startsWith('_') || EDITOR_ONLY.test(name) || declarations.length === 0) return false;
  const holder = ts.findAncestor(
    declarations[0].parent,
    (node) => ts.isClassDeclaration(node) || ts.isModuleDeclaration(node),
  );
  if (UNMARKED.includes(`${holder?.name?.text}.${name}`)) return false;
  // A pair of accessors shares one comment, while each overload has its own.
  return declarations.some(ts.isAccessor)
    ? declarations.every(isPublic)
    : declarations.some(isPublic);
}
