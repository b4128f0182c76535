import { isReversed, WrapMode } from './wrap-mode';

/** Turns the time that a state has played into a time in its clip. All times are in seconds. */
export class Playhead {
  mode: WrapMode = WrapMode.Normal;
  repeatCount = 1;
  /** The part of the clip that is played. */
  start = 0;
  length = 0;

  /** The time played, which `resolve` starts from. It is negative after playing backward. */
  time = 0;
  /** The laps played, with their fraction, and at most `repeatCount`. */
  laps = 0;
  /** The number of the current lap, from 0. It is negative for a negative time. */
  lap = 0;
  clipTime = 0;
  isOver = false;

  resolve(): void {
    const { time, length, repeatCount } = this;
    if (length === 0) {
      this.laps = this.lap = 0;
      this.clipTime = this.start;
      this.isOver = repeatCount !== Infinity;
      return;
    }
    // Sums of frames are inexact, so a clip of 60 frames could otherwise need a 61st.
    this.isOver = Math.abs(time) >= repeatCount * length - 1e-9;
    const laps = this.isOver ? repeatCount : Math.abs(time) / length;
    // A time on the border of two laps belongs to the lap that it completes.
    const lap = time < 0 ? -Math.ceil(laps) : Math.max(0, Math.ceil(laps) - 1);
    const phase = (time < 0 ? -laps : laps) - lap;
    this.laps = laps;
    this.lap = lap | 0;
    this.clipTime = this.start + (isReversed(this.mode, lap | 0) ? 1 - phase : phase) * length;
  }
}
