// Cocos's built-in effects, in the form of a project's own. They have no program: each pass names
// the shading that the renderer has for it.
import type { EffectPass, EffectProperty, PassStates } from '@copra/core/internal';
import type { EffectAsset } from '../effects/effect-asset';

export type Shading = 'standard' | 'unlit' | 'toon' | 'outline' | 'particle' | 'sprite';

export interface PassInfo extends EffectPass {
  shading?: Shading;
  /** Set for a pass that has no program and nothing in its place. */
  isSkipped?: boolean;
}

/** Defaults by name. A name that ends in `*` is a colour, which is squared on its way to the shader. */
type Defaults = Record<string, number | number[] | string>;
type Techniques = Record<string, PassStates>;

const WHITE = [1, 1, 1, 1];
const UNTILED = [1, 1, 0, 0];
const grey = (value: number): number[] => [value, value, value, 1];

function blending(blendSrc: number, blendDst: number, cullMode: number): PassStates {
  return {
    rasterizerState: { cullMode },
    depthStencilState: { depthWrite: false },
    blendState: { targets: [{ blend: true, blendSrc, blendDst, blendDstAlpha: blendDst }] },
  };
}

function pass(shading: Shading, defaults: Defaults, states: PassStates): PassInfo {
  const properties: Record<string, EffectProperty> = {};
  for (const [marked, value] of Object.entries(defaults)) {
    const uniform = marked.replace('*', '');
    const linear = uniform !== marked;
    properties[uniform] = {
      uniform,
      offset: 0,
      linear,
      value: typeof value === 'number' ? [value] : value,
    };
  }
  return { shading, properties, states, defines: {}, program: null };
}

function onePass(shading: Shading, defaults: Defaults, techniques: Techniques) {
  return Object.entries(techniques).map(([name, states]) => ({
    name,
    passes: [pass(shading, defaults, states)],
  }));
}

const surface = (): Defaults => ({
  'mainColor*': WHITE,
  mainTexture: 'grey',
  albedoScale: [1, 1, 1],
  tilingOffset: UNTILED,
  alphaThreshold: 0.5,
});

function standard(more: Defaults = {}) {
  const defaults = {
    ...surface(),
    roughness: 0.5,
    metallic: 0,
    specularIntensity: 0.5,
    'emissive*': grey(0),
    emissiveScale: [1, 1, 1],
    emissiveMap: 'grey',
    normalMap: 'normal',
    normalStrength: 1,
    pbrMap: 'grey',
    occlusionMap: 'white',
    occlusion: 1,
    ...more,
  };
  return onePass('standard', defaults, { opaque: {}, transparent: blending(2, 4, 2) });
}

const imported = () => standard({ roughnessMap: 'grey', metallicMap: 'grey' });

const unlit = () =>
  onePass('unlit', surface(), {
    opaque: {},
    transparent: blending(2, 4, 2),
    add: blending(2, 1, 0),
    'alpha-blend': blending(2, 4, 0),
  });

function toon() {
  const outline = pass(
    'outline',
    { lineWidth: 10, depthBias: 0, baseColor: grey(0), baseColorMap: 'grey' },
    { rasterizerState: { cullMode: 1 } },
  );
  const defaults = {
    ...surface(),
    'mainColor*': grey(0.6),
    mainTexture: 'white',
    'shadeColor1*': grey(0.4),
    'shadeColor2*': grey(0.2),
    'specular*': [1, 1, 1, 0.3],
    baseStep: 0.8,
    baseFeather: 0.001,
    shadeStep: 0.5,
    shadeFeather: 0.001,
    shadowCover: 0.5,
    'emissive*': grey(0),
    emissiveScale: [1, 1, 1],
    emissiveMap: 'grey',
    normalMap: 'normal',
    normalStrength: 1,
    shadeMap1: 'white',
    shadeMap2: 'white',
    specularMap: 'white',
  };
  const passes = [{ ...outline, switch: 'USE_OUTLINE_PASS' }, pass('toon', defaults, {})];
  return [{ name: 'opaque', passes }];
}

const particle = () =>
  onePass(
    'particle',
    {
      mainTexture: 'grey',
      mainTiling_Offset: UNTILED,
      frameTile_velLenScale: UNTILED,
      tintColor: [0.5, 0.5, 0.5, 0.5],
    },
    {
      add: blending(2, 1, 0),
      'alpha-blend': blending(2, 4, 0),
      'add-multiply': blending(2, 4, 0),
      'add-smooth': blending(2, 4, 0),
      'premultiply-blend': blending(1, 4, 0),
    },
  );

const sprite = () =>
  onePass(
    'sprite',
    { alphaThreshold: 0.5, mainTexture: 'white' },
    {
      default: { ...blending(2, 4, 0), depthStencilState: { depthTest: false, depthWrite: false } },
    },
  );

const EFFECTS = {
  standard,
  unlit,
  toon,
  particle,
  'particle-trail': particle,
  'particle-gpu': particle,
  sprite,
  'sprite-renderer': () =>
    onePass(
      'sprite',
      { alphaThreshold: 0.5, mainTexture: 'white' },
      { default: blending(2, 4, 0) },
    ),
  'imported-metallic-roughness': imported,
  'imported-specular-glossiness': imported,
};

const made = /* @__PURE__ */ new Map<string, Pick<EffectAsset, 'name' | 'techniques'>>();

/** What a built-in effect holds, by any of its names, such as `unlit`, `builtin-unlit` or `legacy/toon`. */
export function describeBuiltIn(name: string): Pick<EffectAsset, 'name' | 'techniques'> | null {
  const key = String(name).replace(/^(.*\/)?(builtin-)?/, '') as keyof typeof EFFECTS;
  if (!Object.hasOwn(EFFECTS, key)) return null;
  if (!made.has(key)) made.set(key, { name: `builtin-${key}`, techniques: EFFECTS[key]() });
  return made.get(key)!;
}

const standIns = /* @__PURE__ */ new WeakMap<EffectPass[], PassInfo[]>();

/** The passes of a technique. One that has no program is drawn with the nearest built-in shading. */
export function passesOf(effect: EffectAsset, technique: number): PassInfo[] {
  const passes: PassInfo[] = effect.techniques[technique].passes;
  if (passes.every(({ shading, program }) => shading ?? program)) return passes;
  let result = standIns.get(passes);
  if (result) return result;
  const models: PassInfo[] = describeBuiltIn(effect._nearest)!.techniques[0].passes;
  const taken = new Set<PassInfo>();
  result = passes.map((own) => {
    if (own.program) return own;
    const model = models.at('lineWidth' in own.properties ? 0 : -1)!;
    // A second pass of the same kind would only paint over the first.
    if (taken.has(model)) return { ...own, isSkipped: true };
    taken.add(model);
    const properties = { ...own.properties };
    for (const [name, known] of Object.entries(model.properties)) {
      const { value = known.value } = own.properties[name] ?? {};
      const isAlike = typeof value === 'string' || value.length === known.value.length;
      properties[name] =
        isAlike && typeof value === typeof known.value ? { ...known, value } : known;
    }
    return { ...own, shading: model.shading, switch: model.switch, properties };
  });
  standIns.set(passes, result);
  return result;
}
