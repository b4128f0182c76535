import { parseSource, walk } from './syntax-tree';

/** Makes each loop of compiled code call a global function in every round. It adds no line. */
export function withLoopChecks(code: string, check: string): string {
  const inserts: [at: number, text: string][] = [];
  walk(parseSource(code, 'js'), (node) => {
    if (!/^(For(In|Of)?|(Do)?While)Statement$/.test(node.type) || !('body' in node)) return;
    const { start, end } = node.body as { start: number; end: number };
    inserts.push([start, `{${check}();`], [end, '}']);
  });
  inserts.sort(([a], [b]) => a - b);
  const parts = inserts.map(([at, text], i) => code.slice(inserts[i - 1]?.[0], at) + text);
  return parts.join('') + code.slice(inserts.at(-1)?.[0]);
}
