import { Vec3 } from '@copra/core';
import type { Mat4 } from '@copra/core';
import { numbers, sampleNumber } from './curve-range';
import { sampled, sampleRange } from './gradient';
import type { TrailModule } from './modules/trail';
import { COLOR, POSITION, setMoment, SIZE, TRAIL } from './particles';

/** A point is x, y, z and the time at which it was made. */
export const POINT = 4;
/** The oldest points go first, so that a slow fade cannot use memory without end. */
const MAX_POINTS = 1024;

const head = /* @__PURE__ */ new Vec3();
const last = /* @__PURE__ */ new Vec3();

/** The path of one particle, the oldest point first. The last point follows the particle. */
export class Trail {
  points = new Float64Array(8 * POINT);
  count = 0;
  lifetime = 0;
  width = 0;
  readonly color = new Float64Array(4);
  hasParticle = false;

  /** Adds a point, whose time is still to be written. */
  add(point: Vec3): void {
    if (this.count === MAX_POINTS) this.dropOldest(1);
    if (this.count * POINT === this.points.length) {
      const larger = new Float64Array(2 * this.points.length);
      larger.set(this.points);
      this.points = larger;
    }
    Vec3.toArray(this.points, point, this.count++ * POINT);
  }

  dropOldest(count: number): void {
    this.points.copyWithin(0, count * POINT, this.count * POINT);
    this.count -= count;
  }
}

/** The trails of one system. A trail that has faded is used again. */
export class Trails {
  readonly all: Trail[] = [];
  private readonly free: number[] = [];
  private time = 0;

  get isEmpty(): boolean {
    return this.free.length === this.all.length;
  }

  /** @param toTrailSpace Null if particles and trails share their space. */
  follow(module: TrailModule, data: Float32Array, at: number, toTrailSpace: Mat4 | null): void {
    setMoment(data, at, 17);
    data[at + TRAIL] ||= (this.free.pop() ?? this.all.push(new Trail()) - 1) + 1;
    const trail = this.all[data[at + TRAIL] - 1];
    trail.hasParticle = true;
    sampleNumber(module.lifeTime, 0);
    trail.lifetime = numbers[0];
    trail.width = module.widthFromParticle ? data[at + SIZE] : 1;
    sampleRange(module.colorOvertime);
    for (let i = 0; i < 4; i++) {
      trail.color[i] = sampled[i] * (module.colorFromParticle ? data[at + COLOR + i] : 1);
    }
    Vec3.fromArray(head, data, at + POSITION);
    if (toTrailSpace) Vec3.transformAffine(head, head, toTrailSpace);
    if (trail.count > 1) {
      Vec3.fromArray(last, trail.points, (trail.count - 2) * POINT);
      const moving = (trail.count - 1) * POINT;
      const x = trail.points[moving] - last.x;
      const y = trail.points[moving + 1] - last.y;
      const z = trail.points[moving + 2] - last.z;
      if (x * x + y * y + z * z < module._minParticleDistance ** 2) trail.count--;
    }
    trail.add(head);
    trail.points[trail.count * POINT - 1] = this.time;
  }

  particleDied(data: Float32Array, at: number, endsTrail: boolean): void {
    const index = data[at + TRAIL] - 1;
    if (index < 0) return;
    const trail = this.all[index];
    trail.hasParticle = false;
    if (endsTrail) trail.count = 0;
    if (trail.count === 0) this.free.push(index);
  }

  advance(dt: number): void {
    this.time += dt;
    for (let i = 0; i < this.all.length; i++) {
      const trail = this.all[i];
      const oldest = this.time - trail.lifetime;
      let faded = 0;
      while (faded < trail.count && trail.points[faded * POINT + 3] < oldest) faded++;
      if (faded === 0) continue;
      trail.dropOldest(faded);
      if (trail.count === 0 && !trail.hasParticle) this.free.push(i);
    }
  }

  clear(): void {
    this.all.length = this.free.length = 0;
  }
}
