import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildApp, buildCompiler, buildStyles } from './bundles';
import { buildSample, buildTypes } from './commands';
import { buildExamples } from './examples';
import { updatePart } from './part';
import { inPlayground } from './paths';
import { buildSandbox } from './sandbox';

export const SITE = inPlayground('dist');

/** The folders that the first scene does not need. `npm start` builds each on its first request. */
export const LATER_PARTS = new Map([
  ['types', () => updatePart(SITE, 'types', buildTypes)],
  ['sample', () => updatePart(SITE, 'sample', buildSample)],
]);

/** Brings the page, and all that it needs to run a script, up to date. */
export async function buildPage(): Promise<void> {
  const [compiler, styles, app, sandbox, examples] = await Promise.all([
    updatePart(SITE, 'compiler', buildCompiler),
    updatePart(SITE, 'styles', buildStyles),
    updatePart(SITE, 'app', buildApp),
    updatePart(SITE, 'sandbox', buildSandbox),
    updatePart(SITE, 'examples', buildExamples),
  ]);
  // The page and the editor share a chunk, which the browser would otherwise ask for late.
  const chunks = readdirSync(join(SITE, 'app')).filter((file) => file.startsWith('chunk-'));
  const preloads = chunks.map((file) => `<link rel="modulepreload" href="app/${file}" />`).join('');
  const urls: Record<string, string> = { preloads, compiler, styles, app, sandbox, examples };
  const page = readFileSync(inPlayground('src/index.html'), 'utf8');
  writeFileSync(
    join(SITE, 'index.html'),
    page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => urls[name]),
  );
  copyFileSync(inPlayground('src/logo.svg'), join(SITE, 'logo.svg'));
}
