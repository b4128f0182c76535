// A system's particles lie side by side in one array, which is also what the GPU draws from.

export const POSITION = 0;
export const SIZE = 3;
/** Radians about x, y and z. */
export const ROTATION = 6;
export const COLOR = 9;
/** The velocity with which it last moved: its own, plus what the modules add. */
export const MOTION = 13;
/** Its picture in a texture sheet, as a share of all pictures. */
export const FRAME = 16;
export const VELOCITY = 17;
export const START_SIZE = 20;
export const START_COLOR = 23;
export const AGE = 27;
export const LIFETIME = 28;
/** The share of its life that is over. */
export const PROGRESS = 29;
const SEED = 30;
/** One more than the index of its trail, or 0. */
export const TRAIL = 31;
export const STRIDE = 32;

export class Particles {
  data = new Float32Array(0);
  count = 0;

  /** Adds a particle of zeros, and returns where it starts in `data`. */
  add(): number {
    const at = this.count++ * STRIDE;
    if (at === this.data.length) {
      const larger = new Float32Array(Math.max(8 * STRIDE, 2 * at));
      larger.set(this.data);
      this.data = larger;
    }
    this.data.fill(0, at, at + STRIDE);
    this.data[at + SEED] = Math.random();
    return at;
  }

  /** The last particle takes its place. */
  remove(at: number): void {
    const last = --this.count * STRIDE;
    this.data.copyWithin(at, last, last + STRIDE);
  }
}

/**
 * Where ranges are sampled: a time, and a share from 0 for a range's lower limit to 1 for its upper.
 * They travel here because V8 allocates for a number that is passed to a call.
 */
export const moment = /* @__PURE__ */ new Float64Array(2);
export const TIME = 0;
export const SHARE = 1;

/** Sets `moment` for a particle. The share stays the same for a `use`, which is a small whole number. */
export function setMoment(data: Float32Array, at: number, use: number): void {
  const spread = data[at + SEED] * (1 + 37 * use * use);
  moment[TIME] = data[at + PROGRESS];
  moment[SHARE] = spread - Math.floor(spread);
}
