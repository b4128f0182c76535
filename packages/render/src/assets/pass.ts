import type { Color, ValueType } from '@copra/core';
import type { PassInfo } from './built-in-effects';
import type { Material } from './material';
import {
  checkValue,
  createValues,
  isSameValue,
  resolveName,
  storeValue,
  unmetRule,
} from './material-properties';
import type { MaterialProperty, MaterialValues } from './material-properties';
import { DEFAULT_STATE, flattenStates } from './render-state';
import type { MaterialDefines, RenderState } from './render-state';
import type { Texture2D } from './texture-2d';

const effectStates = /* @__PURE__ */ new WeakMap<PassInfo, RenderState>();
const NONE = /* @__PURE__ */ Object.freeze({});

function stateOf(info: PassInfo): RenderState {
  let state = effectStates.get(info);
  if (!state) effectStates.set(info, (state = { ...DEFAULT_STATE, ...flattenStates(info.states) }));
  return state;
}

/** One way in which a material draws a mesh. Most materials have one pass. */
export class Pass {
  /** @internal */
  readonly _info: PassInfo;
  /** @internal Its own keys are the properties that were set. */
  _values: MaterialValues;
  /** @internal The states that the material sets. */
  _overrides: Partial<RenderState> = NONE;
  /** @internal */
  _state: RenderState;
  /** @internal The renderer's description of the pass. Emptied by each change but that of a tint. */
  _lookKey = '';

  #defines: Readonly<MaterialDefines> = NONE;
  readonly #material: Material;

  /** @internal */
  constructor(
    material: Material,
    info: PassInfo,
    readonly passIndex: number,
  ) {
    this.#material = material;
    this._info = info;
    this._values = createValues(info);
    this._state = stateOf(info);
  }

  /** The defines that the material sets. Change them with `Material.recompileShaders`. */
  get defines(): Readonly<MaterialDefines> {
    return this.#defines;
  }

  get priority(): number {
    return this._state.priority;
  }

  get rasterizerState(): Pick<RenderState, 'cullMode'> {
    return this._state;
  }

  get depthStencilState(): Pick<RenderState, 'depthTest' | 'depthWrite' | 'depthFunc'> {
    return this._state;
  }

  get blendState(): { targets: Pick<RenderState, 'blend' | 'blendSrc' | 'blendDst'>[] } {
    return { targets: [this._state] };
  }

  /** A number for `setUniform` and `getUniform`, or 0 if the pass has no such property. */
  getHandle(name: string): number {
    return namesOf(this._info).indexOf(resolveName(this._info, name) ?? '') + 1;
  }

  /** A number for `bindTexture`, or -1 if the pass has no such property. */
  getBinding(name: string): number {
    return this.getHandle(name) || -1;
  }

  setUniform(handle: number, value: MaterialProperty): void {
    const name = namesOf(this._info)[handle - 1];
    if (name) this._set(name, value);
  }

  /** Gives a number, or copies any other value into `out`. */
  getUniform<T extends MaterialProperty>(handle: number, out: T): T {
    const value = this._values[namesOf(this._info)[handle - 1]] ?? out;
    if (typeof value === 'number' || typeof out === 'number') return value as T;
    const isAlike = value?.constructor === out?.constructor;
    if (isAlike) (out as ValueType).set(value as ValueType);
    else
      for (const part of ['x', 'y', 'z', 'w'] as const)
        (out as Color)[part] = (value as Color)[part];
    return out;
  }

  bindTexture(binding: number, texture: Texture2D | null): void {
    this.setUniform(binding, texture);
  }

  /** Does nothing, because each change reaches the GPU with the next frame. */
  update(): void {}

  /** @internal Whether a draw call can give each of its instances its own value of a property. */
  _isTint(name: string): boolean {
    const { shading } = this._info;
    const isColor = name === 'mainColor' || name === 'albedoScale';
    return isColor && (shading === 'standard' || shading === 'unlit');
  }

  /** @internal The alpha of its colour where that has an effect, and else 1. */
  get _alpha(): number {
    const counts = this._state.blend || this.#defines.USE_ALPHA_TEST;
    return counts ? ((this._values.mainColor as Color | undefined)?.w ?? 1) : 1;
  }

  /** @internal */
  _set(name: string, given: unknown): void {
    const values = this._values;
    const standard = (Object.getPrototypeOf(values) as MaterialValues)[name];
    const value = checkValue(name, standard, given, !this._info.shading);
    if (value === undefined || isSameValue(value, values[name])) return;
    const alpha = this._alpha;
    storeValue(values, name, value);
    const isTint = this._isTint(name);
    const changesLook = !isTint || this._alpha !== alpha;
    if (changesLook) this._lookKey = '';
    this.#material._noteChange(isTint, changesLook);
  }

  /** @internal Takes those values of another pass that fit. */
  _takeValues({ _values: values }: Pass): void {
    const defaults = Object.getPrototypeOf(this._values) as MaterialValues;
    for (const name of Object.keys(values)) {
      const fits =
        name in defaults && !unmetRule(defaults[name], values[name], !this._info.shading);
      if (fits) storeValue(this._values, name, values[name]);
    }
  }

  /** @internal Adds to the defines and the states. */
  _override(defines: MaterialDefines = NONE, states: Partial<RenderState> = NONE): void {
    if (defines !== NONE) this.#defines = { ...this.#defines, ...defines };
    if (states !== NONE) {
      this._overrides = { ...this._overrides, ...states };
      this._state = { ...this._state, ...states };
    }
    this._lookKey = '';
  }
}

const names = /* @__PURE__ */ new WeakMap<PassInfo, string[]>();

export function namesOf(info: PassInfo): string[] {
  let list = names.get(info);
  if (!list) names.set(info, (list = Object.keys(info.properties)));
  return list;
}
