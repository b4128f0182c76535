import { _decorator, Color } from '@copra/core';
import {
  color,
  finite,
  listOf,
  oneOf,
  optional,
  savedWithPublicNames,
  stored,
} from '@copra/core/internal';
import { moment, SHARE, TIME } from './particles';
import { instanceOf } from './rules';

const { ccclass } = _decorator;

@ccclass('cc.ColorKey')
export class ColorKey {
  @stored(color) color = new Color(255, 255, 255, 255);
  /** From 0 to 1. */
  @stored(finite) time = 0;
}

@ccclass('cc.AlphaKey')
export class AlphaKey {
  /** From 0 to 255. */
  @stored(finite) alpha = 1;
  @stored(finite) time = 0;
}

export enum GradientMode {
  Blend = 0,
  /** Each key holds up to its own time, with no blending. */
  Fixed = 1,
}

/** The last colour that was sampled: red, green, blue and alpha, from 0 to 1. */
export const sampled = /* @__PURE__ */ new Float64Array(4);
const lower = /* @__PURE__ */ new Float64Array(4);
/** How far the time lies from the key before the found one. */
const between = /* @__PURE__ */ new Float64Array(1);

/** The index of the first key after the moment's time, or of the last key. */
function findKey(keys: readonly { time: number }[], isFixed: boolean): number {
  const time = moment[TIME];
  let index = 0;
  while (index < keys.length - 1 && keys[index].time <= time) index++;
  const start = keys[index > 0 ? index - 1 : 0].time;
  const end = keys[index].time;
  between[0] = isFixed || time >= end || end <= start ? 1 : (time - start) / (end - start);
  return index;
}

function sampleColor({ r, g, b, a }: Color): void {
  sampled[0] = r / 255;
  sampled[1] = g / 255;
  sampled[2] = b / 255;
  sampled[3] = a / 255;
}

function sampleGradient({ colorKeys, alphaKeys, mode }: Gradient): void {
  sampled[0] = sampled[1] = sampled[2] = sampled[3] = 1;
  if (colorKeys.length > 0) {
    const index = findKey(colorKeys, mode === GradientMode.Fixed);
    const from = colorKeys[index > 0 ? index - 1 : 0].color;
    const to = colorKeys[index].color;
    sampled[0] = (from.r + (to.r - from.r) * between[0]) / 255;
    sampled[1] = (from.g + (to.g - from.g) * between[0]) / 255;
    sampled[2] = (from.b + (to.b - from.b) * between[0]) / 255;
  }
  if (alphaKeys.length > 0) {
    const index = findKey(alphaKeys, mode === GradientMode.Fixed);
    const from = alphaKeys[index > 0 ? index - 1 : 0].alpha;
    sampled[3] = (from + (alphaKeys[index].alpha - from) * between[0]) / 255;
  }
}

function toColor(out: Color): Color {
  return out.set(255 * sampled[0], 255 * sampled[1], 255 * sampled[2], 255 * sampled[3]);
}

/** Colours and alphas over a time from 0 to 1. Its keys must be in the order of their times. */
@ccclass('cc.Gradient')
export class Gradient {
  static readonly Mode = GradientMode;

  @stored(listOf(instanceOf(ColorKey, 'ColorKey'))) colorKeys: ColorKey[] = [];
  @stored(listOf(instanceOf(AlphaKey, 'AlphaKey'))) alphaKeys: AlphaKey[] = [];
  @stored(oneOf(GradientMode)) mode = GradientMode.Blend;

  setKeys(colorKeys: ColorKey[], alphaKeys: AlphaKey[]): void {
    this.colorKeys = colorKeys;
    this.alphaKeys = alphaKeys;
    this.sortKeys();
  }

  sortKeys(): void {
    for (const keys of [this.colorKeys, this.alphaKeys]) keys.sort((a, b) => a.time - b.time);
  }

  evaluate(time: number): Color {
    return this.evaluateFast(new Color(), time);
  }

  evaluateFast(out: Color, time: number): Color {
    moment[TIME] = time;
    sampleGradient(this);
    return toColor(out);
  }
}

export enum GradientRangeMode {
  Color = 0,
  Gradient = 1,
  TwoColors = 2,
  TwoGradients = 3,
  /** Each particle gets the colour of one of the gradient's keys. */
  RandomColor = 4,
}

const gradient = /* @__PURE__ */ optional(Gradient, 'Gradient');

/** A colour for particles, which may change over time and differ from one particle to the next. */
@ccclass('cc.GradientRange')
@savedWithPublicNames
export class GradientRange {
  static readonly Mode = GradientRangeMode;

  @stored(oneOf(GradientRangeMode)) private _mode = GradientRangeMode.Color;
  @stored(color) color = new Color(255, 255, 255, 255);
  @stored(color) colorMin = new Color(255, 255, 255, 255);
  @stored(color) colorMax = new Color(255, 255, 255, 255);
  @stored(gradient) private _gradient: Gradient | null = null;
  @stored(gradient) private _gradientMin: Gradient | null = null;
  @stored(gradient) private _gradientMax: Gradient | null = null;

  get mode(): GradientRangeMode {
    return this._mode;
  }
  set mode(value: GradientRangeMode) {
    this._mode = value;
  }

  get gradient(): Gradient {
    return (this._gradient ??= new Gradient());
  }
  set gradient(value: Gradient) {
    this._gradient = value;
  }

  get gradientMin(): Gradient {
    return (this._gradientMin ??= new Gradient());
  }
  set gradientMin(value: Gradient) {
    this._gradientMin = value;
  }

  get gradientMax(): Gradient {
    return (this._gradientMax ??= new Gradient());
  }
  set gradientMax(value: Gradient) {
    this._gradientMax = value;
  }

  /** @param time From 0 to 1. @param share From 0 for the lower limit to 1 for the upper. */
  evaluate(time: number, share: number): Color {
    moment[TIME] = time;
    moment[SHARE] = share;
    sampleRange(this);
    return toColor(new Color());
  }
}

export const gradientRange = /* @__PURE__ */ instanceOf(GradientRange, 'GradientRange');

/** Writes a range's colour at `moment` into `sampled`. */
export function sampleRange(range: GradientRange): void {
  const { mode } = range;
  const share = moment[SHARE];
  if (mode === GradientRangeMode.Gradient) return sampleGradient(range.gradient);
  if (mode === GradientRangeMode.RandomColor) {
    const { colorKeys } = range.gradient;
    const key = colorKeys[Math.floor(share * colorKeys.length)] as ColorKey | undefined;
    moment[TIME] = key ? key.time : share;
    return sampleGradient(range.gradient);
  }
  if (mode === GradientRangeMode.TwoColors) sampleColor(range.colorMin);
  else if (mode === GradientRangeMode.TwoGradients) sampleGradient(range.gradientMin);
  else return sampleColor(range.color);
  lower.set(sampled);
  if (mode === GradientRangeMode.TwoColors) sampleColor(range.colorMax);
  else sampleGradient(range.gradientMax);
  for (let i = 0; i < 4; i++) sampled[i] = lower[i] + (sampled[i] - lower[i]) * share;
}
