import { _decorator, Component } from '@copra/core';
import type { Color, Vec2 } from '@copra/core';
import { pathOf, refuse } from '@copra/core/internal';
import { Label } from './label';

const { ccclass, requireComponent } = _decorator;

function labelOf(effect: Component): Label {
  const label = effect.getComponent(Label);
  if (label) return label;
  refuse(new Error(`${pathOf(effect.node)}: an outline or a shadow needs a Label. Add one first.`));
  return new Label();
}

/** Switches on the outline of its node's Label, whose properties it forwards. */
@ccclass('cc.LabelOutline')
@requireComponent(Label)
export class LabelOutline extends Component {
  get color(): Readonly<Color> {
    return labelOf(this).outlineColor;
  }
  set color(value: Readonly<Color>) {
    labelOf(this).outlineColor = value;
  }

  get width(): number {
    return labelOf(this).outlineWidth;
  }
  set width(value: number) {
    labelOf(this).outlineWidth = value;
  }

  override onEnable(): void {
    labelOf(this).enableOutline = true;
  }

  override onDisable(): void {
    const label = this.getComponent(Label);
    if (label) label.enableOutline = false;
  }
}

/** Switches on the shadow of its node's Label, whose properties it forwards. */
@ccclass('cc.LabelShadow')
@requireComponent(Label)
export class LabelShadow extends Component {
  get color(): Readonly<Color> {
    return labelOf(this).shadowColor;
  }
  set color(value: Readonly<Color>) {
    labelOf(this).shadowColor = value;
  }

  get offset(): Readonly<Vec2> {
    return labelOf(this).shadowOffset;
  }
  set offset(value: Readonly<Vec2>) {
    labelOf(this).shadowOffset = value;
  }

  get blur(): number {
    return labelOf(this).shadowBlur;
  }
  set blur(value: number) {
    labelOf(this).shadowBlur = value;
  }

  override onEnable(): void {
    labelOf(this).enableShadow = true;
  }

  override onDisable(): void {
    const label = this.getComponent(Label);
    if (label) label.enableShadow = false;
  }
}
