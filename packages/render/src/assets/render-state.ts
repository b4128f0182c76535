import { badValue, refuse } from '@copra/core/internal';

/** Switches of an effect, such as `USE_VERTEX_COLOR`, `USE_ALPHA_TEST` and `USE_TWOSIDE`. */
export type MaterialDefines = Record<string, number | boolean | string>;

// Enums are the numbers of `gfx`.
const RASTERIZER = { cullMode: 2 };
const DEPTH_STENCIL = {
  depthTest: true,
  depthWrite: true,
  depthFunc: 1,
  stencilTestFront: false,
  stencilFuncFront: 7,
  stencilRefFront: 1,
  stencilReadMaskFront: 255,
  stencilWriteMaskFront: 255,
  stencilFailOpFront: 1,
  stencilZFailOpFront: 1,
  stencilPassOpFront: 1,
};
const BLEND_TARGET = {
  blend: false,
  blendSrc: 1,
  blendDst: 0,
  blendEq: 0,
  blendSrcAlpha: 1,
  blendDstAlpha: 0,
  blendColorMask: 15,
};

/** The pipeline states that a material can override. Enums are the numbers of `gfx`. */
export interface MaterialStates {
  /** From 0 to 255, and 128 by default. A pass with a higher priority is drawn later. */
  priority?: number;
  /** `cullMode` is 0 to draw both faces, 1 to leave out the front, or 2 to leave out the back. */
  rasterizerState?: Partial<typeof RASTERIZER>;
  depthStencilState?: Partial<typeof DEPTH_STENCIL>;
  blendState?: { targets?: Partial<typeof BLEND_TARGET>[] };
}

/** All the states of a pass, side by side. It is replaced, never changed. */
export type RenderState = Readonly<
  typeof RASTERIZER & typeof DEPTH_STENCIL & typeof BLEND_TARGET & { priority: number }
>;

export const DEFAULT_STATE: RenderState = /* @__PURE__ */ Object.assign(
  { priority: 128 },
  RASTERIZER,
  DEPTH_STENCIL,
  BLEND_TARGET,
);

function limitOf(name: string): number {
  if (name === 'cullMode') return 2;
  if (name === 'blendEq') return 4;
  if (/Func|Op/.test(name)) return 7;
  return /Src|Dst/.test(name) ? 14 : Infinity;
}

/** The states that `states` names, without those that Copra lacks. */
export function flattenStates(states: MaterialStates | null | undefined): Partial<RenderState> {
  const { priority, rasterizerState, depthStencilState, blendState } = states ?? {};
  const given = { priority, ...rasterizerState, ...depthStencilState, ...blendState?.targets?.[0] };
  const flat: Record<string, number | boolean> = {};
  for (const [name, standard] of Object.entries(DEFAULT_STATE)) {
    const value = given[name as keyof RenderState];
    if (value === undefined || value === null) continue;
    const limit = limitOf(name);
    if (typeof standard === 'boolean') flat[name] = !!value;
    else if (Number.isInteger(value) && +value >= 0 && +value <= limit) flat[name] = value;
    else refuse(badValue(null, name, `a whole number from 0 to ${limit}`, value));
  }
  return flat;
}
