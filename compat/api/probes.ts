// A probe is a block of TypeScript that uses a Copra member in each way that Cocos's declaration
// allows. The member is compatible if its probes compile.
import ts from 'typescript';
import { hasModifier, isPublic } from './programs';
import type { Api } from './programs';
import type { Translator } from './translator';

export interface Probe {
  /** The declaration in Cocos that this stands for. */
  source: ts.Declaration;
  code: string;
}

/** How a probe reaches a member. */
export interface Access {
  /** An expression, in which `self` is a value of the type below. */
  target: string;
  self: string;
  /** Statements that bind the type parameters of the member's class. */
  scope: string;
  /** False for constants that Cocos merely forgot to mark `readonly`. */
  assignable: boolean;
}

export class ProbeWriter {
  constructor(
    private readonly cocos: Api,
    private readonly translator: Translator,
  ) {}

  /** Calls a function or a method; reads and writes anything else. */
  member(symbol: ts.Symbol, access: Access): Probe[] {
    const type = this.cocos.checker.getTypeOfSymbol(symbol);
    const isMethod = symbol.flags & ts.SymbolFlags.Method;
    const signatures = (isMethod ? type.getNonNullableType() : type).getCallSignatures();
    if (signatures.length > 0) return this.calls(signatures, access);
    return (symbol.declarations ?? []).map((source) => ({
      source,
      code: this.block(access, this.readAndWrite(source, access)),
    }));
  }

  /** For each overload: a call with every number of arguments, and a use of its result. */
  calls(signatures: readonly ts.Signature[], access: Access): Probe[] {
    return signatures.flatMap((signature) => {
      const source = signature.getDeclaration();
      if (!source || !isPublic(source)) return [];
      const translate = (node?: ts.Node) => this.translator.translate(node, access.self);
      const parameters = source.parameters.filter(({ name }) => name.getText() !== 'this');
      const args = parameters.map(({ type, dotDotDotToken, questionToken }) => {
        const value = `make<(${translate(type)})${questionToken ? ' | undefined' : ''}>()`;
        return dotDotDotToken ? `...${value}` : value;
      });
      const required = parameters.filter((p) => !p.questionToken && !p.dotDotDotToken).length;
      const result =
        source.type?.kind === ts.SyntaxKind.VoidKeyword ? 'any' : translate(source.type);
      const optional = 'questionToken' in source && source.questionToken ? '!' : '';
      let calls = '';
      for (let count = required; count <= args.length; count++) {
        calls += `take<${result}>(${access.target}${optional}(${args.slice(0, count).join(', ')}));`;
      }
      return this.bindings(source.typeParameters, access.self).map((bound) => ({
        source,
        code: this.block(access, `{ ${bound} ${calls} }`),
      }));
    });
  }

  /**
   * Ways to give type parameters concrete types, as a real call does: each key for a `keyof`, and
   * otherwise a subtype of the constraint, so that a result which forgets the type is caught.
   */
  bindings(parameters: readonly ts.TypeParameterDeclaration[] = [], self = 'any'): string[] {
    let ways = [''];
    for (const { name, constraint } of parameters) {
      const choices = this.choices(constraint, self);
      ways = ways.flatMap((way) => choices.map((type) => `${way} type ${name.text} = ${type};`));
    }
    return ways;
  }

  /** Binds a generic base class's type parameters to what the subclass passes for them. */
  baseBindings(subclass?: ts.ClassDeclaration | ts.InterfaceDeclaration): string {
    const base = subclass?.heritageClauses?.[0].types[0];
    if (!base?.typeArguments) return '';
    const { symbol } = this.cocos.checker.getTypeAtLocation(base);
    const parameters = symbol?.declarations?.find(ts.isClassDeclaration)?.typeParameters ?? [];
    const own = subclass?.typeParameters?.map(({ name }) => name.text) ?? [];
    return parameters
      .map(({ name }, index) => [name.text, this.translator.translate(base.typeArguments?.[index])])
      .filter(([name]) => !own.includes(name))
      .map(([name, type]) => ` type ${name} = ${type};`)
      .join('');
  }

  private choices(constraint: ts.TypeNode | undefined, self: string): string[] {
    const { checker } = this.cocos;
    const extra = '{ extra: number }';
    if (!constraint || constraint.kind === ts.SyntaxKind.ObjectKeyword) return [extra];
    if (ts.isTypeOperatorNode(constraint) && constraint.operator === ts.SyntaxKind.KeyOfKeyword) {
      const keys = checker
        .getTypeFromTypeNode(constraint.type)
        .getProperties()
        .flatMap((key) => {
          const name = ts.getNameOfDeclaration(key.valueDeclaration);
          if (!name || !ts.isComputedPropertyName(name)) return [JSON.stringify(key.name)];
          const value = this.translator.valueOf(name.expression);
          return value ? [`typeof ${value}`] : [];
        });
      if (keys.length > 0) return keys;
    }
    const type = checker.getTypeFromTypeNode(constraint);
    const translated = this.translator.translate(constraint, self);
    return [type.isClassOrInterface() ? `${translated} & ${extra}` : translated];
  }

  private readAndWrite(node: ts.Declaration, { target, self, assignable }: Access): string {
    const translate = (type?: ts.Node) => this.translator.translate(type, self);
    // Members such as `Widget.AlignMode` name a type as well as a value.
    if (ts.isTypeAliasDeclaration(node)) return `make<${target}>();`;
    if (ts.isSetAccessor(node)) return `${target} = make<${translate(node.parameters[0].type)}>();`;
    const { type, questionToken } = node as ts.PropertyDeclaration;
    const read = `take<(${translate(type)})${questionToken ? ' | undefined' : ''}>(${target});`;
    const isField = ts.isPropertyDeclaration(node) || ts.isPropertySignature(node);
    const writable = assignable && isField && !hasModifier(node, ts.ModifierFlags.Readonly);
    return writable ? `${read} ${target} = make<${translate(type)}>();` : read;
  }

  private block({ scope, self }: Access, body: string): string {
    return `{ ${scope} const self = make<${self}>(); ${body} }`;
  }
}
