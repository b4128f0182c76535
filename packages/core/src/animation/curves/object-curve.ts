import { ccclass } from '../../classes/class-decorators';
import { ExtrapolationMode } from './enums';
import { cursor, KeyframeCurve, locate, TIME } from './keyframe-curve';

/** Values of any kind over time, such as sprite frames. Each value holds until the next key. */
@ccclass('cc.ObjectCurve')
export class ObjectCurve<T> extends KeyframeCurve<T> {
  evaluate(time: number): T {
    cursor[TIME] = time;
    return sampleObject(this);
  }

  protected createKey(value: T): T {
    return value;
  }
}

/** The curve's value at the cursor's time. */
export function sampleObject<T>(curve: ObjectCurve<T>): T {
  return curve._values[locate(curve._times, ExtrapolationMode.CLAMP, ExtrapolationMode.CLAMP)];
}
