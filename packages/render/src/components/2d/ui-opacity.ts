import { _decorator, Component } from '@copra/core';
import { field, number } from '@copra/core/internal';
import { setAlpha } from './inherited';

const { ccclass, disallowMultiple } = _decorator;

function fade(veil: UIOpacity): void {
  if (veil.enabledInHierarchy) setAlpha(veil.node, veil, veil.opacity / 255);
}

/** Fades all that is drawn in 2D on its node and below. Nested opacities multiply. */
@ccclass('cc.UIOpacity')
@disallowMultiple
export class UIOpacity extends Component {
  /** From 0, invisible, to 255; other values are clamped. An invisible node can still be hit. */
  @field(number({ min: 0, max: 255, clamps: true }), { changed: fade }) opacity = 255;

  override onEnable(): void {
    setAlpha(this.node, this, this.opacity / 255);
  }

  override onDisable(): void {
    setAlpha(this.node, this, 1);
  }
}
