import { _decorator } from '@copra/core';
import { field, finite, stored } from '@copra/core/internal';
import { CurveRange, curveRange } from './curve-range';

/** Many particles at once, at a time in each of the system's cycles. */
@_decorator.ccclass('cc.Burst')
export class Burst {
  /** Seconds from the start of the cycle. */
  @field(finite) time = 0;
  /** How many times it happens in one cycle. */
  @field(finite) repeatCount = 1;
  @stored(finite) repeatInterval = 1;
  @stored(curveRange) count = new CurveRange();
}

/** How many times a burst has happened before `time`. */
export function burstsBefore(
  { time: first, repeatCount, repeatInterval }: Burst,
  time: number,
): number {
  if (time <= first) return 0;
  return repeatInterval > 0
    ? Math.min(repeatCount, Math.ceil((time - first) / repeatInterval))
    : repeatCount;
}
