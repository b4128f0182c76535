import ts from 'typescript';
import { isForScripts, isPublic, resolveAlias } from './programs';
import type { Api } from './programs';

const { Class, Enum, Function, Interface, Module, Type, Value } = ts.SymbolFlags;

/** Something that Cocos and Copra both export under one name. */
export interface Subject {
  /** As a script writes it: `Node`, `geometry.Ray`, `Layout.Type`. */
  path: string;
  kind: 'class' | 'enum' | 'interface' | 'object' | 'value' | 'alias';
  cocos: ts.Symbol;
  copra: ts.Symbol;
  /** Whether the path also names a type in Copra. */
  namesType: boolean;
}

export interface Pairing {
  /** By Cocos's symbol. What has several names is listed under the shortest. */
  subjects: Map<ts.Symbol, Subject>;
  /** Cocos's classes, functions and other values that Copra does not export. */
  absent: string[];
  /** Cocos's top-level values that Copra exports. */
  present: string[];
}

/** Pairs the exports of the two modules by name, down through their namespaces. */
export function pairExports(cocos: Api, copra: Api): Pairing {
  const subjects = new Map<ts.Symbol, Subject>();
  const absent: string[] = [];
  const present: string[] = [];
  const namespaces = [{ prefix: '', theirs: cocos.module, ours: copra.module }];

  function add(path: string, theirs: ts.Symbol, ours: ts.Symbol, kind = kindOf(theirs)) {
    if (subjects.has(theirs)) return;
    subjects.set(theirs, {
      path,
      kind,
      cocos: theirs,
      copra: ours,
      namesType: !!(ours.flags & Type),
    });
  }

  function kindOf(symbol: ts.Symbol): Subject['kind'] {
    if (symbol.flags & Enum) return 'enum';
    if (!(symbol.flags & Value)) return symbol.flags & Interface ? 'interface' : 'alias';
    const type = cocos.checker.getTypeOfSymbol(symbol);
    const isConstructor = symbol.flags & Type && type.getConstructSignatures().length > 0;
    if (symbol.flags & Class || isConstructor) return 'class';
    const isObject = type.flags & ts.TypeFlags.Object && type.getCallSignatures().length === 0;
    return isObject && !cocos.checker.isArrayLikeType(type) ? 'object' : 'value';
  }

  function findIn(holder: ts.Symbol, name: string): ts.Symbol | undefined {
    const { checker } = copra;
    const found =
      (holder.flags & Module ? checker.tryGetMemberInModuleExports(name, holder) : undefined) ??
      checker.getTypeOfSymbol(holder).getProperty(name);
    const symbol = found && resolveAlias(checker, found);
    return symbol?.declarations?.some(isPublic) === false ? undefined : symbol;
  }

  for (const { prefix, theirs, ours } of namespaces) {
    for (const exported of cocos.checker.getExportsOfModule(theirs)) {
      const symbol = resolveAlias(cocos.checker, exported);
      const path = prefix + exported.name;
      const match = findIn(ours, exported.name);
      const counts = symbol.flags & Value && isForScripts(symbol);
      if (counts && match && prefix === '') present.push(path);
      if (!match) {
        if (counts) absent.push(path);
      } else if (
        symbol.flags & Module &&
        !(symbol.flags & (Class | Enum | Function | ts.SymbolFlags.Variable))
      ) {
        namespaces.push({ prefix: `${path}.`, theirs: symbol, ours: match });
      } else {
        add(path, symbol, match);
      }
    }
  }

  for (const subject of [...subjects.values()]) {
    if (subject.kind !== 'class' && subject.kind !== 'object') continue;
    const type = cocos.checker.getTypeOfSymbol(subject.cocos);
    // `director` is covered by `Director`, if that is exported too.
    if (subject.kind === 'object' && subjects.has(type.symbol)) subject.kind = 'value';
    // Many enums have no name but the property that holds them, such as `Layout.Type`.
    for (const property of type.getProperties()) {
      const held = cocos.checker.getTypeOfSymbol(property);
      const isEnum = held.flags & ts.TypeFlags.Object && held.symbol?.flags & Enum;
      const match =
        isEnum && copra.checker.getTypeOfSymbol(subject.copra).getProperty(property.name);
      if (match) add(`${subject.path}.${property.name}`, held.symbol, match, 'enum');
    }
  }
  return { subjects, absent, present };
}
