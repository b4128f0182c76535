import { _decorator, Component, sys, view } from '@copra/core';
import { field, fieldChanged, flag, viewMetrics } from '@copra/core/internal';
import { X, Y } from '../parts/axis';
import { Widget } from './widget';

/**
 * Stretches its node over the part of the screen that no notch covers, through the node's Widget.
 * The node's parent must fill the screen. The node keeps its position, so its children stay put.
 */
@_decorator.ccclass('cc.SafeArea')
@_decorator.executionOrder(110)
@_decorator.requireComponent(Widget)
export class SafeArea extends Component {
  /** Whether opposite edges get the same margin. */
  @field(flag) symmetric = true;

  override onEnable(): void {
    view.on('canvas-resize', this.updateArea, this);
    view.on('design-resolution-changed', this.updateArea, this);
    this.updateArea();
  }

  override onDisable(): void {
    view.targetOff(this);
  }

  /** Fits the node now. The component also does so whenever the screen changes. */
  updateArea(): void {
    const { node } = this;
    const widget = node.getComponent(Widget);
    if (!widget) return;
    widget.updateAlignment();
    const origin = node.getPosition();
    const { visible } = viewMetrics;
    const safe = sys.getSafeAreaRect(this.symmetric);
    widget.isAlignTop = widget.isAlignBottom = widget.isAlignLeft = widget.isAlignRight = true;
    widget.isAbsoluteTop = widget.isAbsoluteBottom = true;
    widget.isAbsoluteLeft = widget.isAbsoluteRight = true;
    widget.top = visible.yMax - safe.yMax;
    widget.bottom = safe.yMin - visible.yMin;
    widget.left = safe.xMin - visible.xMin;
    widget.right = visible.xMax - safe.xMax;
    widget.updateAlignment();
    const [anchorX, anchorY] = [X, Y].map((axis) => {
      const extent = axis.size(node) * axis.scale(node);
      return axis.anchor(node) + (extent && (origin[axis.key] - axis.position(node)) / extent);
    });
    node.setAnchorPoint(anchorX, anchorY);
    widget.updateAlignment();
  }

  /** @internal */
  [fieldChanged](): void {
    if (this.enabledInHierarchy) this.updateArea();
  }
}
