import { ccclass } from '../../classes/class-decorators';
import { classByName, classNameOf } from '../../classes/class-registry';
import { classById } from '../../base/script-scope';
import { property } from '../../classes/property-decorators';
import { pathOf } from '../../base/errors';
import { warnOnce } from '../../base/log';
import type { Untyped } from '../../base/types';
import type { Node } from '../node/node';
import type { ComponentType } from './component';

/** A call to a component's method, given by names: an entry of a list such as `clickEvents`. */
@ccclass('cc.ClickEvent')
export class EventHandler {
  /** The node that has the component. */
  @property target: Node | null = null;
  /** The component's `ccclass` name. */
  @property component = '';
  /** How a saved scene names the component: by its script's id. It wins over `component`. */
  @property _componentId = '';
  /** The method's name. */
  @property handler = '';
  /** Passed after the event's own arguments, unless it is empty. */
  @property customEventData = '';

  /** The name of the component that is called. Assigning it replaces the saved id. */
  get _componentName(): string {
    return classNameOf(classById(this._componentId)) || this.component;
  }
  set _componentName(name: string) {
    this._componentId = '';
    this.component = name;
  }

  /** Calls each handler of a list with `args`. */
  static emitEvents(handlers: readonly EventHandler[], ...args: Untyped[]): void {
    for (const handler of handlers.slice()) handler?.emit(args);
  }

  /** Calls the method. A destroyed target is passed over; a wrong name warns once. */
  emit(args: readonly Untyped[]): void {
    if (!this.target?.isValid) return;
    const { _componentId: id } = this;
    const Class = id ? (classById(id) ?? classByName(id)) : classByName(this.component);
    const component = Class && this.target.getComponent(Class as ComponentType);
    const method: unknown = component && Reflect.get(component, this.handler);
    if (typeof method === 'function') {
      method.apply(component, this.customEventData ? [...args, this.customEventData] : args);
    } else {
      warnOnce(
        `${pathOf(this.target)}: an EventHandler names ${Class ? classNameOf(Class) : this.component || id}.${this.handler}, ` +
          'which this node does not have.',
      );
    }
  }
}
