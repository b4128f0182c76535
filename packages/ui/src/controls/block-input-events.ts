import { _decorator, Component, NodeEventType } from '@copra/core';
import { Listening, swallow } from '../parts/listening';

const isTouchOrMouse = (type: string): boolean => /^(touch|mouse)/.test(type);

/**
 * Keeps touches and the mouse on this node's rectangle from the nodes behind it and from bubbling
 * to its ancestors, as a dialog needs. Its children work as usual.
 */
@_decorator.ccclass('cc.BlockInputEvents')
export class BlockInputEvents extends Component {
  readonly #listening = new Listening(this);

  override onEnable(): void {
    this.#listening.on(this.node, Object.values(NodeEventType).filter(isTouchOrMouse), swallow);
  }

  override onDisable(): void {
    this.#listening.clear();
  }
}
