import { reportError } from '../../base/errors';
import { classNameOf } from '../../classes/class-registry';
import { DESTROYED } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import type { AnimationClip } from '../animation-clip';
import { KEY_TOLERANCE } from '../curves/keyframe-curve';
import type { Playhead } from './playhead';
import { isReversed } from './wrap-mode';

/** A frame that passes more laps than this sends the events of only this many. */
const MOST_LAPS = 1000;

function call(node: Node, { func, params }: AnimationClip.IEvent): void {
  for (const component of [...node.components]) {
    const method: unknown = Reflect.get(component, func);
    if (typeof method !== 'function' || component._objFlags & DESTROYED) continue;
    try {
      Reflect.apply(method, component, params ?? []);
    } catch (error) {
      reportError(error, node, `${classNameOf(component)}.${func}`);
    }
  }
}

/** Sends the frame events that a playhead passes, each once per pass. */
export class FrameEventSender {
  /** Counts the jumps and the stops of the state. An event that causes one ends the sending. */
  interruptions = 0;
  private lap = 0;
  /** The clip times of the stretch that is being sent. */
  private from = 0;
  private to = 0;
  private includesFrom = false;

  constructor(
    private readonly clip: AnimationClip,
    private readonly playhead: Playhead,
  ) {}

  /** Notes where the playhead is before it moves. After a jump, an event at that place is due. */
  begin(hasJumped: boolean): void {
    this.lap = this.playhead.lap;
    this.from = this.playhead.clipTime;
    this.includesFrom = hasJumped;
  }

  /** Sends the events between `begin` and the playhead's place now. */
  send(node: Node): void {
    const { interruptions } = this;
    const { mode, start, length, lap: lastLap, clipTime } = this.playhead;
    const step = lastLap < this.lap ? -1 : 1;
    if (Math.abs(lastLap - this.lap) > MOST_LAPS) this.lap = lastLap - step * MOST_LAPS;
    for (let { lap } = this; lap !== lastLap; lap += step) {
      const exit = isReversed(mode, lap) === step < 0 ? start + length : start;
      this.to = exit;
      this.sendStretch(node);
      if (this.interruptions !== interruptions) return;
      this.from = isReversed(mode, lap + step) === step < 0 ? start : start + length;
      // Where a ping-pong turns, the event at the turn was just sent.
      this.includesFrom = this.from !== exit;
    }
    this.to = clipTime;
    this.sendStretch(node);
  }

  // The list is searched and not sorted once, because scripts change it in place. It is short.
  private sendStretch(node: Node): void {
    const events = this.clip._events;
    const { interruptions } = this;
    const sign = this.to < this.from ? -1 : 1;
    const end = sign * this.to + KEY_TOLERANCE;
    let passed = sign * this.from + (this.includesFrom ? -KEY_TOLERANCE : KEY_TOLERANCE);
    while (this.interruptions === interruptions) {
      let next = Infinity;
      for (let i = 0; i < events.length; i++) {
        const place = sign * events[i].frame;
        if (place > passed && place < next) next = place;
      }
      if (next > end) return;
      for (let i = 0, count = events.length; i < count && i < events.length; i++) {
        if (sign * events[i].frame === next) call(node, events[i]);
      }
      passed = next;
    }
  }
}
