/** The seconds over which a move's weight in the speed falls by the factor e. */
const MEMORY = 0.05;
/** A finger that has rested this long has stopped. */
const REST_SECONDS = 0.1;

/** Measures a finger's recent speed along one axis on game time, so that replays fling alike. */
export class VelocityTracker {
  private distance = 0;
  private seconds = 0;
  private sinceLastFrame = 0;
  private lastFrameTime = 0;
  private resting = 0;

  reset(): void {
    this.distance = this.seconds = this.sinceLastFrame = this.lastFrameTime = this.resting = 0;
  }

  add(distance: number): void {
    this.sinceLastFrame += distance;
  }

  /** Closes a frame. */
  tick(dt: number): void {
    const kept = Math.exp(-dt / MEMORY);
    this.resting = this.sinceLastFrame === 0 ? this.resting + dt : 0;
    this.distance = this.distance * kept + this.sinceLastFrame;
    this.seconds = this.seconds * kept + dt;
    this.sinceLastFrame = 0;
    this.lastFrameTime = dt;
  }

  /** In units per second. Moves since the last frame count as one frame more. */
  read(): number {
    if (this.sinceLastFrame !== 0) this.tick(this.lastFrameTime);
    return this.seconds > 0 && this.resting < REST_SECONDS ? this.distance / this.seconds : 0;
  }
}
