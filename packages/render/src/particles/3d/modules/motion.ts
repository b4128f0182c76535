// The modules that change how a particle moves during its life.
import { _decorator, Quat, Vec3 } from '@copra/core';
import { field, finite, flag, number, oneOf, stored } from '@copra/core/internal';
import { constant, CurveRange, curveRange } from '../curve-range';
import { MOTION, POSITION, PROGRESS, shareOf, VELOCITY } from '../particles';
import { ParticleSpace } from '../rules';
import { ParticleModule } from './module';

const { ccclass } = _decorator;

/** What the particles of one system share during one step. */
export const step = {
  dt: 0,
  /** The system's time, in seconds. */
  time: 0,
  isInWorld: false,
  /** Turns a direction of the space that the particles are not in into theirs. */
  fromOtherSpace: /* @__PURE__ */ new Quat(),
};

const vector = /* @__PURE__ */ new Vec3();
const back = /* @__PURE__ */ new Quat();

const isOtherSpace = (space: ParticleSpace): boolean =>
  (space === ParticleSpace.World) !== step.isInWorld;

class VectorModule extends ParticleModule {
  @stored(curveRange) x = new CurveRange();
  @stored(curveRange) y = new CurveRange();
  @stored(curveRange) z = new CurveRange();
  @stored(oneOf(ParticleSpace)) space = ParticleSpace.Local;
}

function readVector(module: VectorModule, data: Float32Array, at: number, use: number): void {
  const time = data[at + PROGRESS];
  vector.x = module.x.evaluate(time, shareOf(data, at, use));
  vector.y = module.y.evaluate(time, shareOf(data, at, use + 1));
  vector.z = module.z.evaluate(time, shareOf(data, at, use + 2));
  if (isOtherSpace(module.space)) Vec3.transformQuat(vector, vector, step.fromOtherSpace);
}

/** Accelerates a particle. */
@ccclass('cc.ForceOvertimeModule')
export class ForceOvertimeModule extends VectorModule {}

export function applyForce(module: ForceOvertimeModule, data: Float32Array, at: number): void {
  readVector(module, data, at, 6);
  data[at + VELOCITY] += vector.x * step.dt;
  data[at + VELOCITY + 1] += vector.y * step.dt;
  data[at + VELOCITY + 2] += vector.z * step.dt;
}

/** Adds to a particle's velocity, without changing that for later frames. */
@ccclass('cc.VelocityOvertimeModule')
export class VelocityOvertimeModule extends VectorModule {
  /** Multiplies the sum. */
  @stored(curveRange) speedModifier = constant(1);
}

export function applyVelocity(
  module: VelocityOvertimeModule,
  data: Float32Array,
  at: number,
): void {
  readVector(module, data, at, 9);
  const factor = module.speedModifier.evaluate(data[at + PROGRESS], shareOf(data, at, 12));
  data[at + MOTION] = (data[at + MOTION] + vector.x) * factor;
  data[at + MOTION + 1] = (data[at + MOTION + 1] + vector.y) * factor;
  data[at + MOTION + 2] = (data[at + MOTION + 2] + vector.z) * factor;
}

/** Slows a particle that is faster than a limit. */
@ccclass('cc.LimitVelocityOvertimeModule')
export class LimitVelocityOvertimeModule extends ParticleModule {
  @stored(curveRange) limit = new CurveRange();
  /** True uses `limitX`, `limitY` and `limitZ` in place of `limit`. */
  @stored(flag) separateAxes = false;
  @stored(curveRange) limitX = new CurveRange();
  @stored(curveRange) limitY = new CurveRange();
  @stored(curveRange) limitZ = new CurveRange();
  /** The share of the excess that is removed, from 0 to 1. */
  @stored(finite) dampen = 3;
  @stored(oneOf(ParticleSpace)) space = ParticleSpace.Local;
}

function slowed(speed: number, limit: number, dampen: number): number {
  const excess = Math.abs(speed) - Math.max(0, limit);
  return excess > 0 ? speed - Math.sign(speed) * excess * Math.min(1, dampen) : speed;
}

export function applyLimit(
  module: LimitVelocityOvertimeModule,
  data: Float32Array,
  at: number,
): void {
  const time = data[at + PROGRESS];
  const share = shareOf(data, at, 13);
  const { dampen } = module;
  Vec3.fromArray(vector, data, at + MOTION);
  if (module.separateAxes) {
    const turns = isOtherSpace(module.space);
    if (turns) Vec3.transformQuat(vector, vector, Quat.conjugate(back, step.fromOtherSpace));
    vector.x = slowed(vector.x, module.limitX.evaluate(time, share), dampen);
    vector.y = slowed(vector.y, module.limitY.evaluate(time, share), dampen);
    vector.z = slowed(vector.z, module.limitZ.evaluate(time, share), dampen);
    if (turns) Vec3.transformQuat(vector, vector, step.fromOtherSpace);
  } else {
    const speed = vector.length();
    if (speed > 0)
      vector.multiplyScalar(slowed(speed, module.limit.evaluate(time, share), dampen) / speed);
  }
  Vec3.toArray(data, vector, at + MOTION);
}

/** Pushes particles about with a smooth random field. */
@ccclass('cc.NoiseModule')
export class NoiseModule extends ParticleModule {
  /** The most that the field adds to the velocity along x. */
  @field(finite) strengthX = 10;
  @field(finite) strengthY = 10;
  @field(finite) strengthZ = 10;
  /** How fast the field moves along x. */
  @field(finite) noiseSpeedX = 0;
  @field(finite) noiseSpeedY = 0;
  @field(finite) noiseSpeedZ = 0;
  /** How many bumps the field has per unit. */
  @field(finite) noiseFrequency = 1;
  /** How many layers the field has. Each is `octaveScale` times finer, and `octaveMultiplier` as strong. */
  @field(number({ min: 1, max: 8, whole: true })) octaves = 1;
  @field(finite) octaveMultiplier = 0.5;
  @field(finite) octaveScale = 2;
}

/** From -1 to 1. Waves whose lengths share no multiple never repeat. */
function bumps(a: number, b: number, c: number): number {
  return (
    (Math.sin(2.1 * a + 1.7 * Math.sin(1.3 * b + 0.5)) +
      Math.sin(2.9 * c + 1.3 * Math.sin(1.9 * a + 2.3 * b))) /
    2
  );
}

export function applyNoise(module: NoiseModule, data: Float32Array, at: number): void {
  // Particles that start at one point must not all follow one path.
  const x = data[at + POSITION] + module.noiseSpeedX * step.time + shareOf(data, at, 14);
  const y = data[at + POSITION + 1] + module.noiseSpeedY * step.time + shareOf(data, at, 15);
  const z = data[at + POSITION + 2] + module.noiseSpeedZ * step.time + shareOf(data, at, 16);
  let scale = module.noiseFrequency;
  let strength = 0.5;
  for (let octave = 0; octave < module.octaves; octave++) {
    data[at + MOTION] += strength * module.strengthX * bumps(y * scale, z * scale + 11, x * scale);
    data[at + MOTION + 1] +=
      strength * module.strengthY * bumps(z * scale + 23, x * scale, y * scale);
    data[at + MOTION + 2] +=
      strength * module.strengthZ * bumps(x * scale, y * scale, z * scale + 37);
    scale *= module.octaveScale;
    strength *= module.octaveMultiplier;
  }
}
