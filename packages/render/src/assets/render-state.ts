import { badValue } from '@copra/core/internal';

/** Switches of the built-in effects, such as `USE_VERTEX_COLOR`, `USE_ALPHA_TEST` and `USE_TWOSIDE`. */
export type MaterialDefines = Record<string, number | boolean | string>;

/** The pipeline states that a material can override. */
export interface MaterialStates {
  /** `cullMode` is 0 to draw both faces, 1 to leave out the front, or 2 to leave out the back. */
  rasterizerState?: { cullMode?: number };
  depthStencilState?: { depthTest?: boolean; depthWrite?: boolean };
  blendState?: { targets?: { blend?: boolean }[] };
}

export interface IMaterialInfo {
  /** `'builtin-standard'`, the default, or `'builtin-unlit'`. */
  effectName?: string;
  /** 0 is opaque and 1 transparent. Unlit also has 2, which adds, and 3, which blends both faces. */
  technique?: number;
  defines?: MaterialDefines | MaterialDefines[];
  states?: MaterialStates | MaterialStates[];
}

export enum CullMode {
  NONE = 0,
  FRONT = 1,
  BACK = 2,
}

/** All about a material that is not a property. It is replaced, never changed. */
export interface RenderState {
  readonly unlit: boolean;
  readonly technique: number;
  readonly transparent: boolean;
  readonly additive: boolean;
  readonly cullMode: CullMode;
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  readonly vertexColors: boolean;
  readonly alphaTest: boolean;
}

const OWN_SHADER = 'For a shader of your own, mount a three.js object with Object3DMount.';

function firstPass<T>(value: T | T[] | undefined): T | undefined {
  return Array.isArray(value) ? value[0] : value;
}

/** Reads what it knows of `info`. What is left out stays as in `base`. */
export function resolveRenderState(info: IMaterialInfo, base?: RenderState): RenderState {
  if (typeof info !== 'object' || !info || (info as { effectAsset?: unknown }).effectAsset) {
    throw badValue(
      null,
      "A material's settings",
      'like { effectName: "builtin-unlit" }',
      info,
      OWN_SHADER,
    );
  }
  const effect = info.effectName?.replace(/^builtin-/, '') ?? (base?.unlit ? 'unlit' : 'standard');
  if (effect !== 'standard' && effect !== 'unlit') {
    const rule = '"builtin-standard" or "builtin-unlit"';
    throw badValue(null, 'Material.effectName', rule, info.effectName, OWN_SHADER);
  }
  const unlit = effect === 'unlit';
  const technique = info.technique ?? base?.technique ?? 0;
  const last = unlit ? 3 : 1;
  if (!Number.isInteger(technique) || technique < 0 || technique > last) {
    throw badValue(null, 'Material.technique', `a whole number from 0 to ${last}`, technique);
  }
  const defines = firstPass(info.defines) ?? {};
  const { rasterizerState, depthStencilState, blendState } = firstPass(info.states) ?? {};
  const kept = base?.technique === technique ? base : undefined;
  const twoSided = defines.USE_TWOSIDE || technique === 3;
  const cullMode =
    rasterizerState?.cullMode ?? (twoSided ? CullMode.NONE : (kept?.cullMode ?? CullMode.BACK));
  if (!(cullMode in CullMode)) throw badValue(null, 'cullMode', '0, 1 or 2', cullMode);
  return {
    unlit,
    technique,
    transparent: blendState?.targets?.[0]?.blend ?? kept?.transparent ?? technique > 0,
    additive: technique === 2,
    cullMode,
    depthTest: depthStencilState?.depthTest ?? kept?.depthTest ?? true,
    depthWrite: depthStencilState?.depthWrite ?? kept?.depthWrite ?? technique === 0,
    vertexColors: !!(defines.USE_VERTEX_COLOR ?? base?.vertexColors),
    alphaTest: !!(defines.USE_ALPHA_TEST ?? base?.alphaTest),
  };
}
