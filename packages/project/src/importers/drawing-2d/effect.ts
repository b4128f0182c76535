import { posix } from 'node:path';
import type { EffectData, EffectPass } from '@copra/core/internal';
import { asArray, asObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import type { ImportContext, Importer, SourceFile } from '../importer';
import { readProperties, readStates } from './effect-pass';
import { findBuiltInChunk } from './shader-chunks';
import { findDefines, findUniforms, stripComments, translateShader } from './shader-source';
import type { FindChunk } from './shader-source';

/** What in an effect's text marks it as a variant of a built-in effect. The first match counts. */
const KINDS: [EffectData['nearest'], RegExp][] = [
  ['toon', /#include\s*<[^>]*toon/],
  ['standard', /#include\s*<[^>]*(shading-standard|standard-surface|surfaces\/|shading-entries)/],
  ['particle', /particle-vs|particle-trail/],
  ['sprite', /cc_spriteTexture|sprite-vs/],
];

/** Looks among the effect's own programs, then the project's chunks, then the built-in ones. */
function chunkFinder(
  file: SourceFile,
  programs: Map<string, string>,
  context: ImportContext,
): FindChunk {
  return (path, includer) => {
    const own = programs.get(path);
    if (own !== undefined) return { name: path, source: own };
    const folder = posix.dirname(includer.endsWith('.chunk') ? includer : file.path);
    const places = path.startsWith('db://')
      ? [path]
      : [folder, 'assets', 'assets/chunks'].map((at) => posix.join(at, path));
    for (const place of includer.startsWith('built-in') ? [] : places) {
      const chunk = context.find(`${place}.chunk`);
      if (chunk) return { name: chunk.path, source: stripComments(chunk.text()) };
    }
    return findBuiltInChunk(path);
  };
}

function readPass(
  pass: Fields,
  properties: unknown,
  findChunk: FindChunk,
  allCode: string,
): EffectPass {
  const shared = {
    states: readStates(pass),
    switch: typeof pass.switch === 'string' ? pass.switch : undefined,
    propertyIndex: Number.isInteger(pass.propertyIndex)
      ? (pass.propertyIndex as number)
      : undefined,
  };
  try {
    const vertex = translateShader(valueOr(pass.vert, 'a vertex program'), 'vertex', findChunk);
    const fragment = translateShader(
      valueOr(pass.frag, 'a fragment program'),
      'fragment',
      findChunk,
    );
    const uniforms = findUniforms(vertex.source + fragment.source);
    return {
      ...shared,
      properties: readProperties(properties, uniforms),
      defines: { ...vertex.defines, ...fragment.defines, ...embeddedMacros(pass) },
      program: {
        vertex: vertex.source,
        fragment: fragment.source,
        uniforms: Object.fromEntries([...uniforms].map(([name, { type }]) => [name, type])),
      },
    };
  } catch (error) {
    return {
      ...shared,
      properties: readProperties(properties, findUniforms(allCode)),
      defines: findDefines(allCode),
      program: null,
      reason: (error as Error).message,
    };
  }
}

function embeddedMacros(pass: Fields): Record<string, number> {
  const macros = Object.entries(asObject(pass.embeddedMacros)).filter(([name]) =>
    /^\w+$/.test(name),
  );
  return Object.fromEntries(macros.map(([name, value]) => [name, Number(value) || 0]));
}

/** Passes for shadows, further lights and other pipelines belong to Cocos's own lighting. */
const isDrawn = ({ phase, pass }: Fields): boolean =>
  [undefined, 'default', 'forward'].includes(phase as string) && !pass;

export const effectImporter: Importer = {
  names: ['effect'],
  extensions: ['.effect'],
  async import(file, context) {
    const { parse } = await import('yaml');
    // In the YAML, `//` may be part of an address.
    const text = file
      .text()
      .replace(/\r\n?/g, '\n')
      .replace(/(?<!:)\/\/.*|\/\*[^]*?\*\//g, '');
    const head = /CCEffect\s*%\{([^]*?)(?:\}%|%\})/.exec(text);
    if (!head) throw new Error('The effect has no complete CCEffect block.');
    const blocks = text.matchAll(/CCProgram\s+([\w-]+)\s*%\{([^]*?)(?:\}%|%\})/g);
    const programs = new Map([...blocks].map(([, name, source]) => [name, stripComments(source)]));
    const findChunk = chunkFinder(file, programs, context);
    const allCode = [...programs.values()].join('\n');
    const root = asObject(
      parse(head[1].replaceAll('\t', '  '), { merge: true, uniqueKeys: false, logLevel: 'error' }),
    );
    const techniques = asArray(root.techniques).map((technique, index) => {
      const { name, passes } = asObject(technique);
      const all = asArray(passes).map(asObject);
      const read = (pass: Fields): EffectPass =>
        readPass(
          pass,
          pass.properties ?? all[valueOr(pass.propertyIndex, -1)]?.properties,
          findChunk,
          allCode,
        );
      return {
        name: valueOr(name, `${index}`),
        passes: all.filter((pass, i) => i === 0 || isDrawn(pass)).map(read),
      };
    });
    if (techniques.length === 0 || techniques.some(({ passes }) => passes.length === 0)) {
      throw new Error('The effect needs at least one technique, and each technique needs a pass.');
    }
    const nearest = KINDS.find(([, mark]) => mark.test(text))?.[0] ?? 'unlit';
    const reason = techniques.flatMap(({ passes }) => passes).find((pass) => pass.reason)?.reason;
    if (reason) {
      context.report({
        kind: 'unsupported',
        cause: `The effect cannot be translated. ${reason}`,
        effect: `Its materials are drawn with the built-in ${nearest} effect.`,
      });
    }
    const data: EffectData = { techniques, nearest };
    return [{ uuid: file.meta.uuid, type: 'cc.EffectAsset', name: file.name, data }];
  },
};
