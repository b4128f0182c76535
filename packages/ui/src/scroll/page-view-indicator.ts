import { _decorator, Color, Component, Node, Size, UITransform } from '@copra/core';
import {
  childrenOf,
  field,
  fieldChanged,
  finite,
  oneOf,
  optional,
  savedWithPublicNames,
  size,
} from '@copra/core/internal';
import { Sprite, SpriteFrame } from '@copra/render';
import { Layout } from '../layout/layout';
import type { PageView } from './page-view';

export enum PageDirection {
  HORIZONTAL,
  VERTICAL,
}

const MARK = 'PAGE_MARK';
const DIMMED = 127;

/** Shows a mark for each page of a PageView, and dims all but the current page's. */
@_decorator.ccclass('cc.PageViewIndicator')
@_decorator.executionOrder(110)
@_decorator.requireComponent(UITransform)
@savedWithPublicNames
export class PageViewIndicator extends Component {
  static readonly Direction = PageDirection;

  /** The picture of each mark. */
  @field(optional(SpriteFrame, 'SpriteFrame')) spriteFrame: SpriteFrame | null = null;
  @field(oneOf(PageDirection)) direction = PageDirection.HORIZONTAL;
  /** The size of each mark. It is copied when assigned. */
  @field(size) cellSize = new Size(20, 20);
  /** The gap between two marks. */
  @field(finite) spacing = 0;

  #pageView: PageView | null = null;

  /** Here for subclasses, which call `super.onLoad()` in Cocos. */
  override onLoad(): void {}

  /** Called by the page view that the indicator is assigned to. */
  setPageView(pageView: PageView | null): void {
    this.#pageView = pageView;
    this[fieldChanged]();
  }

  /** Makes the marks agree with the page view's current page. */
  _changedState(): void {
    this.#marks().forEach((mark, index) => {
      const sprite = mark.getComponent(Sprite);
      if (!sprite) return;
      const { r, g, b } = sprite.color;
      sprite.color = new Color(r, g, b, index === this.#pageView?.curPageIdx ? 255 : DIMMED);
    });
  }

  /** @internal */
  [fieldChanged](): void {
    if (!this.isValid) return;
    const { node } = this;
    const count = this.#pageView?.isValid ? this.#pageView.getPages().length : 0;
    const marks = this.#marks();
    for (const extra of marks.splice(count)) {
      extra.removeFromParent();
      extra.destroy();
    }
    if (count === 0) return;
    while (marks.length < count) marks.push(new Node(MARK));
    for (const mark of marks) {
      const sprite = mark.getComponent(Sprite) ?? mark.addComponent(Sprite);
      sprite.sizeMode = Sprite.SizeMode.CUSTOM;
      sprite.spriteFrame = this.spriteFrame;
      mark.setContentSize(this.cellSize);
      mark.setPosition(0, 0);
      mark.layer = node.layer;
      mark.parent = node;
    }
    const layout = node.getComponent(Layout) ?? node.addComponent(Layout);
    const isRow = this.direction === PageDirection.HORIZONTAL;
    layout.type = isRow ? Layout.Type.HORIZONTAL : Layout.Type.VERTICAL;
    layout.resizeMode = Layout.ResizeMode.CONTAINER;
    layout.spacingX = layout.spacingY = this.spacing;
    layout.updateLayout(true);
    this._changedState();
  }

  #marks(): Node[] {
    return this.isValid ? childrenOf(this.node).filter(({ name }) => name === MARK) : [];
  }
}
