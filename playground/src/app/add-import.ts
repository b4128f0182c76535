/** The insertion that imports one more name from `cc`. */
export function addImport(source: string, name: string): { from: number; insert: string } {
  const existing = /^(import\s*\{\s*)[^{}]*\}\s*from\s*['"]cc['"]/m.exec(source);
  if (existing) return { from: existing.index + existing[1].length, insert: `${name}, ` };
  return {
    from: Math.max(0, source.search(/^import\b/m)),
    insert: `import { ${name} } from 'cc';\n`,
  };
}
