import { ValueType } from '../math';
import { isDestroyed } from '../object/cc-object';
import { warnOnce } from '../base/log';
import { Wait } from './action';
import type { Action, Clock } from './action';
import { curveOf } from './options';
import type { ITweenOption } from './options';
import { attempt, describeTarget } from './target';
import { asCustom, trackFor } from './tracks';
import type { Direction, Fields, TweenTrack } from './tracks';

/** Moves properties over time: `to` and `by`. */
export class PropertyAction extends Wait {
  private readonly curve: ((k: number) => number) | undefined;
  private tracks: TweenTrack[] | undefined = undefined;
  private playing = false;

  constructor(
    duration: number,
    private goals: Fields,
    private readonly options: ITweenOption,
    private readonly direction: Direction,
    private readonly target?: object,
  ) {
    super(duration);
    this.curve = curveOf(options.easing);
  }

  bind(target: object): Action {
    return new PropertyAction(this.duration, this.goals, this.options, this.direction, target);
  }

  /** Reads the goals now, so that the script may reuse its vectors. */
  keepGoals(): void {
    const goals = (this.goals = { ...this.goals });
    for (const name in goals)
      if (goals[name] instanceof ValueType) goals[name] = goals[name].clone();
  }

  reverse(): Action {
    if (this.direction)
      return new PropertyAction(
        this.duration,
        this.goals,
        this.options,
        -this.direction as Direction,
      );
    warnOnce('tween: reverse() skips a to(), which has no opposite. Use by() instead.');
    return new Wait(0);
  }

  rewind(): Action {
    if (!isDestroyed(this.target!)) {
      this.begin();
      this.ratio = 1;
      this.write();
    }
    return super.rewind();
  }

  stop(): void {
    if (!this.playing) return;
    this.playing = false;
    this.tellTracks('onStop');
  }

  protected play(over: boolean, clock: Clock): void {
    const { options } = this;
    const target = this.target!;
    if (isDestroyed(target)) return this.stop();
    if (!this.playing) {
      if (!this.backwards) this.begin();
      this.playing = true;
      if (options.onStart) attempt(options.onStart, target);
      if (clock.stopped) return;
    }
    this.write();
    if (options.onUpdate) attempt(options.onUpdate, target, this.ratio);
    if (!over || clock.stopped) return;
    this.tellTracks('onComplete');
    this.stop();
    if (options.onComplete) attempt(options.onComplete, target);
  }

  private begin(): void {
    const tracks = (this.tracks ??= this.makeTracks(this.target as Fields));
    for (let i = 0; i < tracks.length; i++) tracks[i].begin();
  }

  private write(): void {
    const { ratio } = this;
    const tracks = this.tracks!;
    const eased = this.curve ? this.curve(ratio) : ratio;
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      track.ratio = track.curve ? track.curve(ratio) : eased;
      track.write();
    }
  }

  private tellTracks(event: 'onStop' | 'onComplete'): void {
    const tracks = this.tracks!;
    for (let i = 0; i < tracks.length; i++) {
      const listener = tracks[i].custom[event];
      if (listener) attempt(listener, this.target!);
    }
  }

  private makeTracks(target: Fields): TweenTrack[] {
    const tracks: TweenTrack[] = [];
    for (const name in this.goals) {
      const custom = asCustom(this.goals[name]);
      if (custom.value == null) continue;
      const Kind = trackFor(target[name], custom);
      if (Kind) tracks.push(new Kind(target, name, custom, this.direction, this.options));
      else {
        const now = String(target[name]);
        const cause =
          typeof target[name] === 'object' && target[name]
            ? ` Its goal must be an object too, but is ${String(custom.value)}.`
            : '';
        warnOnce(
          `tween: ${describeTarget(target)} has no number to move in '${name}', which is ${now}.${cause}`,
          `tween: ${describeTarget(target)} ${name}`,
        );
      }
    }
    return tracks;
  }
}
