import { _decorator, Asset, director } from '@copra/core';
import { warnOnce, wrongClass } from '@copra/core/internal';
import type { Untyped, Watch } from '@copra/core/internal';
import type { MeshRenderer } from '../components/mesh-renderer';
import { MeshChange } from '../sync/mesh-change';
import { resolveRenderState } from './render-state';
import type { IMaterialInfo, MaterialDefines, MaterialStates } from './render-state';
import {
  checkValue,
  copyOfValue,
  DEFAULT_VALUES,
  isSameValue,
  keyOfValue,
  resolveName,
  storeValue,
  UNLIT_NAMES,
} from './material-properties';
import type { MaterialProperty, MaterialValues, PropertyName } from './material-properties';

const { ccclass } = _decorator;

const STANDARD = /* @__PURE__ */ resolveRenderState({});
const ALL_NAMES = /* @__PURE__ */ Object.keys(DEFAULT_VALUES) as PropertyName[];

const isTint = (name: PropertyName): boolean => name === 'mainColor' || name === 'albedoScale';
const markTint = (watch: Watch): void => watch.mark(MeshChange.Tint);
const markLook = (watch: Watch): void => watch.mark(MeshChange.Look);

/** How a mesh's surface looks. A new one is white, opaque and lit. */
@ccclass('cc.Material')
export class Material extends Asset {
  /** @internal */
  _renderState = STANDARD;
  /** @internal */
  _values: MaterialValues = { ...DEFAULT_VALUES };
  /** @internal Counts the changes. */
  _version = 0;
  /** @internal True once something other than its colour has changed in two frames running. */
  _animated = false;
  /** @internal The meshes that are being drawn with it. */
  _watches: Set<Watch> | null = null;
  /** @internal */
  _parent: Material | null = null;
  /** @internal */
  _owner: MeshRenderer | null = null;

  private lookKey = '';
  private restyledInFrame = -2;

  /** `'builtin-standard'` or `'builtin-unlit'`. */
  get effectName(): string {
    return this._renderState.unlit ? 'builtin-unlit' : 'builtin-standard';
  }

  get technique(): number {
    return this._renderState.technique;
  }

  /** For a renderer's own instance, the shared material that it was copied from. */
  get parent(): Material | null {
    return this._parent;
  }

  /** For a renderer's own instance, that renderer. */
  get owner(): MeshRenderer | null {
    return this._owner;
  }

  /**
   * Chooses the effect, technique, defines and states. The properties keep their values.
   *
   * @throws If the effect or the technique is not one of the built-in ones.
   */
  initialize(info: IMaterialInfo): void {
    this._renderState = resolveRenderState(info);
    this.restyle();
  }

  /** As `initialize`, and puts every property back to its default. */
  reset(info: IMaterialInfo): void {
    this.initialize(info);
    this.resetUniforms();
  }

  /** Puts every property back to its default. */
  resetUniforms(_clearPasses?: boolean): void {
    this._values = { ...DEFAULT_VALUES };
    this.restyle();
  }

  /** Changes the given defines, and keeps the rest. */
  recompileShaders(overrides: MaterialDefines, _passIndex?: number): void {
    this._renderState = resolveRenderState({ defines: overrides }, this._renderState);
    this.restyle();
  }

  /** Changes the given states, and keeps the rest. */
  overridePipelineStates(overrides: MaterialStates, _passIndex?: number): void {
    this._renderState = resolveRenderState({ states: overrides }, this._renderState);
    this.restyle();
  }

  /** Makes this material like `source`, but for what `overrides` names. */
  copy(source: Material, overrides?: IMaterialInfo): void {
    if (!(source instanceof Material)) throw wrongClass(null, 'copy needs a Material', source);
    const { _renderState: pipeline, _values: values } = source;
    this._renderState = overrides ? resolveRenderState(overrides, pipeline) : pipeline;
    this._values = { ...DEFAULT_VALUES };
    for (const name of ALL_NAMES) {
      if (values[name] !== DEFAULT_VALUES[name]) storeValue(this._values, name, values[name]);
    }
    this.restyle();
  }

  /**
   * Sets a property to a copy of `value`. Colours are sRGB. A name that the effect lacks gets a
   * warning, as in Cocos.
   *
   * Both effects have `mainColor` (or `albedo`), `mainTexture` (or `albedoMap`), `albedoScale` (or
   * `colorScale`), `tilingOffset` and `alphaThreshold`. The standard one adds `roughness`,
   * `metallic`, `emissive`, `emissiveScale`, `emissiveMap`, `normalMap`, `normalStrength`, `pbrMap`,
   * `occlusionMap` and `occlusion`.
   *
   * @throws If the value is of the wrong kind, or not finite.
   */
  setProperty(name: string, value: MaterialProperty, _passIndex?: number): void {
    const property = this.find(name);
    if (!property) {
      const names = this._renderState.unlit ? UNLIT_NAMES : ALL_NAMES;
      warnOnce(`${this.effectName} has no property "${name}". It has ${names.join(', ')}.`);
      return;
    }
    checkValue(property, value);
    if (isSameValue(value, this._values[property])) return;
    const alpha = this._testedAlpha;
    storeValue(this._values, property, value);
    this._version++;
    if (isTint(property)) this._watches?.forEach(markTint);
    if (!isTint(property) || this._testedAlpha !== alpha) this.adjust();
  }

  /** A copy of a property's value, or null if the effect has no such property. */
  getProperty(name: string, _passIndex?: number): Untyped {
    const property = this.find(name);
    return property ? copyOfValue(this._values[property]) : null;
  }

  /** @internal The alpha of its colour where that decides what is cut out, and else 1. */
  get _testedAlpha(): number {
    return this._renderState.alphaTest ? this._values.mainColor.w : 1;
  }

  /** @internal Equal for materials that differ in nothing but colour. */
  get _lookKey(): string {
    if (this.lookKey) return this.lookKey;
    let key = `${this._testedAlpha}`;
    for (const name of ALL_NAMES) {
      const value = this._values[name];
      if (isTint(name) || isSameValue(value, DEFAULT_VALUES[name])) continue;
      key += ` ${name} ${keyOfValue(value)}`;
    }
    return (this.lookKey = key);
  }

  /** @internal */
  override _onPreDestroy(): void {
    this.restyle();
  }

  private find(name: string): PropertyName | undefined {
    const property = resolveName(name);
    return property && (!this._renderState.unlit || UNLIT_NAMES.includes(property))
      ? property
      : undefined;
  }

  /** An animated material is drawn apart from its look-alikes, so that it can change in place. */
  private adjust(): void {
    this.lookKey = '';
    if (this._animated || !this._watches?.size) return;
    const frame = director.getTotalFrames();
    this._animated = frame === this.restyledInFrame + 1;
    this.restyledInFrame = frame;
    this.restyle();
  }

  private restyle(): void {
    this.lookKey = '';
    this._version++;
    this._watches?.forEach(markLook);
  }
}
