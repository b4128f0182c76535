import { _decorator } from '@copra/core';
import { field, finite, flag, oneOf, stored } from '@copra/core/internal';
import { constant, CurveRange, curveRange } from '../curve-range';
import { GradientRange, gradientRange } from '../gradient';
import { ParticleSpace } from '../rules';
import { ParticleModule } from './module';

export enum TrailTextureMode {
  Stretch = 0,
  /** Repeats the picture for each segment. */
  Repeat = 1,
}

/** Draws a band behind each particle, with the system's second material. */
@_decorator.ccclass('cc.TrailModule')
export class TrailModule extends ParticleModule {
  static readonly TextureMode = TrailTextureMode;

  /** The seconds that a point of the trail lasts. */
  @stored(curveRange) lifeTime = constant(1);
  /** How far a particle moves before its trail gets another point. */
  @field(finite) minParticleDistance = 0.1;
  @field(oneOf(ParticleSpace)) space = ParticleSpace.World;
  /** False lets a trail fade by itself after its particle has died. */
  @stored(flag) existWithParticles = true;
  @stored(oneOf(TrailTextureMode)) textureMode = TrailTextureMode.Stretch;
  /** True multiplies the width by the particle's size. */
  @stored(flag) widthFromParticle = true;
  /** The width, from the trail's head to its end. */
  @stored(curveRange) widthRatio = new CurveRange();
  @stored(flag) colorFromParticle = false;
  /** The colour from the trail's head to its end. */
  @stored(gradientRange) colorOverTrail = new GradientRange();
  /** The colour over the particle's life. */
  @stored(gradientRange) colorOvertime = new GradientRange();
  /** @internal */
  declare _minParticleDistance: number;
}
