// The `misc` namespace: the helpers of Cocos's that scripts use.
import { host } from '../base/host';

export {
  clamp as clampf,
  toDegree as radiansToDegrees,
  toRadian as degreesToRadians,
} from '../math';

/** Calls `callback` from a timeout of 0, on the real clock. */
export function callInNextTick<T extends unknown[]>(
  callback: (...args: T) => void,
  ...args: T
): void {
  host.setTimeout(() => callback(...args), 0);
}
