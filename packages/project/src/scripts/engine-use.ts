import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { CompiledScripts } from './compiled-scripts';
import { parseSource, walk } from './syntax-tree';
import type { SyntaxNode } from './syntax-tree';

export interface Place {
  file: string;
  line?: number;
}

/** What a project's scripts can reach of `cc`. */
export interface EngineUse {
  /**
   * Each export of `cc` that a script uses, once per file. For a name in lower case, such as
   * a namespace, there is one entry for each `member` that the file reads.
   * `mayCreate` is false if the file only searches for that class, or declares a property of it.
   */
  names: (Place & { name: string; member?: string; mayCreate: boolean })[];
  /** The names that scripts add to the global `cc` themselves. */
  assigned: Set<string>;
  /** The string literals that could name a built-in class, such as `cc.Sprite`. */
  strings: Set<string>;
  /** The places after which any export may be reached, each with a clause that says why. */
  computed: (Place & { reason: string })[];
}

const GLOBAL_OBJECTS = /^(window|globalThis|self|global)$/;
const TAKES_CLASS_NAME = /^(addComponent|getClassByName)$/;

/** The `b` of `a.b` or `a['b']`. */
function memberName(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'MemberExpression' && node?.type !== 'OptionalMemberExpression') return;
  const { property, computed } = node;
  if (property.type === 'StringLiteral') return property.value;
  return !computed && property.type === 'Identifier' ? property.name : undefined;
}

const objectOf = (node: SyntaxNode) => ('object' in node ? node.object : undefined);

/** The specifier of `require('x')` or `__toESM(require('x'))`. */
function requiredBy(node: SyntaxNode | null | undefined): string | undefined {
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier') return;
  const [first] = node.arguments;
  if (node.callee.name === '__toESM') return requiredBy(first);
  return node.callee.name === 'require' && first?.type === 'StringLiteral'
    ? first.value
    : undefined;
}

/** Whether a call may name a class by text that no literal holds. */
function computesClassName(node: SyntaxNode): boolean {
  if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression') return false;
  const method = memberName(node.callee) ?? '';
  const [first] = node.arguments;
  if (!TAKES_CLASS_NAME.test(method) || !first || first.type === 'StringLiteral') return false;
  if (first.type === 'TemplateLiteral') return first.expressions.length > 0;
  // A variable given to `addComponent` holds a class or a literal, which are both found elsewhere.
  return method === 'getClassByName' || first.type === 'BinaryExpression';
}

/** Whether a use of `cc` as a whole only tests it, or names something else of the same spelling. */
function isHarmless(node: SyntaxNode, parent: SyntaxNode): boolean {
  if ('key' in parent && parent.key === node) return true;
  if ('test' in parent && parent.test === node) return true;
  if (parent.type === 'LogicalExpression') return parent.operator === '&&' && parent.left === node;
  return /^(Unary|Binary|Member|OptionalMember)Expression$|^ExpressionStatement$/.test(parent.type);
}

/** Whether a class is only searched for, tested against, or named as a property's type. */
function onlyRefersTo(node: SyntaxNode, parents: Map<SyntaxNode, SyntaxNode>): boolean {
  let user = parents.get(node)!;
  if (user.type === 'BinaryExpression') return true;
  while (/^(ArrayExpression|Object(Property|Expression))$/.test(user.type))
    user = parents.get(user)!;
  if (!('callee' in user)) return false;
  const callee = user.callee.type === 'Identifier' ? user.callee.name : memberName(user.callee);
  return /^(getComponents?(InChildren)?|property|type)$/.test(callee ?? '');
}

function scan(module: { path: string; code: string; map?: string }, ccs: string[], use: EngineUse) {
  const tree = parseSource(module.code, 'js');
  const parents = new Map<SyntaxNode, SyntaxNode>();
  walk(tree, (node, parent) => parents.set(node, parent));

  let map: TraceMap | undefined;
  const placeOf = ({ loc }: SyntaxNode): Place => {
    if (!module.map) return { file: module.path, line: loc!.start.line };
    const { line } = originalPositionFor((map ??= new TraceMap(module.map)), loc!.start);
    return { file: module.path, line: line ?? undefined };
  };

  const variables = new Set(['cc']);
  let hasOwnCc = false;
  const isCc = (node: SyntaxNode): boolean => {
    if (node.type === 'Identifier') return variables.has(node.name);
    const owner = objectOf(node);
    if (owner?.type === 'Identifier' && GLOBAL_OBJECTS.test(owner.name))
      return memberName(node) === 'cc';
    if (owner && memberName(node) === 'default') return isCc(owner);
    return ccs.includes(requiredBy(node)!);
  };
  for (const [node, parent] of parents) {
    const isVariable = parent.type === 'VariableDeclarator' && parent.id === node;
    if (node.type !== 'Identifier') continue;
    if (isVariable && parent.init && isCc(parent.init)) variables.add(node.name);
    else if (node.name === 'cc' && (isVariable || 'params' in parent)) hasOwnCc = true;
  }

  const seen = new Map<string, EngineUse['names'][number]>();
  const note = (name: string, node: SyntaxNode, read?: string): void => {
    const member = /^[a-z]/.test(name) ? read : undefined;
    const key = `${name}.${member}`;
    if (!seen.has(key)) {
      seen.set(key, { name, member, mayCreate: false, ...placeOf(node) });
      use.names.push(seen.get(key)!);
    }
    seen.get(key)!.mayCreate ||= !onlyRefersTo(node, parents);
  };
  for (const [node, parent] of parents) {
    if (node.type === 'StringLiteral' || node.type === 'TemplateElement') {
      const text = node.type === 'StringLiteral' ? node.value : node.value.raw;
      if (/^cc\.\w+$/.test(text)) use.strings.add(text);
    } else if (computesClassName(node)) {
      use.computed.push({ ...placeOf(node), reason: 'computes the name of a class' });
    }
    if (!isCc(node) || isCc(parent)) continue;

    const outer = parents.get(parent)!;
    const target = parent.type === 'VariableDeclarator' ? parent.id : undefined;
    // A minified library may have a variable of its own that is called `cc`.
    const mayBeOther = hasOwnCc && node.type === 'Identifier' && node.name === 'cc';
    let isWhole = false;
    if (objectOf(parent) === node) {
      const name = memberName(parent);
      if (name === undefined) isWhole = true;
      else if (outer.type === 'AssignmentExpression' && outer.left === parent)
        use.assigned.add(name);
      else if (mayBeOther) use.strings.add(`cc.${name}`);
      else note(name, parent, objectOf(outer) === parent ? memberName(outer) : undefined);
    } else if (target?.type === 'ObjectPattern') {
      for (const property of target.properties) {
        const key = property.type === 'ObjectProperty' && !property.computed && property.key;
        if (key && key.type === 'Identifier') note(key.name, property);
        else isWhole = true;
      }
    } else {
      isWhole = !target && !isHarmless(node, parent);
    }
    if (isWhole && !mayBeOther)
      use.computed.push({ ...placeOf(node), reason: 'uses cc as a whole' });
  }
}

/** Reads the compiled code, in which types and unused imports no longer appear. */
export function findEngineUse({ modules, plugins }: CompiledScripts): EngineUse {
  const use: EngineUse = { names: [], assigned: new Set(), strings: new Set(), computed: [] };
  for (const module of modules) {
    const ccs = Object.keys(module.imports).filter((it) => module.imports[it].path === 'cc');
    if (!module.path.includes('node_modules/') || /\bcc\b/.test(module.code))
      scan(module, ccs, use);
  }
  for (const plugin of plugins) if (/\bcc\b/.test(plugin.code)) scan(plugin, [], use);
  return use;
}
