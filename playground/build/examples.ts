import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Example } from '../src/app/site';
import { hashedName } from './part';
import type { Part } from './part';
import { inPlayground } from './paths';

const EXAMPLES = inPlayground('examples');
const THUMBNAILS = inPlayground('thumbnails');

export const exampleIds = (): string[] =>
  readdirSync(EXAMPLES)
    .filter((file) => /^\d\d-[\w-]+\.ts$/.test(file))
    .map((file) => file.slice(0, -'.ts'.length))
    .sort();

export const thumbnailPath = (id: string): string => `${THUMBNAILS}/${id}.webp`;

function readHeading(id: string, source: string): { title: string; hint: string } {
  const comment = /^\/\*\*([^]*?)\*\//.exec(source)?.[1] ?? '';
  const [title, ...rest] = comment
    .replace(/^[ \t]*\*? ?/gm, '')
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' '));
  if (!title || rest.length === 0) {
    throw new Error(
      `${id}.ts must start with a /** comment */: a title, a blank line, what to try.`,
    );
  }
  return { title, hint: rest[0] };
}

/** Compiles the examples now, so that they start without the compiler in the browser. */
export async function buildExamples(): Promise<Part> {
  const { compile } = await import('../src/compiler/compile');
  const files: Part['files'] = {};
  const inputs = [EXAMPLES, THUMBNAILS];
  inputs.push(...['compile', 'loop-guard'].map((name) => inPlayground(`src/compiler/${name}.ts`)));

  const examples = exampleIds().map((id): Example => {
    const path = `${EXAMPLES}/${id}.ts`;
    inputs.push(path, thumbnailPath(id));
    const source = readFileSync(path, 'utf8')
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n');
    const { script, problems } = compile(source);
    if (!script) throw new Error(`${path}:${problems[0].line}: ${problems[0].message}`);

    let thumbnail;
    if (existsSync(thumbnailPath(id))) {
      const picture = readFileSync(thumbnailPath(id));
      const name = hashedName(`${id}.webp`, picture);
      files[name] = picture;
      thumbnail = `examples/${name}`;
    }
    return { id, ...readHeading(id, source), source, script, thumbnail };
  });

  const json = JSON.stringify(examples);
  const list = hashedName('examples.json', json);
  return { files: { ...files, [list]: json }, entry: list, inputs };
}
