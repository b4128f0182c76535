// Turns the programs of an effect into plain GLSL ES 3.

/** Real shaders stay below 100 kB. Chunks that include each other twice can double at each step. */
const MAX_LENGTH = 2_000_000;

const PRELUDE = `precision highp float;
precision highp int;
#define texture2D texture
#define textureCube texture
#define CC_HANDLE_RT_SAMPLE_FLIP(uv)
`;

export interface Chunk {
  /** The same for each way to include it. */
  name: string;
  source: string;
}

export type FindChunk = (path: string, includer: string) => Chunk | undefined;

export function stripComments(source: string): string {
  return source.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ');
}

/** A chunk may be included under `#if`, so the preprocessor decides which inclusion counts. */
function expand(entry: string, findChunk: FindChunk): string {
  const guards = new Map<string, string>();
  const open = new Set<string>();
  let length = 0;
  const include = (path: string, includer: string): string => {
    const chunk = findChunk(path, includer);
    if (!chunk) throw new Error(`It includes ${path}, which Copra does not have.`);
    const { name, source } = chunk;
    if (open.has(name)) return '';
    length += source.length;
    if (length > MAX_LENGTH) throw new Error(`Its shader is over ${MAX_LENGTH} characters long.`);
    const guard = guards.get(name) ?? `INCLUDED_${guards.size}`;
    guards.set(name, guard);
    open.add(name);
    const body = source.replace(/#include\s*[<"]([^>"\n]+)[>"]/g, (_, inner: string) =>
      include(inner.trim().replace(/\.chunk$/, ''), name),
    );
    open.delete(name);
    return `#ifndef ${guard}\n#define ${guard}\n${body}\n#endif`;
  };
  return include(entry, '');
}

/** Uniform blocks become plain uniforms, and all that only Cocos's compiler reads is left out. */
function simplify(source: string): string {
  return (
    source
      .replace(/\blayout\s*\([^)]*\)/g, '')
      // Both shaders must agree on a uniform's precision.
      .replace(/\bprecision\s+\w+\s+\w+\s*;|\b(lowp|mediump|highp)\b/g, '')
      .replace(/\buniform\s+\w+\s*\{([^}]*)\}\s*;?/g, (_, members: string) =>
        members.replace(/(^|;)(\s*)(?=\w+\s+\w+[^;\n]*;)/gm, '$1$2uniform '),
      )
      .replace(
        /#pragma[ \t]+define[ \t]+(?!\w+\s+(?:range|options|default|editor)\s*\()(?=\w+(\(|[ \t]+\S))/g,
        '#define ',
      )
  );
}

/** The names that `#if` tests and nothing defines, each with its default. */
export function findDefines(source: string): Record<string, number | string> {
  const defines: Record<string, number | string> = {};
  const known = new Set([...source.matchAll(/#\s*define\s+(\w+)/g)].map((match) => match[1]));
  for (const [, condition] of source.matchAll(/#\s*(?:if|elif)\b(.*)/g)) {
    const tested = condition.replace(/defined\s*\(?\s*\w+/g, '');
    for (const [name] of tested.matchAll(/\b[A-Za-z_]\w*/g)) {
      if (!known.has(name) && !/^(GL_|__)/.test(name)) defines[name] = 0;
    }
  }
  for (const [, name, rest] of source.matchAll(/#pragma\s+define(?:-meta)?\s+(\w+)(.*)/g)) {
    const standard =
      /default\(\s*(\w+)/.exec(rest) ?? /(?:range|options)\(\s*\[\s*(\w+)/.exec(rest);
    const value = standard?.[1].replace('true', '1').replace('false', '0') ?? '0';
    defines[name] = Number.isNaN(Number(value)) ? value : Number(value);
  }
  return defines;
}

/** The GLSL type of each uniform that is not the engine's, and how many elements it has. */
export function findUniforms(source: string): Map<string, { type: string; count: number }> {
  const uniforms = new Map<string, { type: string; count: number }>();
  for (const [, type, names] of simplify(source).matchAll(/\buniform\s+(\w+)\s+([^;{]+);/g)) {
    for (const [, name, count] of names.matchAll(/(\w+)\s*(?:\[\s*(\w+)\s*\])?/g)) {
      if (!name.startsWith('cc_'))
        uniforms.set(name, { type, count: Math.min(Number(count) || 1, 4096) });
    }
  }
  return uniforms;
}

/**
 * @param entry `PROGRAM:FUNCTION`, or `PROGRAM` for one that has its own `main`.
 * @returns The shader, and the defaults of its defines.
 */
export function translateShader(
  entry: string,
  stage: 'vertex' | 'fragment',
  findChunk: FindChunk,
): { source: string; defines: Record<string, number | string> } {
  const [program, start] = entry.split(':').map((part) => part.trim());
  const body = simplify(expand(program, findChunk))
    .replace(/\battribute\b/g, 'in')
    .replace(/\bvarying\b/g, stage === 'vertex' ? 'out' : 'in')
    .replace(/\bgl_FragColor\b/g, 'cc_FragColor');
  const calls = start !== undefined && start !== 'main';
  const result = stage === 'vertex' ? 'gl_Position' : 'cc_FragColor';
  const declares = stage === 'fragment' && (calls || body.includes(result));
  const lines = [
    PRELUDE,
    declares ? `out vec4 ${result};` : '',
    body.replace(/#pragma.*/g, ''),
    calls ? `void main() { ${result} = ${start}(); }` : '',
  ];
  return {
    source: `${lines
      .join('\n')
      .replace(/\s*\n\s*/g, '\n')
      .trim()}\n`,
    defines: findDefines(body),
  };
}
