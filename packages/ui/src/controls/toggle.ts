import { _decorator } from '@copra/core';
import type { EventHandler } from '@copra/core';
import { field, fieldChanged, flag, notify, optional, stored } from '@copra/core/internal';
import { Sprite } from '@copra/render';
import { callHandlers } from '../parts/listening';
import { handlerList, nodeOf } from '../parts/fields';
import { Button, ButtonEventType } from './button';
import { noteToggle, ToggleContainer, toggleJoined } from './toggle-container';

export enum ToggleEventType {
  /** Emitted on the toggle's node, with the toggle. */
  TOGGLE = 'toggle',
}

/** A check box: a Button that flips when clicked. Under a ToggleContainer it is a radio button. */
@_decorator.ccclass('cc.Toggle')
export class Toggle extends Button {
  static override readonly EventType = { ...ToggleEventType, ...ButtonEventType };

  /** Called with the toggle, after `toggle` is emitted. */
  @stored(handlerList) checkEvents: EventHandler[] = [];
  /** A Sprite on a node of its own, which is active just while the toggle is checked. */
  @field(optional(Sprite, 'Sprite')) checkMark: Sprite | null = null;
  @stored(flag) protected _isChecked = true;

  /** True at first. A change, by code too, emits `toggle` and calls `checkEvents`. */
  get isChecked(): boolean {
    return this._isChecked;
  }
  set isChecked(value: boolean) {
    this.#set(!!value, true);
  }

  /** The ToggleContainer on the parent, if there is one. */
  get _toggleContainer(): ToggleContainer | null {
    return this.node?.parent?.getComponent(ToggleContainer) ?? null;
  }

  /** Sets `isChecked`, with no event from this toggle, its siblings or its container. */
  setIsCheckedWithoutNotify(value: boolean): void {
    this.#set(!!value, false);
  }

  /** Makes the check mark agree with `isChecked`. */
  playEffect(): void {
    const mark = nodeOf(this.checkMark);
    if (mark) mark.active = this._isChecked;
  }

  override onEnable(): void {
    super.onEnable();
    this.node.on(ButtonEventType.CLICK, this.#flip, this);
    this.playEffect();
    // It may have been added to a node that was in the group already.
    this.#container()?.[toggleJoined](this);
  }

  override onDisable(): void {
    super.onDisable();
    this.node.off(ButtonEventType.CLICK, this.#flip, this);
  }

  /** @internal */
  override [fieldChanged](key: string): void {
    if (key === 'checkMark') this.playEffect();
    else super[fieldChanged](key);
  }

  /** @internal */
  override __onAttached(): void {
    this.#container()?.[noteToggle](this);
  }

  #container(): ToggleContainer | null {
    const container = this._toggleContainer;
    return container?.enabled ? container : null;
  }

  #flip(): void {
    this.isChecked = !this._isChecked;
  }

  #set(checked: boolean, announce: boolean): void {
    if (checked === this._isChecked) return;
    this._isChecked = checked;
    const container = this.#container();
    container?.[noteToggle](this);
    if (container && (checked || !(container.allowSwitchOff || container.anyTogglesChecked()))) {
      this._isChecked = true;
      container[noteToggle](this);
      container.notifyToggleCheck(this, announce);
    }
    this.playEffect();
    if (!announce || !this.node) return;
    notify(this.node, ToggleEventType.TOGGLE, this);
    callHandlers(this.node, this.checkEvents, this);
  }
}
