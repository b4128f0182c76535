import { dirname, join } from 'node:path';
import ts from 'typescript';
import { ProbeWriter } from './probes';
import type { Access, Probe } from './probes';
import {
  COCOS_TYPES,
  COPRA_ENTRY,
  createProgram,
  hasModifier,
  isForScripts,
  isPublic,
  loadApi,
} from './programs';
import { pairExports } from './subjects';
import type { Subject } from './subjects';
import { Translator } from './translator';

export interface Member {
  /** `Node#name` on instances, `Node.isNode` on the class, `Node()` for a call or `new`. */
  id: string;
  /** The same member's ids on the classes that it is inherited from, the nearest first. */
  inheritedIds: string[];
  /** Why Cocos's use of it does not compile against Copra, if it does not. */
  gap?: string;
}

export interface Export {
  path: string;
  kind: Subject['kind'];
  package: string;
  members: Member[];
}

export interface Comparison {
  exports: Export[];
  /** Cocos's values that Copra does not export at all. */
  absent: string[];
  /** Cocos's top-level values that Copra exports. */
  present: string[];
}

/** Holds each public member of what Copra exports under a Cocos name against Cocos's own. */
export function compare(cocosFile = COCOS_TYPES, copraFile = COPRA_ENTRY): Comparison {
  const cocos = loadApi(cocosFile);
  const copra = loadApi(copraFile);
  const { subjects, absent, present } = pairExports(cocos, copra);
  const translator = new Translator(cocos, copra, subjects);
  const writer = new ProbeWriter(cocos, translator);
  const probesByPair = new Map<string, Probe[]>();
  const probesByMember = new Map<Member, Probe[]>();

  function probed(member: Member, probes: Probe[]): Member {
    probesByMember.set(member, probes);
    return member;
  }

  function listMembers(subject: Subject, separator: '.' | '#', access: Access): Member[] {
    const theirs = sideOf(cocos.checker, subject.cocos, separator);
    const ours = sideOf(copra.checker, subject.copra, separator);
    const bases = baseClasses(subject.cocos);
    return theirs
      .getProperties()
      .filter(isForScripts)
      .filter(({ name }) => !isHookIn(bases, name))
      .map((symbol) => {
        const { name } = symbol;
        const member: Member = {
          id: subject.path + separator + name,
          inheritedIds: bases
            .filter((base) => sideOf(cocos.checker, base, separator).getProperty(name))
            .map((base) => (subjects.get(base)?.path ?? base.name) + separator + name),
        };
        const match = ours.getProperty(name);
        if (!match || match.declarations?.some(isPublic) === false)
          return { ...member, gap: 'absent' };
        if (subject.kind === 'enum') return { ...member, gap: compareNumbers(symbol, match) };
        const target = `${access.target}.${name}`;
        // Where both sides inherit a member unchanged, the base class's probes stand for it.
        const key = [symbol, match].map(placeOf).join();
        const probes = probesByPair.get(key) ?? writer.member(symbol, { ...access, target });
        probesByPair.set(key, probes);
        return probed(member, probes);
      });
  }

  function baseClasses(symbol: ts.Symbol): ts.Symbol[] {
    const type = cocos.checker.getDeclaredTypeOfSymbol(symbol);
    const bases = type.isClassOrInterface() ? (type.getBaseTypes() ?? []) : [];
    return bases
      .flatMap((base) => (base.isIntersection() ? base.types : [base]))
      .flatMap(({ symbol }) => (symbol ? [symbol, ...baseClasses(symbol)] : []))
      .filter(({ name }) => !name.startsWith('_'));
  }

  /** Some components declare callbacks such as `onLoad` public, although `Component` protects them. */
  function isHookIn(bases: ts.Symbol[], name: string): boolean {
    const component = bases.find((base) => base.name === 'Component');
    const hook = component && sideOf(cocos.checker, component, '#').getProperty(name);
    return !!hook && !isForScripts(hook);
  }

  function compareNumbers(theirs: ts.Symbol, ours: ts.Symbol): string | undefined {
    const expected = cocos.checker.getTypeOfSymbol(theirs);
    const actual = copra.checker.getTypeOfSymbol(ours);
    if (!expected.isNumberLiteral() || !actual.isLiteral()) return undefined;
    // Flags may be signed, as `1 << 31` is.
    if (actual.isNumberLiteral() && (actual.value | 0) === (expected.value | 0)) return undefined;
    return `is ${actual.value}, but ${expected.value} in Cocos`;
  }

  function membersOf(subject: Subject): Member[] {
    const { kind, path } = subject;
    const value = { target: `cc.${path}`, self: 'any', scope: '', assignable: false };
    const type = cocos.checker.getTypeOfSymbol(subject.cocos);
    const whole: Member = { id: kind === 'class' ? `${path}()` : path, inheritedIds: [] };
    if (kind === 'alias') return [];
    if (kind === 'enum') return listMembers(subject, '.', value);
    if (kind === 'value') return [probed(whole, writer.member(subject.cocos, value))];
    if (kind === 'object') {
      const assignable = !!(type.symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface));
      const generic = type.symbol.declarations?.find(ts.isClassDeclaration)?.typeParameters ?? [];
      const scope = generic.map(({ name }) => `type ${name.text} = any;`).join(' ');
      return listMembers(subject, '.', { ...value, scope, self: `typeof cc.${path}`, assignable });
    }

    const declaration = subject.cocos.declarations?.find(
      (node) => ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node),
    );
    const parameters = declaration?.typeParameters;
    const names = parameters ? `<${parameters.map(({ name }) => name.text).join(', ')}>` : '';
    const self = translator.typeOf(subject, names) ?? 'unknown';
    const scope = writer.bindings(parameters)[0] + writer.baseBindings(declaration);
    const instance = { target: 'self', self, scope };
    const members = listMembers(subject, '#', { ...instance, assignable: kind === 'class' });
    if (kind === 'interface') return members;

    const constructors = writer.calls(
      type.getConstructSignatures().filter((it) => it.declaration?.parent === declaration),
      { ...instance, target: `new cc.${path}`, assignable: false },
    );
    const isAbstract = declaration && hasModifier(declaration, ts.ModifierFlags.Abstract);
    if (constructors.length > 0 && !isAbstract) members.unshift(probed(whole, constructors));
    return [...members, ...listMembers(subject, '.', value)];
  }

  const exports = [...subjects.values()].map((subject) => ({
    path: subject.path,
    kind: subject.kind,
    package: packageOf(subject.copra),
    members: membersOf(subject),
  }));

  const errors = compile([...new Set([...probesByMember.values()].flat())], translator, copraFile);
  for (const [member, probes] of probesByMember) {
    const failed = probes.find((probe) => errors.has(probe));
    const declaration = failed?.source.getText().replace(/(\/\*[^]*?\*\/|\s)+/g, ' ');
    if (failed) member.gap = `does not accept \`${declaration}\`\n      ${errors.get(failed)}`;
  }
  return { exports: exports.filter(({ members }) => members.length > 0), absent, present };
}

/** The type that has a symbol's static members, or its instances' members. */
function sideOf(checker: ts.TypeChecker, symbol: ts.Symbol, separator: '.' | '#'): ts.Type {
  if (separator === '.') return checker.getTypeOfSymbol(symbol);
  if (symbol.flags & ts.SymbolFlags.Type) return checker.getDeclaredTypeOfSymbol(symbol);
  const [constructor] = checker.getTypeOfSymbol(symbol).getConstructSignatures();
  return constructor?.getReturnType() ?? checker.getUnknownType();
}

function placeOf({ name, declarations }: ts.Symbol): string {
  return `${declarations?.[0].getSourceFile().fileName} ${declarations?.[0].pos} ${name}`;
}

/** What `cc` declares itself is counted with core. */
function packageOf(symbol: ts.Symbol): string {
  const file = symbol.declarations?.[0].getSourceFile().fileName;
  return file?.match(/packages\/(input|physics|render|ui|audio)\/src\//)?.[1] ?? 'core';
}

/** Compiles the probes, one per line, and returns an error for each that fails. */
function compile(
  probes: Probe[],
  { declarations }: Translator,
  copraFile: string,
): Map<Probe, string> {
  const file = join(dirname(copraFile), 'probes.ts').replaceAll('\\', '/');
  const text = [
    ...probes.map(({ code }) => code),
    ...declarations,
    `import * as cc from ${JSON.stringify(copraFile.replace(/\.ts$/, ''))};`,
    'declare function make<T>(): T;',
    'declare function take<T>(value: T): void;',
  ].join('\n');
  const program = createProgram(file, text);
  const source = program.getSourceFile(file)!;
  const errors = [
    ...program.getSyntacticDiagnostics(source),
    ...program.getSemanticDiagnostics(source),
  ];
  return new Map(
    errors.map(({ start = 0, messageText }) => {
      const { line } = source.getLineAndCharacterOfPosition(start);
      const message = ts.flattenDiagnosticMessageText(messageText, ' ').replace(/\s+/g, ' ');
      if (line < probes.length) return [probes[line], message];
      throw new Error(`A Cocos type was mistranslated: ${message}\n${text.split('\n')[line]}`);
    }),
  );
}
