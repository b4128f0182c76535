import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { OWN_FOLDER } from '../page/bundle-client';

const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The folder and the name of the npm package that a file belongs to, unless that is Copra. */
export function packageOf(file: string): { folder: string; name: string } | undefined {
  const [, folder, name] =
    /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//.exec(file.replaceAll('\\', '/')) ?? [];
  return folder && !/^(cc|@copra\/.*)$/.test(name) ? { folder, name } : undefined;
}

function noticeOf(name: string, folder: string): string {
  const { version, license } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8').trim(),
  );
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/** The licences of Copra, and of each npm package that these files come from. */
export function licenceNotices(files: Iterable<string>): string {
  let own = OWN_FOLDER;
  while (!existsSync(join(own, 'LICENSE')) && own !== dirname(own)) own = dirname(own);
  const folders = new Map([[own, 'Copra']]);
  for (const found of [...files].map(packageOf)) if (found) folders.set(found.folder, found.name);
  const notices = [...folders].map(([folder, name]) => noticeOf(name, folder));
  return `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
