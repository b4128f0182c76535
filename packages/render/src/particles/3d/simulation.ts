import { Mat4, Quat, Vec3 } from '@copra/core';
import { burstsBefore } from './burst';
import { numbers, sampleNumber } from './curve-range';
import { sampled, sampleRange } from './gradient';
import { applyColor, applyFrame, applyRotation, applySize } from './modules/appearance';
import { applyForce, applyLimit, applyNoise, applyVelocity, prepareNoise } from './modules/motion';
import { step } from './modules/module';
import { placeInShape } from './modules/shape';
import type { ParticleSystem } from './particle-system';
import * as P from './particles';
import { ParticleSpace } from './rules';
import { Trails } from './trails';

const GRAVITY = 9.8;

const position = /* @__PURE__ */ new Vec3();
const direction = /* @__PURE__ */ new Vec3();
const down = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();
const world = /* @__PURE__ */ new Mat4();
const inverse = /* @__PURE__ */ new Mat4();

/** Emits and moves the particles of one system. */
export class Simulation {
  readonly particles = new P.Particles();
  readonly trails = new Trails();
  /** Seconds since `play`, less the cycles that are over. */
  time = 0;
  isEmitting = false;
  /** Rises with each change of the particles. */
  revision = 0;
  private delay = 0;
  /** The part of a particle that the rates have not emitted yet. */
  private owed = 0;
  private readonly lastPlace = new Vec3();

  constructor(private readonly system: ParticleSystem) {}

  get isOver(): boolean {
    return !this.isEmitting && this.particles.count === 0 && this.trails.isEmpty;
  }

  startEmitting(): void {
    if (this.time === 0) this.delay = this.system.startDelay.evaluate(0, Math.random());
    this.system.node.getWorldPosition(this.lastPlace);
    this.isEmitting = true;
  }

  rewind(): void {
    this.time = this.owed = 0;
    this.isEmitting = false;
  }

  clear(): void {
    this.particles.count = 0;
    this.trails.clear();
    this.revision++;
  }

  /** Plays one cycle at once. */
  prewarm(): void {
    this.delay = 0;
    const { duration } = this.system;
    const steps = Math.min(300, Math.ceil(duration * 30));
    for (let i = 0; i < steps; i++) this.advance(duration / steps);
  }

  advance(dt: number): void {
    const { node } = this.system;
    node.getWorldMatrix(world);
    node.getWorldRotation(rotation);
    step.dt = dt;
    step.time = this.time;
    step.isInWorld = this.system.simulationSpace === ParticleSpace.World;
    if (step.isInWorld) Quat.copy(step.fromOtherSpace, rotation);
    else Quat.conjugate(step.fromOtherSpace, rotation);
    down.set(0, -GRAVITY * dt, 0);
    if (!step.isInWorld) Vec3.transformQuat(down, down, step.fromOtherSpace);
    if (this.isEmitting) this.runEmitter(dt);
    this.trails.advance(dt);
    this.move();
    this.revision++;
  }

  private runEmitter(dt: number): void {
    const { system } = this;
    const { duration } = system;
    const from = this.time - this.delay;
    this.time += dt;
    const to = from + dt;
    const distance = Vec3.distance(this.lastPlace, system.node.getWorldPosition(position));
    this.lastPlace.set(position);
    if (to <= 0) return;
    const progress = duration > 0 ? Math.min(1, to / duration) : 1;
    const seconds = (system.loop ? to : Math.min(to, duration)) - Math.max(0, from);
    this.owed +=
      system.rateOverTime.evaluate(progress, Math.random()) * Math.max(0, seconds) +
      system.rateOverDistance.evaluate(progress, Math.random()) * distance;
    let count = Math.floor(this.owed + 1e-9);
    this.owed = Number.isFinite(count) ? this.owed - count : 0;
    count += this.burstsBetween(from, duration > 0 ? Math.min(to, duration) : to, progress);
    if (to > duration && system.loop && duration > 0) {
      this.time = this.delay + (to % duration);
      count += this.burstsBetween(0, to % duration, 0);
    } else if (to > duration) {
      this.isEmitting = false;
    }
    count = Math.min(count, system.capacity - this.particles.count);
    for (let i = 0; i < count; i++) this.emit(progress);
  }

  private burstsBetween(from: number, to: number, progress: number): number {
    const { bursts } = this.system;
    let count = 0;
    for (let i = 0; i < bursts.length; i++) {
      const times = burstsBefore(bursts[i], to) - burstsBefore(bursts[i], from);
      if (times > 0) count += times * Math.round(bursts[i].count.evaluate(progress, Math.random()));
    }
    return count;
  }

  private emit(progress: number): void {
    const { system, particles } = this;
    const at = particles.add();
    const { data } = particles;
    const shape = system._shapeModule;
    if (shape?._enable) {
      placeInShape(shape, this.time, position, direction);
    } else {
      position.set(0, 0, 0);
      direction.set(0, 0, -1);
    }
    direction.multiplyScalar(system.startSpeed.evaluate(progress, Math.random()));
    if (step.isInWorld) {
      Vec3.transformAffine(position, position, world);
      Vec3.transformQuat(direction, direction, rotation);
    }
    Vec3.toArray(data, position, at + P.POSITION);
    Vec3.toArray(data, direction, at + P.VELOCITY);

    const share = Math.random();
    const width = system.startSizeX.evaluate(progress, share);
    data[at + P.SIZE] = width;
    data[at + P.SIZE + 1] = system.startSize3D
      ? system.startSizeY.evaluate(progress, share)
      : width;
    data[at + P.SIZE + 2] = system.startSize3D
      ? system.startSizeZ.evaluate(progress, share)
      : width;
    data.copyWithin(at + P.START_SIZE, at + P.SIZE, at + P.SIZE + 3);
    data[at + P.ROTATION + 2] = system.startRotationZ.evaluate(progress, Math.random());
    if (system.startRotation3D) {
      data[at + P.ROTATION] = system.startRotationX.evaluate(progress, Math.random());
      data[at + P.ROTATION + 1] = system.startRotationY.evaluate(progress, Math.random());
    }
    P.moment[P.TIME] = progress;
    P.moment[P.SHARE] = Math.random();
    sampleRange(system.startColor);
    data.set(sampled, at + P.COLOR);
    data.set(sampled, at + P.START_COLOR);
    data[at + P.LIFETIME] = system.startLifetime.evaluate(progress, Math.random());
    // The move that follows in this step brings its age to 0.
    data[at + P.AGE] = -step.dt;
  }

  private move(): void {
    const { system, particles, trails } = this;
    const { data } = particles;
    const { dt } = step;
    const color = enabled(system._colorOverLifetimeModule);
    const size = enabled(system._sizeOvertimeModule);
    const spin = enabled(system._rotationOvertimeModule);
    const sheet = enabled(system._textureAnimationModule);
    const force = enabled(system._forceOvertimeModule);
    const velocity = enabled(system._velocityOvertimeModule);
    const limit = enabled(system._limitVelocityOvertimeModule);
    const noise = enabled(system._noiseModule);
    const trail = enabled(system._trailModule);
    if (noise) prepareNoise(noise);
    let toTrailSpace: Mat4 | null = null;
    if (trail && (trail.space === ParticleSpace.World) !== step.isInWorld) {
      toTrailSpace = step.isInWorld ? Mat4.invert(inverse, world) : world;
    }
    for (let at = (particles.count - 1) * P.STRIDE; at >= 0; at -= P.STRIDE) {
      const age = (data[at + P.AGE] += dt);
      data[at + P.PROGRESS] = Math.max(0, age / data[at + P.LIFETIME]);
      const sum = data[at + P.POSITION] + data[at + P.POSITION + 1] + data[at + P.POSITION + 2];
      if (!(age < data[at + P.LIFETIME]) || !Number.isFinite(sum)) {
        trails.particleDied(data, at, trail?.existWithParticles ?? true);
        particles.remove(at);
        continue;
      }
      P.setMoment(data, at, 18);
      sampleNumber(system.gravityModifier, 0);
      const weight = numbers[0];
      data[at + P.VELOCITY] += down.x * weight;
      data[at + P.VELOCITY + 1] += down.y * weight;
      data[at + P.VELOCITY + 2] += down.z * weight;
      if (force) applyForce(force, data, at);
      for (let i = 0; i < 3; i++) data[at + P.MOTION + i] = data[at + P.VELOCITY + i];
      if (velocity) applyVelocity(velocity, data, at);
      if (limit) applyLimit(limit, data, at);
      if (noise) applyNoise(data, at);
      for (let i = 0; i < 3; i++) data[at + P.POSITION + i] += data[at + P.MOTION + i] * dt;
      if (color) applyColor(color, data, at);
      if (size) applySize(size, data, at);
      if (spin) applyRotation(spin, data, at);
      if (sheet) applyFrame(sheet, data, at);
      if (trail) trails.follow(trail, data, at, toTrailSpace);
    }
  }
}

function enabled<T extends { _enable: boolean }>(module: T | null): T | null {
  return module?._enable ? module : null;
}
