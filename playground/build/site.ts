import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildExamples } from './examples';
import { updatePart } from './part';
import { inPlayground } from './paths';
import * as quick from './with-esbuild';

/**
 * Brings the static site up to date, and returns its folder. A preview is built several times as
 * fast as a release, and is larger.
 */
export async function buildSite(kind: 'release' | 'preview'): Promise<string> {
  const site = inPlayground(kind === 'release' ? 'dist' : '.build/preview');
  const { buildApp, buildSandbox } = kind === 'release' ? await import('./with-rollup') : quick;
  const [compiler, styles, app, sandbox, examples] = await Promise.all([
    updatePart(site, 'compiler', quick.buildCompiler),
    updatePart(site, 'styles', quick.buildStyles),
    updatePart(site, 'app', buildApp),
    updatePart(site, 'sandbox', buildSandbox),
    updatePart(site, 'examples', buildExamples),
  ]);
  const urls: Record<string, string> = { compiler, styles, app, sandbox, examples };
  const page = readFileSync(inPlayground('src/index.html'), 'utf8');
  writeFileSync(
    join(site, 'index.html'),
    page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => urls[name]),
  );
  copyFileSync(inPlayground('src/logo.svg'), join(site, 'logo.svg'));
  return site;
}
