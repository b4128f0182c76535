import { _decorator, Component, UITransform, view } from '@copra/core';
import type { Node } from '@copra/core';
import {
  field,
  fieldChanged,
  finite,
  flag,
  number,
  oneOf,
  pathOf,
  stored,
  warnOnce,
} from '@copra/core/internal';
import { X, Y } from '../parts/axis';
import type { Axis } from '../parts/axis';
import { Listening, RECTANGLE_EVENTS } from '../parts/listening';
import { accessor, optionalNode } from '../parts/fields';
import { align, isBeingStretched, referenceSize } from './alignment';
import { layoutSystem } from './layout-system';
import type { Job } from './layout-system';
import { LAYOUT_CHANGED } from './layout';

/** When a widget aligns, besides when it is enabled and when one of its properties is assigned. */
export enum AlignMode {
  /** At no other time. */
  ONCE,
  /** Whenever its node or what it aligns to changes. */
  ALWAYS,
  /** When the canvas is resized, or another Widget stretches what it aligns to. */
  ON_WINDOW_RESIZE,
}

const TOP = 1;
const MIDDLE = 2;
const BOTTOM = 4;
const LEFT = 8;
const CENTER = 16;
const RIGHT = 32;

const VIEW_EVENTS = ['canvas-resize', 'design-resolution-changed'];
const OWN_EVENTS = [...RECTANGLE_EVENTS, 'transform-changed', LAYOUT_CHANGED];

/** For each unit setting: the distance that it governs, its alignment bit and its axis. */
const UNITS = {
  isAbsoluteTop: ['top', TOP, Y],
  isAbsoluteBottom: ['bottom', BOTTOM, Y],
  isAbsoluteLeft: ['left', LEFT, X],
  isAbsoluteRight: ['right', RIGHT, X],
  isAbsoluteHorizontalCenter: ['horizontalCenter', CENTER, X],
  isAbsoluteVerticalCenter: ['verticalCenter', MIDDLE, Y],
} as const;

type Unit = keyof typeof UNITS;

const alignment = (bit: number, excludes = 0) =>
  accessor<Widget, boolean>(
    (widget) => (widget.alignFlags & bit) !== 0,
    (widget, on) => {
      widget.alignFlags = on ? (widget.alignFlags & ~excludes) | bit : widget.alignFlags & ~bit;
    },
  );

const inPercent = (unit: Unit) =>
  accessor<Widget, number>(
    (widget) => widget[UNITS[unit][0]] * (widget[unit] ? 1 : 100),
    (widget, value) => (widget[UNITS[unit][0]] = widget[unit] ? value : value / 100),
  );

function stretches(flags: number, axis: Axis): boolean {
  const edges = axis.pick(LEFT | RIGHT, TOP | BOTTOM);
  return (flags & edges) === edges;
}

/**
 * Keeps a node's edges or centre at a distance from its parent's, before the frame is drawn.
 * Aligning two opposite edges stretches the node. Directly under a scene, it aligns to the screen.
 */
@_decorator.ccclass('cc.Widget')
@_decorator.requireComponent(UITransform)
export class Widget extends Component {
  static readonly AlignMode = AlignMode;

  /** An ancestor to align to, in place of the parent. */
  @field(optionalNode) target: Node | null = null;
  @field(oneOf(AlignMode)) alignMode = AlignMode.ON_WINDOW_RESIZE;
  /** The six `isAlign` flags as bits: top 1, middle 2, bottom 4, left 8, centre 16, right 32. */
  @field(number({ min: 0, max: 63, whole: true })) alignFlags = 0;

  @alignment(TOP) isAlignTop!: boolean;
  @alignment(BOTTOM) isAlignBottom!: boolean;
  @alignment(LEFT) isAlignLeft!: boolean;
  @alignment(RIGHT) isAlignRight!: boolean;
  /** Turning it on turns left and right off. */
  @alignment(CENTER, LEFT | RIGHT) isAlignHorizontalCenter!: boolean;
  /** Turning it on turns top and bottom off. */
  @alignment(MIDDLE, TOP | BOTTOM) isAlignVerticalCenter!: boolean;

  /** The margin inward from the edge, as are `bottom`, `left` and `right`. */
  @field(finite) top = 0;
  @field(finite) bottom = 0;
  @field(finite) left = 0;
  @field(finite) right = 0;
  /** The offset to the right of the centre. */
  @field(finite) horizontalCenter = 0;
  /** The offset above the centre. */
  @field(finite) verticalCenter = 0;

  /**
   * False makes `top` a share of the parent's height, 1 being all of it. Changing it while the edge
   * is aligned converts the margin, so the node stays. The other five work alike.
   */
  @field(flag, { savedAs: '_isAbsTop' }) isAbsoluteTop = true;
  @field(flag, { savedAs: '_isAbsBottom' }) isAbsoluteBottom = true;
  @field(flag, { savedAs: '_isAbsLeft' }) isAbsoluteLeft = true;
  @field(flag, { savedAs: '_isAbsRight' }) isAbsoluteRight = true;
  @field(flag, { savedAs: '_isAbsHorizontalCenter' }) isAbsoluteHorizontalCenter = true;
  @field(flag, { savedAs: '_isAbsVerticalCenter' }) isAbsoluteVerticalCenter = true;

  /** `top`, with a share given in percent. The other five work alike. */
  @inPercent('isAbsoluteTop') editorTop!: number;
  @inPercent('isAbsoluteBottom') editorBottom!: number;
  @inPercent('isAbsoluteLeft') editorLeft!: number;
  @inPercent('isAbsoluteRight') editorRight!: number;
  @inPercent('isAbsoluteHorizontalCenter') editorHorizontalCenter!: number;
  @inPercent('isAbsoluteVerticalCenter') editorVerticalCenter!: number;

  // The size to go back to when stretching is turned off.
  @stored(finite) private _originalWidth = 0;
  @stored(finite) private _originalHeight = 0;

  readonly #listening = new Listening(this);
  #job: Job | null = null;
  /** In the frame in which it was asked to align, a widget of any mode follows until all settles. */
  #promptedIn = -1;
  #aligning = false;

  get isStretchWidth(): boolean {
    return stretches(this.alignFlags, X);
  }

  get isStretchHeight(): boolean {
    return stretches(this.alignFlags, Y);
  }

  /** Aligns now, after the widgets of its ancestors. */
  updateAlignment(): void {
    const chain: Widget[] = [this];
    for (let above = this.node.parent; above; above = above.parent) {
      const widget = above.getComponent(Widget);
      if (!widget?.enabled) continue;
      if (widget.alignMode !== AlignMode.ONCE || widget.#isPrompted()) chain.push(widget);
    }
    for (const widget of chain.reverse()) widget.#align();
  }

  /** Makes it align before the next frame is drawn, whatever its mode. */
  setDirty(): void {
    if (!this.#job) return;
    this.#promptedIn = layoutSystem().frame;
    layoutSystem().request(this.#job, 'downward');
  }

  override onEnable(): void {
    this.#job = { node: this.node, queued: false, run: () => this.#job && this.#align() };
    for (const type of VIEW_EVENTS) view.on(type, this.#onSurroundingsChanged, this);
    this.#listen();
    this.setDirty();
  }

  override onDisable(): void {
    this.#job = null;
    for (const type of VIEW_EVENTS) view.off(type, this.#onSurroundingsChanged, this);
    this.#listening.clear();
  }

  /** Here for subclasses, which call `super.onDestroy()` in Cocos. */
  override onDestroy(): void {}

  /** @internal */
  [fieldChanged](key: string, previous: unknown): void {
    if (key === 'target') this.#listen();
    if (key === 'alignFlags') {
      this._originalWidth = this.#switchStretch(X, previous as number, this._originalWidth);
      this._originalHeight = this.#switchStretch(Y, previous as number, this._originalHeight);
    }
    if (key in UNITS) {
      const [distance, bit, axis] = UNITS[key as Unit];
      const length = referenceSize(this.#reference(), axis);
      if (this.alignFlags & bit && length !== 0) {
        this[distance] = previous ? this[distance] / length : this[distance] * length;
      }
    }
    this.setDirty();
  }

  /** Returns the size to remember. */
  #switchStretch(axis: Axis, previousFlags: number, original: number): number {
    const stretching = stretches(this.alignFlags, axis);
    if (stretching === stretches(previousFlags, axis)) return original;
    if (stretching) return axis.size(this.node);
    axis.resize(this.node, original);
    return original;
  }

  #reference(): Node | null {
    const { parent } = this.node;
    return this.target && parent?.isChildOf(this.target) ? this.target : parent;
  }

  #listen(): void {
    const listening = this.#listening;
    listening.clear();
    if (!this.#job) return;
    const reference = this.#reference();
    listening.on(this.node, OWN_EVENTS, this.#onOwnChange);
    listening.on(this.node.parent, [LAYOUT_CHANGED], this.#follow);
    listening.on(reference, [...RECTANGLE_EVENTS, 'component-added'], this.#onReferenceChanged);
    for (let at: Node | null = this.node; at && at !== reference; at = at.parent) {
      listening.on(at, ['parent-changed'], this.#onMoved);
      if (at !== this.node) listening.on(at, ['transform-changed'], this.#follow);
    }
  }

  #onOwnChange(): void {
    if (!this.#aligning) this.#follow();
  }

  #onMoved(): void {
    this.#listen();
    this.#onSurroundingsChanged();
  }

  #onSurroundingsChanged(): void {
    if (this.alignMode !== AlignMode.ONCE) this.setDirty();
    else this.#follow();
  }

  #onReferenceChanged(): void {
    const reference = this.#reference();
    if (reference && isBeingStretched(reference)) this.#onSurroundingsChanged();
    else this.#follow();
  }

  #isPrompted(): boolean {
    return this.#job !== null && this.#promptedIn === layoutSystem().frame;
  }

  #follow(): void {
    if (!this.#job || (this.alignMode !== AlignMode.ALWAYS && !this.#isPrompted())) return;
    layoutSystem().request(this.#job, 'downward');
  }

  #align(): void {
    const reference = this.#reference();
    if (!reference || this.#aligning) return;
    if (this.target?.isValid && this.target !== reference) {
      warnOnce(
        `${pathOf(this.node)}: Widget.target must be an ancestor, but is ` +
          `${pathOf(this.target)}. The widget aligns to its parent.`,
      );
    }
    this.#aligning = true;
    try {
      align(this, reference, X);
      const { width } = this.node;
      align(this, reference, Y);
      // A listener may answer a new height with a new width, to keep an aspect ratio.
      if (this.node.width !== width) align(this, reference, X);
    } finally {
      this.#aligning = false;
    }
  }
}

export declare namespace Widget {
  type AlignMode = (typeof AlignMode)[keyof typeof AlignMode];
}
