// esbuild refuses `await` outside a function in CommonJS. So it gets other operators of the same
// length and precedence in that place, and the compiled code gets `await` back.
import { parseIfValid, walk } from './syntax-tree';
import type { SyntaxNode } from './syntax-tree';

const MARK = '~-~-~';

export function hideTopLevelAwaits(source: string): string {
  if (!source.includes('await')) return source;
  const tree = parseIfValid(source);
  if (!tree) return source;
  const inFunctions = new Set<SyntaxNode>();
  let text = source;
  walk(tree, (node, parent) => {
    if (inFunctions.has(parent) || /Function|Method/.test(parent.type)) inFunctions.add(node);
    else if (node.type === 'AwaitExpression')
      text = text.slice(0, node.start!) + MARK + text.slice(node.start! + MARK.length);
  });
  return text;
}

/** The code with its awaits, as a body that returns a promise. Undefined if it has none. */
export function restoreTopLevelAwaits(code: string): string | undefined {
  if (!code.includes(MARK)) return undefined;
  return `return (async () => {${code.replaceAll(MARK, 'await ')}\n})();`;
}
