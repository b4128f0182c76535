import { _decorator, clamp, isValid, Vec2 } from '@copra/core';
import type { EventHandler, IVec2Like, Node } from '@copra/core';
import {
  childrenOf,
  field,
  fieldChanged,
  fraction,
  nonNegative,
  notify,
  oneOf,
  optional,
  savedWithPublicNames,
  stored,
  uiTransformOf,
} from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';
import { Layout } from '../layout/layout';
import { X, Y } from '../parts/axis';
import type { Axis } from '../parts/axis';
import { handlerList } from '../parts/fields';
import { callHandlers, Listening } from '../parts/listening';
import { PageDirection, PageViewIndicator } from './page-view-indicator';
import { ScrollViewEventType } from './scroll-events';
import { ScrollView } from './scroll-view';

export enum PageSizeMode {
  /** Every page gets the size of the view. */
  Unified,
  /** Pages keep their sizes, and the current page is centred. */
  Free,
}

export enum PageViewEventType {
  /** Emitted on the page view's node, with the page view, as it arrives at another page. */
  PAGE_TURNING = 'page-turning',
}

const speedLimit: Rule = /* @__PURE__ */ Object.assign({}, nonNegative, {
  accepts: (value: unknown) => value === Infinity || nonNegative.accepts(value),
});

/**
 * A ScrollView that comes to rest on one page. The pages are the children of `content`, which a
 * Layout should line up. A drag turns at most one page, and the wheel turns none.
 */
@_decorator.ccclass('cc.PageView')
@savedWithPublicNames
export class PageView extends ScrollView {
  static override readonly EventType = { ...PageViewEventType, ...ScrollViewEventType };
  static readonly SizeMode = PageSizeMode;
  static readonly Direction = PageDirection;

  /** Called with the page view and `'page-turning'`, before that event is emitted. */
  @stored(handlerList) pageEvents: EventHandler[] = [];
  @field(oneOf(PageSizeMode)) sizeMode = PageSizeMode.Unified;
  /** It sets `horizontal` and `vertical`. */
  @field(oneOf(PageDirection)) direction = PageDirection.HORIZONTAL;
  /** The share of a page by which a slow drag turns it. */
  @field(fraction) scrollThreshold = 0.5;
  /** A short drag turns the page too, if its units per second times `1 - brake` are more. */
  @field(speedLimit) autoPageTurningThreshold = 100;
  /** The seconds that a page takes to come to rest after a drag. */
  @field(nonNegative) pageTurningSpeed = 0.3;
  /** The share of its way that a turn has left at `page-turning`. */
  @field(fraction) pageTurningEventTiming = 0.1;
  @field(optional(PageViewIndicator, 'PageViewIndicator')) indicator: PageViewIndicator | null =
    null;

  protected _curPageIdx = 0;

  readonly #listening = new Listening(this);
  /** The page that `page-turning` last reported. */
  #reported = 0;
  /** Whether a script has added or removed pages directly. */
  #stale = false;

  /** It changes as soon as a turn begins. */
  get curPageIdx(): number {
    return this._curPageIdx;
  }

  getCurrentPageIndex(): number {
    return this._curPageIdx;
  }

  /** Scrolls to a page in one second. */
  setCurrentPageIndex(index: number): void {
    this.scrollToPage(index, 1);
  }

  /** An index without a page does nothing. A time of 0 jumps. */
  scrollToPage(index: number, timeInSecond = 0.3): void {
    const pages = this.getPages();
    if (!pages[index]) return;
    this._curPageIdx = Number(index);
    if (this.#stale) this.#fitPages(false);
    const travel = this.#travelTo(pages, this._curPageIdx);
    this.scrollToOffset(new Vec2(travel, travel), timeInSecond);
    this.indicator?._changedState();
  }

  /** In a new array. */
  getPages(): Node[] {
    const { content } = this;
    return content?.isValid ? childrenOf(content).filter((page) => isValid(page, true)) : [];
  }

  addPage(page: Node): void {
    this.insertPage(page, Infinity);
  }

  /** A node that is a page already stays where it is. */
  insertPage(page: Node, index: number): void {
    const { content } = this;
    if (!content || !page || page.parent === content || !(index >= 0)) return;
    content.insertChild(page, Math.min(index, childrenOf(content).length));
    this.#fitPages();
  }

  /** It does not destroy the page. */
  removePage(page: Node): void {
    if (!page || page.parent !== this.content) return;
    page.removeFromParent();
    this.#fitPages();
  }

  removePageAtIndex(index: number): void {
    this.removePage(this.getPages()[index]);
  }

  removeAllPages(): void {
    this.content?.removeAllChildren();
    this.#fitPages();
  }

  override getScrollEndedEventTiming(): number {
    return this.pageTurningEventTiming;
  }

  /** Here for subclasses, which call `super.onLoad()` in Cocos. */
  override onLoad(): void {}

  override onEnable(): void {
    this.#applyDirection();
    super.onEnable();
    this.#listen();
  }

  override onDisable(): void {
    this.#listening.clear();
    super.onDisable();
  }

  override update(dt: number): void {
    if (this.#stale) this.#fitPages();
    super.update(dt);
    if (!this.isAutoScrolling()) this.#report();
  }

  /** @internal */
  override [fieldChanged](key: string, previous: unknown): void {
    super[fieldChanged](key, previous);
    if (key === 'direction') this.#applyDirection();
    if (key === 'indicator') (previous as PageViewIndicator | null)?.setPageView(null);
    if (/^(content|direction|sizeMode|indicator)$/.test(key) && this.enabledInHierarchy)
      this.#listen();
  }

  /** @internal */
  override __letGo(dragged: IVec2Like, speed: IVec2Like): boolean {
    if (!this.enabledInHierarchy) return false;
    const { key } = this.#axis();
    const pages = this.getPages();
    const from = this._curPageIdx;
    const step = Math.sign(dragged[key]);
    let to = from;
    if (step !== 0 && pages[from + step]) {
      const distance = Math.abs(this.#travelTo(pages, from + step) - this.#travelTo(pages, from));
      const isFar = Math.abs(dragged[key]) >= distance * this.scrollThreshold;
      const flick = step * speed[key] * (1 - this.brake);
      if (isFar || flick > this.autoPageTurningThreshold) to += step;
    }
    const { travel, overshoot } = this.__along(this.#axis());
    // Beyond the first or the last page, the content bounces back as in any ScrollView.
    if (!pages[to] || (to === from && overshoot !== 0)) return false;
    const rests = to === from && Math.abs(travel - this.#travelTo(pages, to)) < 0.01;
    if (!rests) this.scrollToPage(to, this.pageTurningSpeed);
    return true;
  }

  protected override _onMouseWheel(): void {}

  #axis(): Axis {
    return this.direction === PageDirection.HORIZONTAL ? X : Y;
  }

  #applyDirection(): void {
    this.horizontal = this.#axis() === X;
    this.vertical = !this.horizontal;
  }

  #listen(): void {
    const listening = this.#listening;
    listening.clear();
    listening.on(this.node, [ScrollViewEventType.SCROLL_ENG_WITH_THRESHOLD], this.#report);
    listening.on(this.content, ['child-added', 'child-removed'], this.#markStale);
    listening.on(this.view?.node ?? null, ['size-changed'], () => this.#fitPages());
    this.#fitPages();
  }

  #markStale(): void {
    this.#stale = true;
  }

  /** The travel at which the view rests on a page. */
  #travelTo(pages: readonly Node[], index: number): number {
    const axis = this.#axis();
    const { viewLength } = this.__along(axis);
    if (this.sizeMode === PageSizeMode.Unified) return index * viewLength;
    const page = pages[index];
    const content = this.content as Node;
    const centre =
      axis.position(page) + (0.5 - axis.anchor(page)) * axis.size(page) * axis.scale(page);
    const fromLowEdge = centre - axis.lowEdge(content);
    return axis.pick(fromLowEdge, axis.size(content) - fromLowEdge) - viewLength / 2;
  }

  /** Takes in a change of the pages or of the view. */
  #fitPages(aligns = true): void {
    const { view, content } = this;
    this.#stale = false;
    if (!view || !content) return;
    const pages = this.getPages();
    const layout = content.getComponent(Layout);
    if (this.sizeMode === PageSizeMode.Unified) {
      for (const page of pages) uiTransformOf(page)?.setContentSize(view.width, view.height);
    } else if (layout && pages.length > 0) {
      // The room that the first and the last page need to reach the centre.
      const axis = this.#axis();
      const roomFor = (page: Node): number => (axis.size(view.node) - axis.size(page)) / 2;
      layout[axis.pick('paddingLeft', 'paddingTop')] = roomFor(pages[0]);
      layout[axis.pick('paddingRight', 'paddingBottom')] = roomFor(pages[pages.length - 1]);
    }
    if (layout?.enabled) layout.updateLayout();
    const index = clamp(this._curPageIdx, 0, Math.max(0, pages.length - 1));
    if (index !== this._curPageIdx) this._curPageIdx = this.#reported = index;
    this.indicator?.setPageView(this);
    if (aligns && !this.__held)
      this.scrollToPage(index, this.isAutoScrolling() ? this.pageTurningSpeed : 0);
  }

  #report(): void {
    if (this.#reported === this._curPageIdx) return;
    this.#reported = this._curPageIdx;
    callHandlers(this.node, this.pageEvents, this, PageViewEventType.PAGE_TURNING);
    notify(this.node, PageViewEventType.PAGE_TURNING, this);
  }
}
