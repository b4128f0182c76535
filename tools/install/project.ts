import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { BuildOptions } from 'esbuild';
import { root } from '../lib/shell.js';

/** A folder outside the repository, where nothing of the workspace can be resolved by accident. */
export class Folder {
  readonly path = mkdtempSync(join(tmpdir(), 'copra-install-'));
  readonly env = { ...process.env, COPRA_CACHE: join(this.path, '.copra-cache') };

  /**
   * @returns All that the command printed.
   * @throws If it fails, or does not exit by itself.
   */
  run(command: string, ...args: string[]): string {
    return this.runIn('.', command, ...args);
  }

  /** Like `run`, in a folder below this one. */
  runIn(folder: string, command: string, ...args: string[]): string {
    const options = { cwd: join(this.path, folder), env: this.env, timeout: 480_000 };
    const result = spawnSync(command, args, { ...options, encoding: 'utf8' });
    const output = result.stdout + result.stderr;
    if (result.status === 0) return output;
    throw new Error(`${command} ${args.join(' ')}: ${result.error ?? result.status}\n${output}`);
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}

/** A user's project, which starts empty. */
export class Project extends Folder {
  constructor(type: 'module' | 'commonjs' = 'module') {
    super();
    writeFileSync(join(this.path, 'package.json'), JSON.stringify({ private: true, type }));
  }

  /** Installs packages, then adds the user's files from `fixtures/`. */
  install(...specifiers: string[]): void {
    const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--allow-git=root'];
    this.run('npm', 'install', ...flags, ...specifiers);
    cpSync(join(root, 'tools/install/fixtures'), this.path, { recursive: true });
  }

  /** Bundles a module for the browser as `/main.js`, and returns which files went into what. */
  async bundle(entry: string, options: BuildOptions = {}) {
    const { outputFiles, metafile } = await build({
      ...options,
      absWorkingDir: this.path,
      entryPoints: { main: entry },
      outdir: '.',
      bundle: true,
      format: 'esm',
      minify: true,
      metafile: true,
      write: false,
    });
    const sourcesOf = (output: string) =>
      Object.entries(metafile.outputs[output].inputs)
        .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
        .map(([source]) => source);
    return {
      files: Object.fromEntries(
        outputFiles.map((file) => [`/${relative(this.path, file.path)}`, file.contents]),
      ),
      sources: Object.keys(metafile.outputs).flatMap(sourcesOf),
    };
  }
}

/** The tarballs of `npm run tarballs` whose names match. */
export function tarballs(pattern = /./): string[] {
  const folder = join(root, 'tarballs');
  return readdirSync(folder)
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));
}

/** Commits a copy of the working tree, so that changes are tested before they are committed. */
export function commitWorkingTree(repository: Folder): string {
  const listed = repository.run('git', '-C', root, 'ls-files', '-z', '-co', '--exclude-standard');
  for (const file of listed.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository.path, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  repository.run('git', 'init');
  repository.run('git', 'add', '--all');
  repository.run('git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Copy');
  return `git+${pathToFileURL(repository.path)}`;
}
