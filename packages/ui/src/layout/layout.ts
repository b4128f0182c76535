import { _decorator, Component, isValid, Size, UITransform } from '@copra/core';
import type { Node } from '@copra/core';
import {
  check,
  childrenOf,
  field,
  fieldChanged,
  finite,
  flag,
  notify,
  number,
  oneOf,
  size,
  stored,
} from '@copra/core/internal';
import type { Axis } from '../parts/axis';
import { widened } from '../parts/fields';
import { Listening, RECTANGLE_EVENTS } from '../parts/listening';
import { layoutSystem } from './layout-system';
import type { Job } from './layout-system';
import { Flow, mainAxisOf } from './flow';
import {
  LayoutAxisDirection,
  LayoutConstraint,
  LayoutHorizontalDirection,
  LayoutResizeMode,
  LayoutType,
  LayoutVerticalDirection,
} from './layout-enums';

/** Notifies the widgets on and under a node that its Layout may now govern other things. */
export const LAYOUT_CHANGED = 'copra-layout-changed';

const CHILD_EVENTS = [
  ...RECTANGLE_EVENTS,
  'active-changed',
  'component-added',
  'component-removed',
];

/** Lines up a node's active 2D children in a row, a column or a grid, before the frame is drawn. */
@_decorator.ccclass('cc.Layout')
@_decorator.requireComponent(UITransform)
export class Layout extends Component {
  static readonly Type = LayoutType;
  static readonly ResizeMode = LayoutResizeMode;
  static readonly AxisDirection = LayoutAxisDirection;
  static readonly VerticalDirection = LayoutVerticalDirection;
  static readonly HorizontalDirection = LayoutHorizontalDirection;
  static readonly Constraint = LayoutConstraint;

  @field(oneOf(LayoutType), { savedAs: '_layoutType' }) type = LayoutType.NONE;
  /** A row resizes widths only and a column heights only. A grid's container grows by its lines. */
  @field(oneOf(LayoutResizeMode)) resizeMode = LayoutResizeMode.NONE;
  @field(oneOf(LayoutHorizontalDirection))
  horizontalDirection = LayoutHorizontalDirection.LEFT_TO_RIGHT;
  @field(oneOf(LayoutVerticalDirection))
  verticalDirection = LayoutVerticalDirection.TOP_TO_BOTTOM;
  @field(finite) paddingLeft = 0;
  @field(finite) paddingRight = 0;
  @field(finite) paddingTop = 0;
  @field(finite) paddingBottom = 0;
  @field(finite) spacingX = 0;
  @field(finite) spacingY = 0;
  @stored(flag, 'alignHorizontal') protected _isAlign = false;
  /** Whether a child takes the room of its scaled size. */
  @field(flag) affectedByScale = false;
  /** Whether a grid fills rows or columns. */
  @field(oneOf(LayoutAxisDirection)) startAxis = LayoutAxisDirection.HORIZONTAL;
  /** The size of a grid's children in `CHILDREN` mode. It is copied when assigned. */
  @field(size) cellSize: Readonly<Size> = new Size(40, 40);
  /** Gives a grid `constraintNum` rows or columns, in place of wrapping at its edge. */
  @field(oneOf(LayoutConstraint)) constraint = LayoutConstraint.NONE;
  @field(widened(number({ min: 1, whole: true }), Number.isFinite)) constraintNum = 2;

  readonly #flow = new Flow(this);
  readonly #listening = new Listening(this);
  readonly #children = new Map<Node, Listening>();
  #job: Job | null = null;
  #dirty = true;
  #running = false;

  /** In a row, also sets each child's y to 0. It is one setting with `alignVertical`. */
  get alignHorizontal(): boolean {
    return this._isAlign;
  }
  set alignHorizontal(value: boolean) {
    if (this.type !== LayoutType.VERTICAL) this.#setAligned(value);
  }

  /** In a column, also sets each child's x to 0. */
  get alignVertical(): boolean {
    return this._isAlign;
  }
  set alignVertical(value: boolean) {
    if (this.type !== LayoutType.HORIZONTAL) this.#setAligned(value);
  }

  /** Assigns all four paddings, and reads the left one. */
  get padding(): number {
    return this.paddingLeft;
  }
  set padding(value: number) {
    value = check(finite, value, this.padding, this, 'padding');
    this.paddingLeft = this.paddingRight = this.paddingTop = this.paddingBottom = value;
  }

  /**
   * Lays out now, for code that needs the result before the frame ends.
   *
   * @param force Also if nothing is known to have changed, as after a script moved a child.
   */
  updateLayout(force = false): void {
    // A layout that is off follows no changes, so it cannot know that there were none.
    if (this.#running || !(force || this.#dirty || !this.#job)) return;
    this.#dirty = false;
    this.#running = true;
    try {
      this.#flow.run();
    } finally {
      this.#running = false;
    }
  }

  /** @internal Whether it sets its children's positions along `axis`. */
  __places(axis: Axis): boolean {
    if (this.type === LayoutType.NONE) return false;
    if (this.type === LayoutType.GRID || axis === mainAxisOf(this)) return true;
    return this._isAlign;
  }

  /** @internal Whether it resizes along `axis`, in the given mode. */
  __resizes(axis: Axis, mode: LayoutResizeMode): boolean {
    if (this.type === LayoutType.NONE || this.resizeMode !== mode) return false;
    if (this.type !== LayoutType.GRID) return axis === mainAxisOf(this);
    return mode === LayoutResizeMode.CHILDREN || axis !== mainAxisOf(this);
  }

  /** @internal */
  [fieldChanged](): void {
    if (!this.#job) return;
    this.#invalidate();
    notify(this.node, LAYOUT_CHANGED);
  }

  protected override onEnable(): void {
    const { node } = this;
    this.#job = { node, queued: false, run: () => this.#job && this.updateLayout() };
    enabledLayouts.set(node, this);
    this.#listening.on(node, [...RECTANGLE_EVENTS, 'sibling-order-changed'], this.#invalidate);
    this.#listening.on(node, ['child-added', 'child-removed'], this.#trackChild);
    for (const child of childrenOf(node)) this.#trackChild(child);
    this[fieldChanged]();
  }

  protected override onDisable(): void {
    this.#job = null;
    this.#listening.clear();
    for (const listening of this.#children.values()) listening.clear();
    this.#children.clear();
    if (enabledLayouts.get(this.node) === this) enabledLayouts.delete(this.node);
    notify(this.node, LAYOUT_CHANGED);
  }

  #setAligned(aligned: boolean): void {
    this._isAlign = !!aligned;
    this[fieldChanged]();
  }

  #trackChild(child: Node): void {
    this.#children.get(child)?.clear();
    this.#children.delete(child);
    // A child that is being destroyed still names its parent.
    if (child.parent === this.node && isValid(child, true)) {
      const listening = new Listening(this);
      listening.on(child, CHILD_EVENTS, this.#invalidate);
      listening.on(child, ['scale-changed'], this.#onChildScaled);
      this.#children.set(child, listening);
    }
    this.#invalidate();
  }

  #onChildScaled(): void {
    if (this.affectedByScale) this.#invalidate();
  }

  #invalidate(): void {
    this.#dirty = true;
    const handsDown = this.resizeMode === LayoutResizeMode.CHILDREN;
    if (this.#job) layoutSystem().request(this.#job, handsDown ? 'downward' : 'upward');
  }
}

export const enabledLayouts = /* @__PURE__ */ new WeakMap<Node, Layout>();
