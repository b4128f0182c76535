import { _decorator, Color, Component, UITransform } from '@copra/core';
import { notify } from '@copra/core/internal';
import { checkColor } from '../checks';
import { DrawItem, Redraw } from './draw-item';
import { scratchGeometry } from './geometry-2d';
import type { Geometry2D } from './geometry-2d';
import { setAlpha } from './inherited';

const { ccclass, property, requireComponent } = _decorator;

/** The base of the 2D components that draw. They are drawn in tree order, parents first. */
@ccclass('cc.UIRenderer')
@requireComponent(UITransform)
export class UIRenderer extends Component {
  @property protected _color = new Color(255, 255, 255, 255);
  /** @internal Null while it is not enabled. */
  _item: DrawItem | null = null;

  /**
   * Tints what is drawn. Its alpha also fades the node's descendants. Assigning copies the value,
   * and a change emits `color-changed` on the node.
   */
  get color(): Readonly<Color> {
    return this._color;
  }
  set color(value: Readonly<Color>) {
    // Its own colour comes back when a script has changed it in place.
    if (value !== this._color && this._color.equals(checkColor(this, 'color', value))) return;
    this._color.set(value);
    if (this._item) {
      this._item.watch.mark(Redraw.Paint);
      setAlpha(this.node, this, this._color.a / 255);
    }
    if (this.node) notify(this.node, 'color-changed', this._color);
  }

  /** @internal */
  get _tint(): Readonly<Color> {
    return this._color;
  }

  /** @internal */
  get _followsDensity(): boolean {
    return false;
  }

  /** Has it built afresh before it is next drawn. Its own setters do so already. */
  markForUpdateRenderData(enable = true): void {
    if (enable) this._item?.watch.mark(Redraw.Shape);
  }

  /** Gives the node a UITransform again, if it has lost its own. */
  override onLoad(): void {
    if (!this.getComponent(UITransform)) this.addComponent(UITransform);
  }

  override onEnable(): void {
    this._item ??= new DrawItem(this);
    setAlpha(this.node, this, this._color.a / 255);
  }

  override onDisable(): void {
    this.withdraw();
  }

  override onDestroy(): void {
    this.withdraw();
  }

  /** @internal */
  _build(_density: number): Geometry2D {
    return scratchGeometry.clear();
  }

  /** @internal Passes a property's new value through, and redraws if it differs from the old. */
  _noteChange<T>(old: T, value: T): T {
    if (value !== old) this.markForUpdateRenderData();
    return value;
  }

  private withdraw(): void {
    this._item?.remove();
    this._item = null;
    setAlpha(this.node, this, 1);
  }
}
