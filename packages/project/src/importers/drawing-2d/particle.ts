import { posix } from 'node:path';
import { gunzipSync, inflateSync } from 'node:zlib';
import { asObject } from '../../files/json';
import type { Fields } from '../../files/json';
import { subAssetUuid } from '../../files/uuids';
import type {
  BuiltInAssets,
  ImportContext,
  ImportedAsset,
  Importer,
  SourceFile,
} from '../importer';
import { webPicture } from '../pictures/image';

const DEFAULT_FRAME = '24c419ea-63a8-4ea1-a9d0-7fc469489bbc@f9941';
/** Particle editors write OpenGL's constants. This list is in the order of `gfx.BlendFactor`. */
const GL_FACTORS = [0, 1, 770, 772, 771, 773, 768, 774, 769, 775, 776];

/** ParticleSystem2D's numbers, by their keys in a .plist. */
const NUMBERS = {
  maxParticles: 'totalParticles',
  duration: 'duration',
  particleLifespan: 'life',
  particleLifespanVariance: 'lifeVar',
  angle: 'angle',
  angleVariance: 'angleVar',
  startParticleSize: 'startSize',
  startParticleSizeVariance: 'startSizeVar',
  finishParticleSize: 'endSize',
  finishParticleSizeVariance: 'endSizeVar',
  rotationStart: 'startSpin',
  rotationStartVariance: 'startSpinVar',
  rotationEnd: 'endSpin',
  rotationEndVariance: 'endSpinVar',
  positionType: 'positionType',
  emitterType: 'emitterMode',
  speed: 'speed',
  speedVariance: 'speedVar',
  radialAcceleration: 'radialAccel',
  radialAccelVariance: 'radialAccelVar',
  tangentialAcceleration: 'tangentialAccel',
  tangentialAccelVariance: 'tangentialAccelVar',
  maxRadius: 'startRadius',
  maxRadiusVariance: 'startRadiusVar',
  minRadius: 'endRadius',
  minRadiusVariance: 'endRadiusVar',
  rotatePerSecond: 'rotatePerS',
  rotatePerSecondVariance: 'rotatePerSVar',
};

/** A blend factor as `gfx.BlendFactor` has it, whether it was saved that way or as OpenGL's. */
export function toBlendFactor(saved: unknown, fallback: number): number {
  const value = Number(saved ?? NaN);
  if (GL_FACTORS.includes(value)) return GL_FACTORS.indexOf(value);
  return value in GL_FACTORS ? value : fallback;
}

/** The values of ParticleSystem2D's fields. */
function readEmitter(plist: Fields): Fields {
  const number = (key: string): number =>
    Number.isFinite(Number(plist[key])) ? Number(plist[key]) : 0;
  const color = (prefix: string): Fields => {
    const [r, g, b, a] = ['Red', 'Green', 'Blue', 'Alpha'].map((part) =>
      Math.round(255 * number(prefix + part)),
    );
    return { r, g, b, a };
  };
  const life = Math.max(number('particleLifespan'), 1e-3);
  return {
    ...Object.fromEntries(Object.entries(NUMBERS).map(([key, name]) => [name, number(key)])),
    emissionRate: number('emissionRate') || number('maxParticles') / life,
    srcBlendFactor: toBlendFactor(plist.blendFuncSource, 2),
    dstBlendFactor: toBlendFactor(plist.blendFuncDestination, 4),
    startColor: color('startColor'),
    startColorVar: color('startColorVariance'),
    endColor: color('finishColor'),
    endColorVar: color('finishColorVariance'),
    // The file's own source position is a place on the particle editor's screen.
    sourcePos: { x: 0, y: 0 },
    posVar: { x: number('sourcePositionVariancex'), y: number('sourcePositionVariancey') },
    gravity: { x: number('gravityx'), y: number('gravityy') },
    rotationIsDir: /^(true|1)$/i.test(String(plist.rotationIsDir)),
  };
}

function findFrame(file: SourceFile, plist: Fields, context: ImportContext): string | undefined {
  for (const uuid of [file.meta.userData.spriteFrameUuid, plist.spriteFrameUuid]) {
    if (typeof uuid === 'string' && (uuid === DEFAULT_FRAME || context.find(uuid))) return uuid;
  }
  const name = typeof plist.textureFileName === 'string' ? plist.textureFileName : '';
  const picture = name ? context.find(posix.join(posix.dirname(file.path), name)) : undefined;
  return picture && subAssetUuid(picture.meta.uuid, 'spriteFrame');
}

/** The picture that a .plist holds as packed text, in a format that browsers show. */
async function unpackPicture(
  text: unknown,
  context: ImportContext,
): Promise<ImportedAsset['file']> {
  let cause = 'The picture of the particles is missing.';
  try {
    if (typeof text === 'string' && text !== '') {
      let packed: Buffer = Buffer.from(text, 'base64');
      const limit = { maxOutputLength: 2 ** 26 };
      if (packed[0] === 0x1f) packed = gunzipSync(packed, limit);
      else if (packed[0] === 0x78) packed = inflateSync(packed, limit);
      const { format, bytes } = await webPicture(packed, {}, context);
      return bytes && { bytes, extension: `.${format.type}` };
    }
  } catch (error) {
    cause = `The picture inside the file cannot be read: ${(error as Error).message}`;
  }
  const effect = 'The particles are drawn with the built-in picture.';
  context.report({ kind: 'broken', cause, effect });
  return undefined;
}

function particleAsset(
  uuid: string,
  name: string,
  emitter: Fields,
  frame: string | undefined,
): ImportedAsset {
  return {
    uuid,
    type: 'cc.ParticleAsset',
    name,
    data: { emitter, spriteFrame: frame && { __uuid__: frame } },
  };
}

export const particleImporter: Importer = {
  names: ['particle'],
  extensions: ['.plist'],
  accepts: (file) => file.text().includes('<key>maxParticles</key>'),
  async import(file, context) {
    const { parse } = await import('plist');
    const plist = asObject(parse(file.text()));
    const frame = findFrame(file, plist, context);
    const picture = frame ? undefined : await unpackPicture(plist.textureImageData, context);
    const asset = particleAsset(
      file.meta.uuid,
      file.name,
      readEmitter(plist),
      picture ? undefined : (frame ?? DEFAULT_FRAME),
    );
    return [picture ? { ...asset, file: picture } : asset];
  },
};

/** A ball of coloured sparks, which a new ParticleSystem2D shows in Creator. */
const SPARKS = {
  ...readEmitter({ blendFuncDestination: 1 }),
  ...{ totalParticles: 200, duration: -1, emissionRate: 1000, life: 0.2, lifeVar: 0.5 },
  ...{ angle: 360, angleVar: 360, speedVar: 191, posVar: { x: 7, y: 7 } },
  ...{ startSize: 3.4, startSizeVar: 50, endSize: 30 },
  ...{ startSpin: -47, endSpin: -47, endSpinVar: 142 },
  ...{ radialAccel: -671, radialAccelVar: 66, tangentialAccel: -92, tangentialAccelVar: 66 },
  startColor: { r: 202, g: 200, b: 86, a: 163 },
  startColorVar: { r: 229, g: 255, b: 173, a: 198 },
  endColor: { r: 173, g: 161, b: 19, a: 214 },
  endColorVar: { r: 107, g: 249, b: 249, a: 188 },
};

/** Older and newer versions of Creator give it different uuids. */
export const builtInEmitters: BuiltInAssets = Object.fromEntries(
  ['86f25d5c-9de5-454f-a5f9-ee16603e6701', 'e17b4526-57a2-48d3-acc9-cf09f30aa138'].map((uuid) => [
    uuid,
    () => [particleAsset(uuid, 'atom', SPARKS, DEFAULT_FRAME)],
  ]),
);
