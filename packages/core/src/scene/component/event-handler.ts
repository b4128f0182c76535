import { ccclass } from '../../classes/class-decorators';
import { property } from '../../classes/property-decorators';
import { pathOf } from '../../base/errors';
import { warnOnce } from '../../base/log';
import type { Untyped } from '../../base/types';
import type { Node } from '../node/node';

/** A call to a component's method, given by names: an entry of a list such as `clickEvents`. */
@ccclass('cc.ClickEvent')
export class EventHandler {
  /** The node that has the component. */
  @property target: Node | null = null;
  /** The component's `ccclass` name. */
  @property component = '';
  /** The method's name. */
  @property handler = '';
  /** Passed after the event's own arguments, unless it is empty. */
  @property customEventData = '';

  /** Calls each handler of a list with `args`. */
  static emitEvents(handlers: readonly EventHandler[], ...args: Untyped[]): void {
    for (const handler of handlers.slice()) handler?.emit(args);
  }

  /** Calls the method. A destroyed target is passed over; a wrong name warns once. */
  emit(args: readonly Untyped[]): void {
    if (!this.target?.isValid) return;
    const component = this.target.getComponent(this.component);
    const method: unknown = component && Reflect.get(component, this.handler);
    if (typeof method === 'function') {
      method.apply(component, this.customEventData ? [...args, this.customEventData] : args);
    } else {
      warnOnce(
        `${pathOf(this.target)}: an EventHandler names ${this.component}.${this.handler}, ` +
          'which this node does not have.',
      );
    }
  }
}
