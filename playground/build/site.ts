import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildApp, buildCompiler, buildSandbox, buildStyles } from './bundles';
import { buildExamples } from './examples';
import { updatePart } from './part';
import { DIST, inPlayground } from './paths';

/** Writes the static site into dist/. Unless `fresh`, parts that are up to date are kept. */
export async function buildSite({ fresh }: { fresh: boolean }): Promise<void> {
  if (fresh) rmSync(DIST, { recursive: true, force: true });
  const [compiler, styles, app, sandbox, examples] = await Promise.all([
    updatePart('compiler', buildCompiler),
    updatePart('styles', buildStyles),
    updatePart('app', buildApp),
    updatePart('sandbox', buildSandbox),
    updatePart('examples', buildExamples),
  ]);
  const urls: Record<string, string> = {
    app: app.script,
    compiler: compiler.script,
    examples: examples.list,
    sandbox: sandbox.script,
    styles: styles.sheet,
  };
  const page = readFileSync(inPlayground('src/index.html'), 'utf8');
  writeFileSync(
    join(DIST, 'index.html'),
    page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => urls[name]),
  );
  copyFileSync(inPlayground('src/logo.svg'), join(DIST, 'logo.svg'));
}
