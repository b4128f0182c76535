import { EPSILON, Quat, Vec3 } from '../math';
import type { Untyped } from '../base/types';
import { refuse } from '../base/strictness';
import { toNumber } from '../classes/rules';
import { curveOf } from './options';
import type { ITweenCustomProperty, ITweenOption, TweenCustomProgress } from './options';

export type Fields = Record<string, unknown>;
export type Custom = ITweenCustomProperty<Untyped>;

/** 0 for `to`, 1 for `by`, and -1 for a reversed `by`. */
export type Direction = 0 | 1 | -1;

/** Gives a property's goal the form that has options. */
export function asCustom(goal: unknown): Custom {
  return (goal as Custom | null)?.value === undefined ? { value: goal } : (goal as Custom);
}

/** The goal as it is now. */
function goalOf({ value }: Custom): unknown {
  return typeof value === 'function' ? value() : value;
}

/** Moves one property of a target. */
export abstract class TweenTrack {
  /** The eased fraction to write. It is a field because V8 would box it as an argument. */
  ratio = 0;
  readonly curve: ((k: number) => number) | undefined;
  protected readonly progress: TweenCustomProgress | undefined;

  constructor(
    protected readonly target: Fields,
    protected readonly name: string,
    readonly custom: Custom,
    protected readonly direction: Direction,
    options: ITweenOption,
  ) {
    this.curve = curveOf(custom.easing);
    this.progress = custom.progress ?? options.progress;
  }

  /** Reads where the property starts and ends this time. */
  abstract begin(): void;

  /** Sets the property to `ratio` of the way. */
  abstract write(): void;

  protected announce(start: unknown, end: unknown): void {
    this.custom.onStart?.({
      relative: this.direction !== 0,
      reversed: this.direction < 0,
      start,
      end,
    });
  }

  protected endOf(start: number, goal: unknown, part = ''): number {
    const end = this.direction ? start + (goal as number) * this.direction : (goal as number);
    if (typeof goal === 'number' && Number.isFinite(end - start)) return end;
    const path = part ? `${this.name}.${part}` : this.name;
    refuse(
      new RangeError(
        `tween: ${path} must go between finite numbers, but got ${start} and ${String(goal)}.`,
      ),
    );
    const amount = toNumber(goal);
    if (!Number.isFinite(amount)) return start;
    return this.direction ? start + amount * this.direction : amount;
  }

  protected between(start: number, end: number, current: unknown): number {
    const { ratio } = this;
    if (this.progress) return this.progress(start, end, current, ratio);
    return ratio === 1 ? end : start + (end - start) * ratio;
  }
}

class NumberTrack extends TweenTrack {
  protected start = 0;
  protected end = 0;

  begin(): void {
    this.start = this.read(this.target[this.name]);
    this.end = this.endOf(this.start, this.read(goalOf(this.custom)));
    this.announce(this.start, this.end);
  }

  write(): void {
    const { target, name } = this;
    target[name] = this.between(this.start, this.end, this.progress && target[name]);
  }

  protected read(value: unknown): number {
    return typeof value === 'string'
      ? Number(this.custom.convert?.(value) ?? value)
      : (value as number);
  }
}

/** Counts in a string, such as a label's. */
class TextTrack extends NumberTrack {
  write(): void {
    const { target, name } = this;
    const value: number | string = this.between(this.start, this.end, target[name]);
    target[name] = typeof value === 'number' ? value.toFixed(this.custom.toFixed ?? 0) : value;
  }
}

function copyOf(value: unknown, custom: Custom): Fields {
  if (custom.clone) return custom.clone(value) as Fields;
  if (typeof (value as Fields).clone === 'function') return (value as { clone(): Fields }).clone();
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return (value as { slice(): unknown }).slice() as Fields;
  return Object.assign(Object.create(Object.getPrototypeOf(value)), value);
}

function partsOf(value: object): string[] {
  return (
    (value as { getModifiableProperties?(): string[] }).getModifiableProperties?.() ??
    Object.keys(value)
  );
}

/** The entries of a step's goals as they are now. The goals may be a vector or a colour. */
export function entriesOf(goals: object): Fields {
  const entries: Fields = {};
  for (const name of partsOf(goals)) entries[name] = (goals as Fields)[name];
  return entries;
}

/** Moves the numbers of an object in a copy of it, which it assigns so that setters run. */
class PartsTrack extends TweenTrack {
  protected current!: Fields;
  protected readonly starts: number[] = [];
  protected readonly ends: number[] = [];
  private parts!: string[];
  /** The parts that the goal leaves out, which others may change meanwhile. */
  private others!: string[];

  begin(): void {
    const live = this.target[this.name] as Fields;
    const goal = this.goalFrom(live);
    if (!this.current) {
      this.current = copyOf(live, this.custom);
      this.parts = partsOf(goal).filter((part) => typeof live[part] === 'number');
      this.others = partsOf(live).filter((part) => !this.parts.includes(part));
    }
    for (let i = 0; i < this.parts.length; i++) {
      const part = this.parts[i];
      this.starts[i] = live[part] as number;
      this.ends[i] = this.endOf(this.starts[i], goal[part], part);
    }
    if (this.custom.onStart) this.announce(this.copyWith(this.starts), this.copyWith(this.ends));
  }

  write(): void {
    const { target, name, current, others } = this;
    for (let i = 0; i < others.length; i++)
      current[others[i]] = (target[name] as Fields)[others[i]];
    this.blend();
    target[name] = current;
  }

  protected goalFrom(_live: Fields): Fields {
    const goal = goalOf(this.custom);
    if (goal && typeof goal === 'object') return goal as Fields;
    throw new TypeError(
      `tween: ${this.name} is an object, so its goal must be one too, but got ${String(goal)}.`,
    );
  }

  protected blend(): void {
    const { current, parts, starts, ends } = this;
    for (let i = 0; i < parts.length; i++) {
      current[parts[i]] = this.between(starts[i], ends[i], this.progress && current[parts[i]]);
    }
  }

  private copyWith(values: number[]): Fields {
    const copy = copyOf(this.current, this.custom);
    this.parts.forEach((part, i) => (copy[part] = values[i]));
    return copy;
  }
}

/** The usual case, with named stores, which are far faster than keyed ones and box no numbers. */
class Vec3Track extends PartsTrack {
  protected blend(): void {
    const { starts, ends, ratio } = this;
    if (this.progress || ratio === 1) return super.blend();
    const current = this.current as unknown as Vec3;
    current.x = starts[0] + (ends[0] - starts[0]) * ratio;
    current.y = starts[1] + (ends[1] - starts[1]) * ratio;
    current.z = starts[2] + (ends[2] - starts[2]) * ratio;
  }
}

const turn = /* @__PURE__ */ new Quat();

/** Keeps a rotation at length 1. `by` turns it further, in its own space. */
class QuatTrack extends Vec3Track {
  protected goalFrom(live: Fields): Fields {
    const start = live as unknown as Quat;
    // Parts that the goal leaves out stay as they are.
    const base = this.direction ? Quat.IDENTITY : start;
    const {
      x = base.x,
      y = base.y,
      z = base.z,
      w = base.w,
    } = super.goalFrom(live) as Partial<Quat>;
    turn.set(x, y, z, w);
    if (!this.direction) return turn as unknown as Fields;
    Quat.multiply(turn, start, this.direction < 0 ? Quat.invert(turn, turn) : turn);
    // What `by` must add to each part to arrive at the turned rotation.
    Quat.multiplyScalar(turn, Quat.scaleAndAdd(turn, turn, start, -1), this.direction);
    return turn as unknown as Fields;
  }

  protected blend(): void {
    super.blend();
    const current = this.current as unknown as Quat;
    if (!this.progress) current.w = this.starts[3] + (this.ends[3] - this.starts[3]) * this.ratio;
    // Halfway from q to -q, which is the same rotation, every part is 0.
    if (current.length() < EPSILON) Quat.fromArray(current, this.starts);
    Quat.normalize(current, current);
  }
}

/** Leaves a whole object to the property's own `progress`. */
class WholeTrack extends TweenTrack {
  private start: unknown;
  private end: unknown;
  private current: unknown;

  begin(): void {
    const { custom, direction } = this;
    const goal = goalOf(custom);
    const combine = direction < 0 ? custom.sub : custom.add;
    if (!custom.progress || (direction && !combine)) {
      throw new TypeError(
        `tween: ${this.name} has legacyProgress false, so it needs progress, and for by() add and sub.`,
      );
    }
    this.start = copyOf(this.target[this.name], custom);
    this.current = copyOf(this.start, custom);
    this.end = direction ? combine!(copyOf(this.start, custom), goal) : copyOf(goal, custom);
    this.announce(this.start, this.end);
  }

  write(): void {
    this.target[this.name] = this.current = this.progress!(
      this.start,
      this.end,
      this.current,
      this.ratio,
    );
  }
}

/** The kind of track that can move a value towards a goal, if there is one. */
export function trackFor(
  value: unknown,
  custom: Custom,
): typeof NumberTrack | typeof PartsTrack | typeof WholeTrack | undefined {
  if (typeof value === 'number') return NumberTrack;
  if (typeof value === 'string') return TextTrack;
  if (!value || typeof value !== 'object') return undefined;
  if (custom.legacyProgress === false) return WholeTrack;
  if (typeof custom.value !== 'object' && typeof custom.value !== 'function') return undefined;
  if (value instanceof Quat) return QuatTrack;
  return value instanceof Vec3 && custom.value instanceof Vec3 ? Vec3Track : PartsTrack;
}
