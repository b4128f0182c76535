import ts from 'typescript';
import { resolveAlias } from './programs';
import type { Api } from './programs';
import type { Subject } from './subjects';

/**
 * Rewrites Cocos's type syntax in terms of Copra's exports, which the text reaches as `cc`.
 *
 * A name that both have becomes Copra's. Other interfaces and aliases are copied, translated in
 * their turn. A class or enum that Copra lacks becomes `any`, as no script can hold one.
 */
export class Translator {
  /** The copies, which must be compiled together with the translated text. */
  readonly declarations: string[] = [];
  private readonly copies = new Map<ts.Symbol, string>();

  constructor(
    private readonly cocos: Api,
    private readonly copra: Api,
    private readonly subjects: Map<ts.Symbol, Subject>,
  ) {}

  /** @param self What `this` stands for as a type. */
  translate(node: ts.Node | undefined, self = 'any'): string {
    if (!node) return 'any';
    if (ts.isThisTypeNode(node)) return self;
    if (ts.isTypePredicateNode(node)) return node.assertsModifier ? 'void' : 'boolean';
    if (ts.isTypeReferenceNode(node))
      return this.reference(node.typeName, node.typeArguments, self);
    if (ts.isExpressionWithTypeArguments(node)) {
      return this.reference(node.expression, node.typeArguments, self);
    }
    if (ts.isTypeQueryNode(node)) {
      const value = this.valueOf(node.exprName);
      return value ? `(typeof ${value})` : 'any';
    }
    if (ts.isPropertySignature(node) && ts.isComputedPropertyName(node.name)) {
      const key = this.valueOf(node.name.expression);
      return key ? `[${key}]: ${this.translate(node.type, self)};` : '';
    }
    const parts = node.getChildren();
    if (node.kind !== ts.SyntaxKind.SyntaxList && parts.length === 0) return node.getText();
    return parts.map((part) => this.translate(part, self)).join(' ');
  }

  /** The expression for Copra's counterpart of a value, if it has one. */
  valueOf(name: ts.Node): string | undefined {
    const symbol = this.symbolAt(name);
    const member = symbol?.valueDeclaration;
    if (!member || !ts.isEnumMember(member)) {
      const subject = symbol && this.subjects.get(symbol);
      return subject && `cc.${subject.path}`;
    }
    const holder = this.subjects.get(this.symbolAt(member.parent.name)!);
    const present =
      holder && this.copra.checker.getTypeOfSymbol(holder.copra).getProperty(symbol.name);
    return present && `cc.${holder.path}.${symbol.name}`;
  }

  /** The type that a subject's name stands for. */
  typeOf({ path, kind, namesType }: Subject, typeArguments = ''): string | undefined {
    if (kind === 'enum') return `(typeof cc.${path})[keyof typeof cc.${path}]`;
    if (namesType) return `cc.${path}${typeArguments}`;
    return kind === 'class' ? `InstanceType<typeof cc.${path}>` : undefined;
  }

  private reference(name: ts.Node, args: readonly ts.TypeNode[] | undefined, self: string): string {
    const symbol = this.symbolAt(name);
    const declaration = symbol?.declarations?.[0];
    if (!declaration) return 'any';
    const suffix = args ? `<${args.map((arg) => this.translate(arg, self)).join(', ')}>` : '';
    const isCocos =
      declaration.getSourceFile() === this.cocos.module.valueDeclaration?.getSourceFile();
    if (!isCocos || ts.isTypeParameterDeclaration(declaration)) return name.getText() + suffix;
    if (ts.isEnumMember(declaration)) {
      const value = this.valueOf(name);
      return value ? `(typeof ${value})` : 'never';
    }
    const subject = this.subjects.get(symbol);
    const ours = subject && this.typeOf(subject, suffix);
    if (ours) return ours;
    const copy = this.copy(symbol);
    return copy ? copy + suffix : 'any';
  }

  private copy(symbol: ts.Symbol): string | undefined {
    if (this.copies.has(symbol)) return this.copies.get(symbol);
    const declaration = symbol.declarations?.find(
      (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node),
    );
    if (!declaration || symbol.flags & ts.SymbolFlags.Class) return undefined;

    const name = `${symbol.name.replace(/^_.*__/, '')}_${this.copies.size}`;
    this.copies.set(symbol, name);
    const all = (nodes: readonly ts.Node[] = []) => nodes.map((node) => this.translate(node));
    const parameters = all(declaration.typeParameters).join(', ');
    const body = ts.isTypeAliasDeclaration(declaration)
      ? this.translate(declaration.type)
      : [
          ...all(declaration.heritageClauses?.[0].types),
          `{ ${all(declaration.members).join(' ')} }`,
        ].join(' & ');
    this.declarations.push(`type ${name}${parameters && `<${parameters}>`} = ${body};`);
    return name;
  }

  private symbolAt(name: ts.Node): ts.Symbol | undefined {
    const symbol = this.cocos.checker.getSymbolAtLocation(name);
    return symbol && resolveAlias(this.cocos.checker, symbol);
  }
}
