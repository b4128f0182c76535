import { parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';

export type SyntaxNode = Node;

/**
 * @param language Only a `plugin` must be flawless, since esbuild checks the others.
 * @throws A SyntaxError with a `loc`.
 */
export function parseSource(source: string, language: 'ts' | 'js' | 'plugin'): Program {
  const isTypeScript = language === 'ts';
  return parse(source, {
    sourceType: isTypeScript ? 'module' : 'script',
    plugins: isTypeScript ? ['typescript', 'decorators-legacy'] : [],
    allowReturnOutsideFunction: language !== 'plugin',
    attachComment: false,
    errorRecovery: language !== 'plugin',
  }).program;
}

/** Undefined for TypeScript with a syntax error, which esbuild reports later. */
export function parseIfValid(source: string): Program | undefined {
  try {
    return parseSource(source, 'ts');
  } catch {
    return undefined;
  }
}

/** Visits each node of a tree with its parent, parents first. */
export function walk(root: Node, visit: (node: Node, parent: Node) => void): void {
  // No recursion, since minified libraries nest very deeply.
  const pending: [Node, Node][] = [[root, root]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    visit(node, parent);
    for (const child of Object.values(node).flat().reverse() as (Node | null)[]) {
      if (typeof child?.type === 'string') pending.push([child, node]);
    }
  }
}
