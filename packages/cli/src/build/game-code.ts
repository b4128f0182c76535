import type { CompiledScripts } from '@copra/project/internal';
import { transform } from 'esbuild';
import type { GameSource } from '../client/game-data';

const minify = async (code: string): Promise<string> =>
  (await transform(code, { minify: true, target: 'es2022', charset: 'utf8' })).code;

/**
 * The project's scripts as one classic script, which starts the game. It is apart from the engine,
 * because CommonJS files may need sloppy mode.
 */
export async function gameCode(scripts: CompiledScripts, source: GameSource): Promise<string> {
  const modules = scripts.modules.map(({ code, path, classId, isCommonJs, imports }) => {
    const links = JSON.stringify({ path, classId, isCommonJs: isCommonJs || undefined, imports });
    return `{ ...${links}, body: function (require, module, exports) {${code}\n} }`;
  });
  const plugins = await Promise.all(
    scripts.plugins.map(async ({ path, code }) => ({ path, code: await minify(code) })),
  );
  const rest = JSON.stringify({ plugins, bundles: scripts.bundles });
  return minify(`startCopra({ modules: [${modules}], ...${rest} }, ${JSON.stringify(source)});`);
}
