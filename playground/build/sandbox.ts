// The engine and its host. A sandboxed frame may not load modules from a static host, so the page
// fetches these files for it, and frame.html links the CommonJS modules in them.
import { basename } from 'node:path';
import { transform } from 'esbuild';
import { bundle } from './bundles';
import type { Part } from './part';

async function toDefinition(name: string, module: Uint8Array): Promise<string> {
  const { code } = await transform(module, { format: 'cjs', minifyWhitespace: true });
  const body = code.replaceAll('import("./', '__load("./');
  return `document.currentScript.define("./${name}",function(module,require,__load){"use strict";${body}});\n`;
}

export async function buildSandbox(): Promise<Part> {
  const { asPublished } = await import('../../tools/lib/as-published.js');
  const { files, outputs, entry, inputs } = await bundle('src/sandbox/main.ts', {
    format: 'esm',
    splitting: true,
    // Errors and the inspector show the names of classes.
    keepNames: true,
    define: { 'import.meta.url': 'document.baseURI' },
    // The glTF reader has a class for Node, which the engine does not use.
    external: ['node:fs', 'node:path'],
    plugins: [asPublished],
  });
  const withImports = (path: string, found = new Set<string>()): Set<string> => {
    if (found.has(basename(path))) return found;
    found.add(basename(path));
    for (const imported of outputs[path].imports) {
      if (imported.kind === 'import-statement') withImports(imported.path, found);
    }
    return found;
  };

  // Each file holds the chunks that it imports, so that it needs one request.
  const loadedFirst = withImports(`dist/${entry}`);
  const joined: Part['files'] = {};
  for (const [path, { entryPoint }] of Object.entries(outputs)) {
    if (!entryPoint) continue;
    const own = basename(path);
    const names = [...withImports(path)].filter(
      (name) => own === entry || name === own || !loadedFirst.has(name),
    );
    const definitions = await Promise.all(names.map((name) => toDefinition(name, files[name])));
    joined[own] = definitions.join('');
  }
  return { files: joined, entry, inputs };
}
