import { _decorator, Component, EventHandler, isValid } from '@copra/core';
import type { Node } from '@copra/core';
import { childrenOf, field, fieldChanged, flag } from '@copra/core/internal';
import { callHandlers, Listening } from '../parts/listening';
import type { Toggle } from './toggle';

function toggleOn(node: Node): Toggle | null {
  // By name, since Toggle imports this file.
  const toggle = node.getComponent('cc.Toggle') as Toggle | null;
  return toggle?.enabled && isValid(node, true) ? toggle : null;
}

/** Makes the Toggles on its node's children one group, of which one is checked. */
@_decorator.ccclass('cc.ToggleContainer')
export class ToggleContainer extends Component {
  /** Called with the chosen toggle: after the old one's events, and before its own. */
  @_decorator.property([EventHandler]) checkEvents: EventHandler[] = [];
  /** Whether the checked toggle can be unchecked, which leaves none. */
  @field(flag) allowSwitchOff = false;

  readonly #listening = new Listening(this);

  /** The children's enabled toggles, in a new array. */
  get toggleItems(): Toggle[] {
    return childrenOf(this.node).flatMap((child) => toggleOn(child) ?? []);
  }

  /** Those of `toggleItems` that are checked. */
  activeToggles(): Toggle[] {
    return this.toggleItems.filter((toggle) => toggle.isChecked);
  }

  anyTogglesChecked(): boolean {
    return childrenOf(this.node).some((child) => toggleOn(child)?.isChecked);
  }

  /** Unchecks all but `toggle`, and calls `checkEvents` if `emitEvent` is true. */
  notifyToggleCheck(toggle: Toggle, emitEvent = true): void {
    if (!this.enabledInHierarchy) return;
    for (const other of this.toggleItems) {
      if (other === toggle) continue;
      if (emitEvent) other.isChecked = false;
      else other.setIsCheckedWithoutNotify(false);
    }
    if (emitEvent) callHandlers(this.node, this.checkEvents, toggle);
  }

  /** Leaves only the first checked toggle checked. With none, it checks the first, if it must. */
  ensureValidState(): void {
    const checked = this.activeToggles();
    for (const extra of checked.slice(1)) extra.isChecked = false;
    if (checked.length > 0 || this.allowSwitchOff) return;
    const first = this.toggleItems.at(0);
    if (first) first.isChecked = true;
  }

  override onEnable(): void {
    this.#listening.on(this.node, ['child-added', 'child-removed'], this.ensureValidState);
    this.ensureValidState();
  }

  override onDisable(): void {
    this.#listening.clear();
  }

  /** @internal */
  [fieldChanged](): void {
    if (this.enabledInHierarchy) this.ensureValidState();
  }
}
