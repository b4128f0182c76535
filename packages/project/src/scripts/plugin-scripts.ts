import { join } from 'node:path';
import type { ScriptFile } from '../imported-project';
import type { Problem } from '../importers/importer';
import { failedCode } from './compile-module';
import type { CompiledScripts } from './compiled-scripts';
import { readSource } from './import-resolver';
import { parseSource } from './syntax-tree';
import type { SyntaxNode } from './syntax-tree';

/** The plugin scripts, each after those that it depends on. */
function inOrder(scripts: readonly ScriptFile[]): ScriptFile[] {
  const waiting = new Map(scripts.filter((it) => it.plugin).map((it) => [it.uuid, it]));
  const ordered: ScriptFile[] = [];
  const add = (uuid: string): void => {
    const script = waiting.get(uuid);
    if (!script) return;
    waiting.delete(uuid);
    script.plugin!.dependencies.forEach(add);
    ordered.push(script);
  };
  [...waiting.keys()].forEach(add);
  return ordered;
}

function namesDeclaredBy(node: SyntaxNode): string[] {
  const isNamed = node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration';
  const declarations = node.type === 'VariableDeclaration' ? node.declarations : [];
  return (isNamed ? [node] : declarations).flatMap(({ id }) =>
    id?.type === 'Identifier' ? [id.name] : [],
  );
}

/** `eval` keeps `let`, `const`, `class` and all names of strict code to itself. This shares them. */
function withGlobals(source: string): string {
  const names = parseSource(source, 'plugin').body.flatMap(namesDeclaredBy);
  return `${source}\n;${names.map((name) => `globalThis.${name} = ${name};`).join(' ')}`;
}

export function compilePlugins(
  root: string,
  scripts: readonly ScriptFile[],
  problems: Problem[],
): CompiledScripts['plugins'] {
  return inOrder(scripts).map(({ path }) => {
    try {
      return { path, code: withGlobals(readSource(join(root, path))) };
    } catch (error) {
      const { message, loc } = error as Error & { loc?: { line: number } };
      const { code, problem } = failedCode(path, loc?.line, message.replace(/ \(\d+:\d+\)$/, ''));
      problems.push(problem!);
      return { path, code };
    }
  });
}
