// The modules that change how a particle looks during its life.
import { _decorator } from '@copra/core';
import { field, finite, flag, number, oneOf, stored } from '@copra/core/internal';
import { CurveRange, curveRange, numbers, sampleNumber } from '../curve-range';
import { GradientRange, gradientRange, sampled, sampleRange } from '../gradient';
import {
  COLOR,
  FRAME,
  moment,
  ROTATION,
  setMoment,
  SHARE,
  SIZE,
  START_COLOR,
  START_SIZE,
} from '../particles';
import { ParticleModule, step } from './module';

const { ccclass } = _decorator;

/** Multiplies the start colour. */
@ccclass('cc.ColorOvertimeModule')
export class ColorOvertimeModule extends ParticleModule {
  @stored(gradientRange) color = new GradientRange();
}

export function applyColor({ color }: ColorOvertimeModule, data: Float32Array, at: number): void {
  setMoment(data, at, 1);
  sampleRange(color);
  for (let i = 0; i < 4; i++) data[at + COLOR + i] = data[at + START_COLOR + i] * sampled[i];
}

/** Multiplies the start size. */
@ccclass('cc.SizeOvertimeModule')
export class SizeOvertimeModule extends ParticleModule {
  /** True uses `x`, `y` and `z` in place of `size`. */
  @stored(flag) separateAxes = false;
  @stored(curveRange) size = new CurveRange();
  @stored(curveRange) x = new CurveRange();
  @stored(curveRange) y = new CurveRange();
  @stored(curveRange) z = new CurveRange();
}

export function applySize(module: SizeOvertimeModule, data: Float32Array, at: number): void {
  const { separateAxes } = module;
  setMoment(data, at, 2);
  sampleNumber(separateAxes ? module.x : module.size, 0);
  if (separateAxes) {
    sampleNumber(module.y, 1);
    sampleNumber(module.z, 2);
  } else numbers[1] = numbers[2] = numbers[0];
  for (let i = 0; i < 3; i++) data[at + SIZE + i] = data[at + START_SIZE + i] * numbers[i];
}

/** Turns a particle, in radians per second. */
@ccclass('cc.RotationOvertimeModule')
export class RotationOvertimeModule extends ParticleModule {
  /** False turns about z alone. */
  @field(flag) separateAxes = false;
  @stored(curveRange) x = new CurveRange();
  @stored(curveRange) y = new CurveRange();
  @stored(curveRange) z = new CurveRange();
  /** @internal */
  declare _separateAxes: boolean;
}

export function applyRotation(
  module: RotationOvertimeModule,
  data: Float32Array,
  at: number,
): void {
  setMoment(data, at, 3);
  sampleNumber(module.z, 2);
  if (module._separateAxes) {
    sampleNumber(module.x, 0);
    sampleNumber(module.y, 1);
  } else numbers[0] = numbers[1] = 0;
  for (let i = 0; i < 3; i++) data[at + ROTATION + i] += numbers[i] * step.dt;
}

export enum SheetAnimation {
  WholeSheet = 0,
  SingleRow = 1,
}

const tiles = /* @__PURE__ */ number({ min: 0, max: 1024, whole: true });

/** Plays the pictures of a texture that is a grid, from its top left. */
@ccclass('cc.TextureAnimationModule')
export class TextureAnimationModule extends ParticleModule {
  static readonly Animation = SheetAnimation;

  @field(tiles) numTilesX = 0;
  @field(tiles) numTilesY = 0;
  @stored(oneOf(SheetAnimation)) animation = SheetAnimation.WholeSheet;
  /** The share of the pictures that has been played. */
  @stored(curveRange) frameOverTime = new CurveRange();
  /** The number of the first picture. */
  @stored(curveRange) startFrame = new CurveRange();
  /** How often the pictures play during a life. */
  @stored(finite) cycleCount = 0;
  @stored(flag) randomRow = false;
  @stored(finite) rowIndex = 0;
  /** @internal */
  declare _numTilesX: number;
  /** @internal */
  declare _numTilesY: number;
}

export function applyFrame(module: TextureAnimationModule, data: Float32Array, at: number): void {
  setMoment(data, at, 4);
  sampleNumber(module.startFrame, 0);
  sampleNumber(module.frameOverTime, 1);
  setMoment(data, at, 5);
  const rows = module._numTilesY || 1;
  const isRow = module.animation === SheetAnimation.SingleRow;
  const count = (module._numTilesX || 1) * (isRow ? 1 : rows);
  const played = module.cycleCount * (numbers[1] + numbers[0] / count);
  const frame = played - Math.floor(played);
  const row = module.randomRow ? Math.floor(moment[SHARE] * rows) : module.rowIndex;
  data[at + FRAME] = isRow ? (row + frame) / rows : frame;
}
