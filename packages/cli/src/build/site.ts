// Puts the engine, the scripts and the assets together as the files of a site.
import { gzipSync } from 'node:zlib';
import type { CompiledScripts } from '@copra/project/internal';
import type { EmbeddedIndex } from '../client/game-data';
import { escapeHtml, pageHtml } from '../page/html';
import type { EngineBundle } from './engine-bundle';
import { gameCode } from './game-code';
import { addHashed } from './pack-assets';
import type { Files, PackedAssets } from './pack-assets';

export interface SiteParts {
  engine: EngineBundle;
  scripts: CompiledScripts;
  assets: PackedAssets;
  licences: string;
}

export interface Site {
  /** The page is the last, so that it is written after all that it needs. */
  files: Files;
  gameCode: string;
}

export async function siteOfFiles({ engine, scripts, assets, licences }: SiteParts): Promise<Site> {
  const files: Files = new Map(assets.files);
  const index = addHashed(files, 'game', '.json', Buffer.from(JSON.stringify(assets.game)));
  const wasm = engine.wasm && addHashed(files, 'rapier', '.wasm', engine.wasm);
  const first = [index, assets.firstPack, wasm].filter((path) => path !== undefined);
  const sizes = Object.fromEntries(first.map((path) => [path, files.get(path)!.length]));
  const code = await gameCode(scripts, { index, wasm, sizes });
  const programs = [
    addHashed(files, 'engine', '.js', Buffer.from(engine.code)),
    addHashed(files, 'game', '.js', Buffer.from(code)),
  ];
  const head = [
    ...programs.map((path) => `<script defer src="${path}"></script>`),
    ...first.map((path) => `<link rel="preload" as="fetch" crossorigin href="${path}">`),
    '<link rel="license" href="licenses.txt">',
  ];
  files.set('licenses.txt', Buffer.from(licences));
  files.set('index.html', Buffer.from(pageHtml(assets.game.manifest.name, head.join('\n'), '')));
  return { files, gameCode: code };
}

/** In a script element, `</script` ends the script early, and `<!--` can make it end late. */
const inline = (code: string): string =>
  `<script>${code.replace(/<(?=\/script|!--)/gi, '\\x3C')}</script>`;

export async function siteOfOneFile({
  engine,
  scripts,
  assets,
  licences,
}: SiteParts): Promise<Site> {
  const none = new Uint8Array();
  const pack = assets.firstPack ? assets.files.get(assets.firstPack)! : none;
  const index: EmbeddedIndex = {
    game: assets.game,
    wasm: engine.wasm && [pack.length, pack.length + engine.wasm.length],
  };
  const data = Buffer.concat([
    Buffer.from(`${JSON.stringify(index)}\n`),
    pack,
    engine.wasm ?? none,
  ]);
  const element = 'copra-files';
  const code = await gameCode(scripts, { element });
  const body = [
    `<script type="text/plain" id="${element}">${gzipSync(data, { level: 9 }).toString('base64')}</script>`,
    inline(engine.code),
    inline(code),
    `<template id="copra-licenses">\n${escapeHtml(licences)}</template>`,
  ];
  const page = pageHtml(assets.game.manifest.name, '', body.join('\n'));
  return { files: new Map([['index.html', Buffer.from(page)]]), gameCode: code };
}
