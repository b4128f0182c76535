import { noteRegistration } from '../base/script-scope';
import type { Untyped } from '../base/types';

/** A set of callbacks whose promises the caller waits for. */
export class AsyncDelegate<
  T extends (...args: Untyped) => Promise<void> | void = () => Promise<void> | void,
> {
  /** @internal */
  readonly _callbacks = new Set<T>();

  add(callback: T): void {
    this._callbacks.add(callback);
    noteRegistration(() => this.add(callback));
  }

  hasListener(callback: T): boolean {
    return this._callbacks.has(callback);
  }

  remove(callback: T): void {
    this._callbacks.delete(callback);
  }

  dispatch(...args: Parameters<T>): Promise<void[]> {
    return Promise.all([...this._callbacks].map(async (callback) => callback(...args)));
  }
}
