// The modules that change how a particle moves during its life.
import { _decorator, Quat, Vec3 } from '@copra/core';
import { field, finite, flag, number, oneOf, stored } from '@copra/core/internal';
import { constant, CurveRange, curveRange, numbers, sampleNumber } from '../curve-range';
import { moment, MOTION, POSITION, setMoment, SHARE, VELOCITY } from '../particles';
import { ParticleSpace } from '../rules';
import { ParticleModule, step } from './module';

const { ccclass } = _decorator;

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
  for (let i = 0; i < 3; i++) {
    setMoment(data, at, use + i);
    sampleNumber(i === 0 ? module.x : i === 1 ? module.y : module.z, i);
  }
  Vec3.fromArray(vector, numbers);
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
  setMoment(data, at, 12);
  sampleNumber(module.speedModifier, 0);
  const factor = numbers[0];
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

/** Brings the speed in `numbers[slot]` nearer to a limit. */
function slow(module: LimitVelocityOvertimeModule, limit: CurveRange, slot: number): void {
  sampleNumber(limit, 3);
  const excess = Math.abs(numbers[slot]) - Math.max(0, numbers[3]);
  if (excess > 0) numbers[slot] -= Math.sign(numbers[slot]) * excess * Math.min(1, module.dampen);
}

export function applyLimit(
  module: LimitVelocityOvertimeModule,
  data: Float32Array,
  at: number,
): void {
  setMoment(data, at, 13);
  Vec3.fromArray(vector, data, at + MOTION);
  if (module.separateAxes) {
    const turns = isOtherSpace(module.space);
    if (turns) Vec3.transformQuat(vector, vector, Quat.conjugate(back, step.fromOtherSpace));
    Vec3.toArray(numbers, vector);
    slow(module, module.limitX, 0);
    slow(module, module.limitY, 1);
    slow(module, module.limitZ, 2);
    Vec3.fromArray(vector, numbers);
    if (turns) Vec3.transformQuat(vector, vector, step.fromOtherSpace);
  } else {
    const speed = (numbers[0] = vector.length());
    slow(module, module.limit, 0);
    if (speed > 0) vector.multiplyScalar(numbers[0] / speed);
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

/** The fields of the system that is moving. V8 would allocate for each number that a getter returns. */
const noise = {
  strength: /* @__PURE__ */ new Float64Array(3),
  shift: /* @__PURE__ */ new Float64Array(3),
  frequency: 0.5,
  octaves: 1,
  multiplier: 0.5,
  scale: 0.5,
};
/** For each axis: the coordinates that its waves read, and what is added to each of the three. */
const WAVES = [
  [1, 2, 0, 0, 11, 0],
  [2, 0, 1, 23, 0, 0],
  [0, 1, 2, 0, 0, 37],
];

/** Call it once per step, before `applyNoise`. */
export function prepareNoise(module: NoiseModule): void {
  const { strength, shift } = noise;
  strength[0] = module.strengthX;
  strength[1] = module.strengthY;
  strength[2] = module.strengthZ;
  shift[0] = module.noiseSpeedX * step.time;
  shift[1] = module.noiseSpeedY * step.time;
  shift[2] = module.noiseSpeedZ * step.time;
  noise.frequency = module.noiseFrequency;
  noise.octaves = module.octaves;
  noise.multiplier = module.octaveMultiplier;
  noise.scale = module.octaveScale;
}

export function applyNoise(data: Float32Array, at: number): void {
  // Particles that start at one point must not all follow one path.
  for (let i = 0; i < 3; i++) {
    setMoment(data, at, 14 + i);
    numbers[i] = data[at + POSITION + i] + moment[SHARE] + noise.shift[i];
  }
  let scale = noise.frequency;
  let strength = 0.5;
  for (let octave = 0; octave < noise.octaves; octave++) {
    for (let axis = 0; axis < 3; axis++) {
      const wave = WAVES[axis];
      const a = numbers[wave[0]] * scale + wave[3];
      const b = numbers[wave[1]] * scale + wave[4];
      const c = numbers[wave[2]] * scale + wave[5];
      // From -2 to 2. Waves whose lengths share no multiple never repeat.
      const bumps =
        Math.sin(2.1 * a + 1.7 * Math.sin(1.3 * b + 0.5)) +
        Math.sin(2.9 * c + 1.3 * Math.sin(1.9 * a + 2.3 * b));
      data[at + MOTION + axis] += (strength * noise.strength[axis] * bumps) / 2;
    }
    scale *= noise.scale;
    strength *= noise.multiplier;
  }
}
