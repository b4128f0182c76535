import { _decorator, clamp, Component } from '@copra/core';
import { checkFinite } from '../checks';
import { setAlpha } from './inherited';

const { ccclass, disallowMultiple, property } = _decorator;

/** Fades all that is drawn in 2D on its node and below. Nested opacities multiply. */
@ccclass('cc.UIOpacity')
@disallowMultiple
export class UIOpacity extends Component {
  @property private _opacity = 255;

  /** From 0, invisible, to 255; other values are clamped. An invisible node can still be hit. */
  get opacity(): number {
    return this._opacity;
  }
  set opacity(value: number) {
    this._opacity = clamp(checkFinite(this, 'opacity', value), 0, 255);
    if (this.enabledInHierarchy) setAlpha(this.node, this, this._opacity / 255);
  }

  override onEnable(): void {
    setAlpha(this.node, this, this._opacity / 255);
  }

  override onDisable(): void {
    setAlpha(this.node, this, 1);
  }
}
