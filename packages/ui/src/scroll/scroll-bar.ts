import { _decorator, clamp, clamp01, Component, UITransform, Vec2 } from '@copra/core';
import {
  field,
  fieldChanged,
  flag,
  nonNegative,
  oneOf,
  optional,
  stored,
} from '@copra/core/internal';
import { Sprite, UIOpacity } from '@copra/render';
import { X, Y } from '../parts/axis';
import { Listening, RECTANGLE_EVENTS } from '../parts/listening';
import { nodeOf } from '../parts/fields';
import type { ScrollView } from './scroll-view';
import { ViewGroup } from './view-group';

export enum ScrollBarDirection {
  HORIZONTAL,
  VERTICAL,
}

/** How much faster the handle shrinks for content pulled past an edge than for longer content. */
const SQUEEZE = 20;

/**
 * Shows where a ScrollView's content is, by a handle inside its node's rectangle. It cannot be
 * dragged. It hides through a UIOpacity on its node, and is hidden while the content fits.
 */
@_decorator.ccclass('cc.ScrollBar')
@_decorator.executionOrder(110)
@_decorator.requireComponent([UITransform, UIOpacity])
export class ScrollBar extends Component {
  static readonly Direction = ScrollBarDirection;

  /** A Sprite on a child. The bar sets its length and its place. */
  @field(optional(Sprite, 'Sprite')) handle: Sprite | null = null;
  /** Set by the ScrollView that the bar is assigned to. */
  @field(oneOf(ScrollBarDirection)) direction = ScrollBarDirection.HORIZONTAL;
  /** Whether it fades out when the content rests. */
  @field(flag) enableAutoHide = false;
  /** The seconds that the fade takes. */
  @field(nonNegative) autoHideTime = 1;

  // By its base class, since ScrollView imports this file.
  @stored(optional(ViewGroup, 'ScrollView')) protected _scrollView: ScrollView | null = null;

  readonly #listening = new Listening(this);
  #needed = true;
  #touched = false;
  /** From 0, hidden, to 1. */
  #presence = 1;

  hide(): void {
    this.#present(0);
  }

  /** Shows it, until it next fades. */
  show(): void {
    this.#present(1);
  }

  /** Called by the scroll view, when the bar is assigned to it. */
  setScrollView(scrollView: ScrollView | null): void {
    this._scrollView = scrollView;
    this[fieldChanged]();
  }

  /** Called by the scroll view, with how far its content is past the edges. */
  onScroll(outOfBoundary: Readonly<Vec2>): void {
    this.#fit(outOfBoundary);
    this.show();
  }

  /** Called by the scroll view. The bar does not fade while a finger is down. */
  onTouchBegan(): void {
    this.#touched = true;
  }

  /** Called by the scroll view. */
  onTouchEnded(): void {
    this.#touched = false;
  }

  /** @internal Takes in a new size of the content or the view, without waking a faded bar. */
  __refit(): void {
    this.#fit(Vec2.ZERO);
    this.#present(this.#presence);
  }

  /** @internal */
  [fieldChanged](): void {
    this.#presence = this.enableAutoHide ? 0 : 1;
    this.__refit();
  }

  /** A bar that Cocos saved has no UIOpacity. */
  protected override onLoad(): void {
    if (!this.getComponent(UIOpacity)) this.addComponent(UIOpacity);
  }

  protected override onEnable(): void {
    this.#listening.on(this.node, RECTANGLE_EVENTS, this.__refit);
    this[fieldChanged]();
  }

  protected override onDisable(): void {
    this.#listening.clear();
  }

  protected override update(dt: number): void {
    if (this.#presence === 0 || this.#touched || !this.enableAutoHide) return;
    const { autoHideTime } = this;
    this.#present(autoHideTime > 0 ? Math.max(0, this.#presence - dt / autoHideTime) : 0);
  }

  #present(presence: number): void {
    this.#presence = presence;
    const fader = this.isValid ? this.getComponent(UIOpacity) : null;
    if (fader) fader.opacity = this.#needed ? 255 * presence : 0;
  }

  #fit(outOfBoundary: Readonly<Vec2>): void {
    if (!this._scrollView?.isValid || !this.isValid) return;
    const axis = this.direction === ScrollBarDirection.HORIZONTAL ? X : Y;
    const { viewLength, range, travel } = this._scrollView.__along(axis);
    const handle = nodeOf(this.handle);
    this.#needed = range > 0;
    if (!handle || range === 0) return;
    const { node } = this;
    const track = axis.size(node);
    const shown = viewLength / (viewLength + range + SQUEEZE * Math.abs(outOfBoundary[axis.key]));
    const thickness = axis.pick(Y, X).size(handle);
    const length = clamp(track * shown, Math.min(thickness, track), track);
    const share = clamp01(travel / range);
    const low = axis.lowEdge(node) + (track - length) * axis.pick(share, 1 - share);
    axis.resize(handle, length);
    axis.moveOn(node, handle, low + axis.anchor(handle) * length);
  }
}
