import { clamp } from '@copra/core';
import type { Node } from '@copra/core';
import { isCocosProject } from '@copra/core/internal';
import { X } from '../parts/axis';
import type { Axis } from '../parts/axis';
import { cocosFling } from './cocos-fling';
import { ScrollViewEventType } from './scroll-events';
import type { ScrollView } from './scroll-view';

/** Distances below this are rounding. It is also how near an eased scroll counts as arrived. */
export const EPSILON = 1e-4;
/** Past an edge, the content moves by this share of the finger's way. */
const RESISTANCE = 0.5;
/** The most that a fling or the wheel carries the content past an edge, as a share of the view. */
const MAX_OVERSHOOT = 0.25;
const OVERSHOOT_SECONDS = 0.2;
/** An attenuated scroll follows 1 - (1 - t)^5, so it starts at five times its mean speed. */
const EASE_POWER = 5;
/** Units a second, below which a fling is over. */
const REST_SPEED = 10;
/** At a brake of 0.5, a fling's speed falls by the factor e this often in a second. */
const FRICTION = 3;

/**
 * The scrolling along one axis. Its one coordinate, `travel`, is 0 with the content's left or top
 * edge at the view's, and `range` at the other end. It is read from the nodes every time, so
 * scripts may move and resize them freely.
 */
export class ScrollAxis {
  motion: 'none' | 'fling' | 'ease' | 'bounce' = 'none';
  /** The content moves left, but up, as travel grows. */
  readonly sign: number;
  private speed = 0;
  private from = 0;
  private to = 0;
  private elapsed = 0;
  private duration = 0;
  private attenuated = true;

  constructor(
    readonly axis: Axis,
    private readonly owner: ScrollView,
    private readonly emit: (type: ScrollViewEventType) => void,
  ) {
    this.sign = axis.pick(-1, 1);
  }

  get enabled(): boolean {
    return this.axis === X ? this.owner.horizontal : this.owner.vertical;
  }

  get viewLength(): number {
    const view = this.owner.view;
    return view ? this.axis.size(view.node) : 0;
  }

  get range(): number {
    const { content } = this;
    return content ? Math.max(0, this.lengthOf(content) - this.viewLength) : 0;
  }

  get scrolls(): boolean {
    return this.enabled && this.range > 0;
  }

  get travel(): number {
    const { content } = this;
    return content ? this.sign * (this.axis.position(content) - this.home(content)) + 0 : 0;
  }
  set travel(value: number) {
    const { content } = this;
    if (content) this.axis.move(content, this.home(content) + this.sign * value);
  }

  /** How far the content is past an edge: negative at the start, positive at the end. */
  get overshoot(): number {
    const { travel } = this;
    const beyond = travel - clamp(travel, 0, this.range);
    return Math.abs(beyond) > EPSILON ? beyond : 0;
  }

  /** Whether its own motion, if it has any, is as good as over. */
  get nearlyThere(): boolean {
    if (this.motion === 'none') return true;
    if (this.motion === 'fling' || (this.motion === 'ease' && this.overshoot !== 0)) return false;
    return 1 - this.progress() <= this.owner.getScrollEndedEventTiming();
  }

  /** Brings the content inside the edges. Content that fits an axis that is off stays put. */
  contain(): void {
    if ((this.enabled || this.range > 0) && this.overshoot !== 0) this.travel -= this.overshoot;
  }

  /** Moves by a drag or, with `limited` overshoot, by the wheel. Returns whether it moved. */
  push(distance: number, limited: boolean): boolean {
    if (distance === 0 || !this.scrolls) return false;
    const { travel, range, overshoot } = this;
    // Where the content would be if the edges did not resist.
    const free = travel - overshoot + overshoot / RESISTANCE + distance;
    const inside = clamp(free, 0, range);
    const most = !this.owner.elastic ? 0 : limited ? this.viewLength * MAX_OVERSHOOT : Infinity;
    this.travel = inside + clamp((free - inside) * RESISTANCE, -most, most);
    return Math.abs(this.travel - travel) > EPSILON;
  }

  /** Reports the edge that a move in this direction has reached, if any. */
  announceEdge(direction: number): void {
    if (!this.scrolls) return;
    const { SCROLL_TO_LEFT, SCROLL_TO_TOP, SCROLL_TO_RIGHT, SCROLL_TO_BOTTOM } =
      ScrollViewEventType;
    if (direction < 0 && this.travel <= EPSILON) {
      this.emit(this.axis.pick(SCROLL_TO_LEFT, SCROLL_TO_TOP));
    } else if (direction > 0 && this.travel >= this.range - EPSILON) {
      this.emit(this.axis.pick(SCROLL_TO_RIGHT, SCROLL_TO_BOTTOM));
    }
  }

  /** Lets go at a speed: the content comes back from beyond an edge, or else glides on. */
  release(speed: number): void {
    this.motion = 'none';
    // Also content that has shrunk to fit while it was held has to come back.
    if (this.enabled && this.overshoot !== 0) return this.comeToRest();
    if (!this.scrolls) return;
    const { inertia, brake } = this.owner;
    this.speed = speed;
    if (!inertia || brake >= 1 || Math.abs(speed) <= REST_SPEED) return;
    this.motion = 'fling';
    this.duration = 0;
    if (!isCocosProject() || brake <= 0) return;
    const { way, seconds } = cocosFling(speed, this.range, brake);
    this.easeTo(this.travel + way, seconds, true);
    this.motion = 'fling';
  }

  easeTo(travel: number, seconds: number, attenuated: boolean): void {
    this.motion = 'ease';
    this.from = this.travel;
    this.to = travel;
    this.elapsed = 0;
    this.duration = seconds;
    this.attenuated = attenuated;
  }

  advance(dt: number): void {
    if (this.motion === 'none') return;
    if (this.motion === 'fling') return this.duration > 0 ? this.glideEased(dt) : this.glide(dt);
    this.elapsed += dt;
    const progress = this.progress();
    this.travel = progress < 1 ? this.from + (this.to - this.from) * progress : this.to;
    if (!this.owner.elastic) this.contain();
    if (progress === 1) this.comeToRest();
  }

  private get content(): Node | null {
    const { content } = this.owner;
    return content?.isValid ? content : null;
  }

  /** The content's position at a travel of 0. */
  private home(content: Node): number {
    const { axis, viewLength } = this;
    const view = this.owner.view;
    const length = this.lengthOf(content);
    const aligningLowEdges = (view ? axis.lowEdge(view.node) : 0) + axis.anchor(content) * length;
    return aligningLowEdges + axis.pick(0, viewLength - length);
  }

  /** Cocos leaves the content's scale out, and its projects were placed to suit that. */
  private lengthOf(content: Node): number {
    return this.axis.size(content) * (isCocosProject() ? 1 : Math.abs(this.axis.scale(content)));
  }

  private progress(): number {
    // Sums of frame times fall a hair short of the duration that they add up to.
    if (this.elapsed >= this.duration - 1e-9) return 1;
    const time = this.elapsed / this.duration;
    return this.attenuated ? Math.min(1 - (1 - time) ** EASE_POWER, 1 - Number.EPSILON) : time;
  }

  /** The speed decays exponentially, in closed form, so that any frame rate goes as far. */
  private glide(dt: number): void {
    const { brake } = this.owner;
    const { speed, travel, range } = this;
    const friction = (FRICTION * brake) / Math.max(1 - brake, EPSILON);
    const decay = Math.exp(-friction * dt);
    const next = travel + (friction > 0 ? (speed * (1 - decay)) / friction : speed * dt);
    const reached = clamp(next, 0, range);
    this.travel = reached;
    this.speed *= decay;
    if (reached !== next) this.hitEdge(speed - friction * (reached - travel), speed);
    else if (Math.abs(this.speed) <= REST_SPEED) this.motion = 'none';
  }

  /** A project's fling. It adds to the travel, because a script may move the content meanwhile. */
  private glideEased(dt: number): void {
    const way = this.to - this.from;
    const before = this.progress();
    this.elapsed += dt;
    const progress = this.progress();
    const next = this.travel + way * (progress - before);
    const reached = clamp(next, 0, this.range);
    this.travel = reached;
    if (reached !== next) {
      const slope = EASE_POWER * (1 - before) ** (1 - 1 / EASE_POWER);
      this.hitEdge((way * slope) / this.duration, way);
    } else if (1 - progress <= EPSILON) {
      this.motion = 'none';
    }
  }

  private hitEdge(speed: number, direction: number): void {
    this.motion = 'none';
    if (this.owner.elastic) {
      const most = this.viewLength * MAX_OVERSHOOT;
      const beyond = clamp((speed * OVERSHOOT_SECONDS) / EASE_POWER, -most, most);
      this.easeTo(this.travel + beyond, OVERSHOOT_SECONDS, true);
    }
    this.announceEdge(direction);
  }

  private comeToRest(): void {
    const { overshoot } = this;
    this.motion = 'none';
    if (overshoot === 0) return;
    if (!this.owner.elastic) return this.contain();
    this.easeTo(this.travel - overshoot, this.owner.bounceDuration, true);
    this.motion = 'bounce';
    const { BOUNCE_LEFT, BOUNCE_TOP, BOUNCE_RIGHT, BOUNCE_BOTTOM } = ScrollViewEventType;
    const { axis } = this;
    this.emit(
      overshoot < 0 ? axis.pick(BOUNCE_LEFT, BOUNCE_TOP) : axis.pick(BOUNCE_RIGHT, BOUNCE_BOTTOM),
    );
  }
}
