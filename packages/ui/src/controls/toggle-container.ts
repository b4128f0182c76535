import { _decorator, Component, isValid } from '@copra/core';
import type { EventHandler, Node } from '@copra/core';
import { childrenOf, field, fieldChanged, flag, stored } from '@copra/core/internal';
import { handlerList } from '../parts/fields';
import { callHandlers, Listening } from '../parts/listening';
import type { Toggle } from './toggle';

/** A toggle reports that it may be checked. */
export const noteToggle = /* @__PURE__ */ Symbol();
/** A toggle reports that it has become a member of the group. */
export const toggleJoined = /* @__PURE__ */ Symbol();

function toggleOn(node: Node): Toggle | null {
  // By name, since Toggle imports this file.
  return node.getComponent('cc.Toggle') as Toggle | null;
}

function isUsable(toggle: Toggle | null): toggle is Toggle {
  return toggle !== null && toggle.isValid && toggle.enabled && isValid(toggle.node, true);
}

/** Makes the Toggles on its node's children one group, of which one is checked. */
@_decorator.ccclass('cc.ToggleContainer')
export class ToggleContainer extends Component {
  /** Called with the chosen toggle: after the old one's events, and before its own. */
  @stored(handlerList) checkEvents: EventHandler[] = [];
  /** Whether the checked toggle can be unchecked, which leaves none. */
  @field(flag) allowSwitchOff = false;

  readonly #listening = new Listening(this);
  /** While it is enabled: the checked toggles, and maybe a few more. This saves scanning the rest. */
  #candidates: Set<Toggle> | null = null;

  /** The children's enabled toggles, in a new array. */
  get toggleItems(): Toggle[] {
    return childrenOf(this.node).map(toggleOn).filter(isUsable);
  }

  /** Those of `toggleItems` that are checked. */
  activeToggles(): Toggle[] {
    return this.#checked().sort((a, b) => a.node.getSiblingIndex() - b.node.getSiblingIndex());
  }

  anyTogglesChecked(): boolean {
    for (const toggle of this.#candidates ?? this.toggleItems) {
      if (this.#isCheckedMember(toggle)) return true;
    }
    return false;
  }

  /** Unchecks all but `toggle`, and calls `checkEvents` if `emitEvent` is true. */
  notifyToggleCheck(toggle: Toggle, emitEvent = true): void {
    if (!this.enabledInHierarchy) return;
    for (const other of this.activeToggles()) {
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
    const first = childrenOf(this.node).find((child) => isUsable(toggleOn(child)));
    if (first) toggleOn(first)!.isChecked = true;
  }

  override onEnable(): void {
    this.#candidates = new Set(this.activeToggles());
    this.#listening.on(this.node, ['child-added'], this.#onChildAdded);
    this.#listening.on(this.node, ['child-removed'], this.#onChildRemoved);
    this.ensureValidState();
  }

  override onDisable(): void {
    this.#candidates = null;
    this.#listening.clear();
  }

  /** @internal */
  [fieldChanged](): void {
    if (this.enabledInHierarchy) this.ensureValidState();
  }

  /** @internal */
  [noteToggle](toggle: Toggle): void {
    if (toggle.isChecked) this.#candidates?.add(toggle);
    else this.#candidates?.delete(toggle);
  }

  /** @internal */
  [toggleJoined](toggle: Toggle): void {
    this[noteToggle](toggle);
    if (this.#candidates) this.ensureValidState();
  }

  #isCheckedMember(toggle: Toggle): boolean {
    return toggle.isChecked && isUsable(toggle) && toggle.node.parent === this.node;
  }

  #checked(): Toggle[] {
    const checked = [...(this.#candidates ?? this.toggleItems)].filter((toggle) =>
      this.#isCheckedMember(toggle),
    );
    // A toggle that is dropped here reports again when it is enabled, added or checked.
    if (this.#candidates) this.#candidates = new Set(checked);
    return checked;
  }

  #onChildAdded(child: Node): void {
    const toggle = toggleOn(child);
    if (toggle) this[toggleJoined](toggle);
  }

  #onChildRemoved(): void {
    if (this.#candidates?.size) this.ensureValidState();
  }
}
