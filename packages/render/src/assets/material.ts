import { _decorator, Asset, director } from '@copra/core';
import type { Renderer } from '../components/renderer';
import { badValue, refuse, warnOnce, wrongClass } from '@copra/core/internal';
import type { Untyped, Watch } from '@copra/core/internal';
import { builtInEffect, EffectAsset } from '../effects/effect-asset';
import { MeshChange } from '../sync/mesh-change';
import { passesOf } from './built-in-effects';
import { copyOfValue, createValues, resolveName } from './material-properties';
import type { MaterialProperty } from './material-properties';
import { namesOf, Pass } from './pass';
import { flattenStates } from './render-state';
import type { MaterialDefines, MaterialStates } from './render-state';

const { ccclass } = _decorator;

export interface IMaterialInfo {
  /** An effect of a project. It wins over `effectName`. */
  effectAsset?: EffectAsset | null;
  /** A built-in effect, such as `'builtin-unlit'`, or a loaded one. By default `'builtin-standard'`. */
  effectName?: string;
  /** 0 is opaque and 1 transparent. Unlit also has 2, which adds, and 3, which blends both faces. */
  technique?: number;
  /** For every pass, or a list by pass. */
  defines?: MaterialDefines | MaterialDefines[];
  /** For every pass, or a list by pass. */
  states?: MaterialStates | MaterialStates[];
}

const OWN_SHADER = 'For a shader of your own, mount a three.js object with Object3DMount.';

const markTint = (watch: Watch): void => watch.mark(MeshChange.Tint);
const markLook = (watch: Watch): void => watch.mark(MeshChange.Look);

function ofPass<T>(value: T | T[] | undefined, index: number): T | undefined {
  return (Array.isArray(value) ? value[index] : value) ?? undefined;
}

function findEffect(info: IMaterialInfo, fallback: EffectAsset): EffectAsset {
  const { effectAsset, effectName } = info ?? {};
  if (effectAsset instanceof EffectAsset && effectAsset.techniques.length > 0) return effectAsset;
  if (typeof info !== 'object' || !info || effectAsset) {
    const rule = 'like { effectName: "builtin-unlit" }';
    refuse(badValue(null, "A material's settings", rule, info, OWN_SHADER));
  } else if (effectName !== undefined) {
    const own = EffectAsset.get(effectName);
    const effect = own?.techniques.length ? own : builtInEffect(effectName);
    if (effect) return effect;
    const rule = '"builtin-standard", "builtin-unlit", or another built-in or loaded effect';
    refuse(badValue(null, 'Material.effectName', rule, effectName, OWN_SHADER));
  }
  return fallback;
}

function checkTechnique(effect: EffectAsset, technique: number): number {
  if (Number.isInteger(technique) && technique in effect.techniques) return technique;
  const rule = `a whole number from 0 to ${effect.techniques.length - 1}`;
  refuse(badValue(null, 'Material.technique', rule, technique));
  return 0;
}

/** How a surface looks. A new one is white, opaque and lit. */
@ccclass('cc.Material')
export class Material extends Asset {
  /** @internal Counts the changes. */
  _version = 0;
  /** @internal True once something other than its colour has changed in two frames running. */
  _animated = false;
  /** @internal The meshes that are being drawn with it. */
  _watches: Set<Watch> | null = null;
  /** @internal */
  _parent: Material | null = null;
  /** @internal */
  _owner: Renderer | null = null;

  #effect = builtInEffect('standard')!;
  #technique = 0;
  #passes: Pass[] | null = null;
  #restyledInFrame = -2;

  get effectAsset(): EffectAsset {
    return this.#effect;
  }

  /** Such as `'builtin-standard'`. */
  get effectName(): string {
    return this.#effect.name;
  }

  get technique(): number {
    return this.#technique;
  }

  /** The technique's passes. `initialize`, `reset` and `copy` replace them. */
  get passes(): Pass[] {
    return (this.#passes ??= this.#createPasses(this.#effect, this.#technique));
  }

  /** For a renderer's own instance, the shared material that it was copied from. */
  get parent(): Material | null {
    return this._parent;
  }

  /** For a renderer's own instance, that renderer. */
  get owner(): Renderer | null {
    return this._owner;
  }

  /**
   * Chooses the effect, technique, defines and states. The properties keep their values.
   *
   * @throws If there is no such effect or technique.
   */
  initialize(info: IMaterialInfo): void {
    const effect = findEffect(info, builtInEffect('standard')!);
    this.#build(effect, info?.technique ?? 0, info ?? {}, this, false);
  }

  /** As `initialize`, and puts every property back to its default. */
  reset(info: IMaterialInfo): void {
    this.initialize(info);
    this.resetUniforms();
  }

  /** Makes this material like `source`, but for what `overrides` names. */
  copy(source: Material, overrides: IMaterialInfo = {}): void {
    if (!(source instanceof Material)) {
      return refuse(wrongClass(null, 'copy needs a Material', source));
    }
    const effect = findEffect(overrides, source.#effect);
    this.#build(effect, overrides?.technique ?? source.#technique, overrides ?? {}, source, true);
  }

  /** Does nothing, because a material is ready after `initialize`. */
  onLoaded(): void {}

  /** Puts every property back to its default. */
  resetUniforms(_clearPasses?: boolean): void {
    for (const pass of this.passes) {
      pass._values = createValues(pass._info);
      pass._lookKey = '';
    }
    this.#restyle();
  }

  /** Changes the given defines, and keeps the rest. */
  recompileShaders(overrides: MaterialDefines, passIndex?: number): void {
    for (const pass of this.passes) if (this.#names(pass, passIndex)) pass._override(overrides);
    this.#restyle();
  }

  /** Changes the given states, and keeps the rest. */
  overridePipelineStates(overrides: MaterialStates, passIndex?: number): void {
    const states = flattenStates(overrides);
    for (const pass of this.passes) {
      if (this.#names(pass, passIndex)) pass._override(undefined, states);
    }
    this.#restyle();
  }

  /**
   * Sets a property to a copy of `value`, in one pass or in all that have it. Colours are sRGB. A
   * name that the effect lacks gets a warning, as in Cocos.
   *
   * @throws If the value is of the wrong kind, or not finite.
   */
  setProperty(name: string, value: MaterialProperty, passIndex?: number): void {
    const { passes } = this;
    let found = false;
    for (let i = 0; i < passes.length; i++) {
      const property = this.#names(passes[i], passIndex) && resolveName(passes[i]._info, name);
      if (!property) continue;
      passes[i]._set(property, value);
      found = true;
    }
    if (found) return;
    const names = new Set(passes.flatMap((pass) => namesOf(pass._info)));
    const where = passIndex === undefined ? '' : ` in pass ${passIndex}`;
    warnOnce(
      `${this.effectName} has no property "${name}"${where}. It has ${[...names].join(', ')}.`,
    );
  }

  /** A copy of a property's value, or null if the effect has no such property. */
  getProperty(name: string, passIndex?: number): Untyped {
    for (const pass of this.passes) {
      const property = this.#names(pass, passIndex) && resolveName(pass._info, name);
      if (property) return copyOfValue(pass._values[property]);
    }
    return null;
  }

  /** @internal An animated material is drawn apart from its look-alikes, so that it can change in place. */
  _noteChange(isTint: boolean, changesLook: boolean): void {
    this._version++;
    if (isTint) this._watches?.forEach(markTint);
    if (!changesLook || this._animated || !this._watches?.size) return;
    const frame = director.getTotalFrames();
    this._animated = frame === this.#restyledInFrame + 1;
    this.#restyledInFrame = frame;
    this.#restyle();
  }

  /** @internal */
  override _onPreDestroy(): void {
    this.#restyle();
  }

  /** Cocos's built-in effects have more passes than ours, so an index past the end names them all. */
  #names(pass: Pass, index: number | undefined): boolean {
    return index === undefined || index === pass.passIndex || index >= this.passes.length;
  }

  #createPasses(effect: EffectAsset, technique: number): Pass[] {
    return passesOf(effect, technique).map((info, index) => new Pass(this, info, index));
  }

  #build(
    effect: EffectAsset,
    given: number,
    { defines, states }: IMaterialInfo,
    source: Material,
    isCopy: boolean,
  ): void {
    const technique = checkTechnique(effect, given);
    const passes = this.#createPasses(effect, technique);
    for (const pass of passes) {
      const index = pass.passIndex;
      const old = source.#passes?.[index] ?? source.#passes?.[0];
      if (old) pass._takeValues(old);
      const keepsStates = technique === source.#technique;
      if (old && isCopy) pass._override(old.defines, keepsStates ? old._overrides : undefined);
      const ownStates = ofPass(states, index);
      pass._override(ofPass(defines, index), ownStates && flattenStates(ownStates));
    }
    this.#effect = effect;
    this.#technique = technique;
    this.#passes = passes;
    this.#restyle();
  }

  #restyle(): void {
    this._version++;
    this._watches?.forEach(markLook);
  }
}
