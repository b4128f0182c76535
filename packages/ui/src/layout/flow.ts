import { isValid } from '@copra/core';
import type { Node } from '@copra/core';
import { childrenOf, isCocosProject, List, uiTransformOf } from '@copra/core/internal';
import { X, Y } from '../parts/axis';
import type { Axis } from '../parts/axis';
import type { Layout } from './layout';
import {
  LayoutAxisDirection,
  LayoutConstraint,
  LayoutHorizontalDirection,
  LayoutResizeMode,
  LayoutType,
  LayoutVerticalDirection,
} from './layout-enums';

/** A line may be this much too long, so that rounding does not wrap an exact fit. */
const SLACK = 1e-6;

/** A layout's settings along one axis. Distances count from the edge where the children begin. */
class FlowAxis {
  node!: Node;
  forward = true;
  scaled = false;
  spacing = 0;
  paddingBefore = 0;
  paddingAfter = 0;

  constructor(readonly axis: Axis) {}

  read(layout: Layout): this {
    const { axis } = this;
    const low = axis.pick(layout.paddingLeft, layout.paddingBottom);
    const high = axis.pick(layout.paddingRight, layout.paddingTop);
    this.node = layout.node;
    this.forward = axis.pick(
      layout.horizontalDirection === LayoutHorizontalDirection.LEFT_TO_RIGHT,
      layout.verticalDirection === LayoutVerticalDirection.BOTTOM_TO_TOP,
    );
    this.scaled = layout.affectedByScale;
    this.spacing = axis.pick(layout.spacingX, layout.spacingY);
    this.paddingBefore = this.forward ? low : high;
    this.paddingAfter = this.forward ? high : low;
    return this;
  }

  /** The length between the paddings. */
  get room(): number {
    return this.axis.size(this.node) - this.paddingBefore - this.paddingAfter;
  }

  extentOf(child: Node): number {
    return this.axis.size(child) * Math.abs(this.scaleOf(child));
  }

  setExtent(child: Node, extent: number): void {
    const scale = Math.abs(this.scaleOf(child));
    // Cocos gives a negative size when the spacing leaves no room.
    if (scale > 0)
      this.axis.resize(child, (isCocosProject() ? extent : Math.max(0, extent)) / scale);
  }

  /** Sizes the container around `length`, which ends with one spacing unless it is empty. */
  fit(length: number, empty: boolean): void {
    const inner = empty ? 0 : length - this.spacing;
    this.axis.resize(this.node, Math.max(0, this.paddingBefore + inner + this.paddingAfter));
  }

  place(child: Node, distance: number): void {
    const { axis, node } = this;
    const extent = this.extentOf(child);
    const before = this.paddingBefore + distance;
    const low = axis.lowEdge(node) + (this.forward ? before : axis.size(node) - before - extent);
    const anchor = this.scaleOf(child) < 0 ? 1 - axis.anchor(child) : axis.anchor(child);
    axis.move(child, low + anchor * extent);
  }

  private scaleOf(child: Node): number {
    return this.scaled ? this.axis.scale(child) : 1;
  }
}

/** The axis along which a layout's children follow each other. */
export function mainAxisOf({ type, startAxis }: Layout): Axis {
  if (type === LayoutType.GRID) return startAxis === LayoutAxisDirection.HORIZONTAL ? X : Y;
  return type === LayoutType.HORIZONTAL ? X : Y;
}

/** Places the children of one layout. */
export class Flow {
  private readonly items = new List<Node>();
  private readonly x = new FlowAxis(X);
  private readonly y = new FlowAxis(Y);

  constructor(private readonly layout: Layout) {}

  run(): void {
    const { layout, items, x, y } = this;
    if (layout.type === LayoutType.NONE) return;
    // A list of its own, since listeners may edit the tree while the children move.
    const children = childrenOf(layout.node);
    items.truncate(0);
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (child.active && uiTransformOf(child) && isValid(child, true)) items.push(child);
    }
    const axis = mainAxisOf(layout);
    const main = axis.pick(x, y).read(layout);
    const cross = axis.pick(y, x).read(layout);
    if (layout.type === LayoutType.GRID) this.grid(main, cross);
    else this.line(main, cross.axis);
    items.truncate(0);
  }

  private line(main: FlowAxis, across: Axis): void {
    const { layout, items } = this;
    const { spacing } = main;
    if (layout.resizeMode === LayoutResizeMode.CHILDREN) {
      const share = (main.room + spacing) / items.length - spacing;
      for (let i = 0; i < items.length; i++) main.setExtent(items.at(i), share);
    } else if (layout.resizeMode === LayoutResizeMode.CONTAINER) {
      let length = 0;
      for (let i = 0; i < items.length; i++) length += main.extentOf(items.at(i)) + spacing;
      main.fit(length, items.length === 0);
    }
    const aligned = main.axis.pick(layout.alignHorizontal, layout.alignVertical);
    for (let i = 0, distance = 0; i < items.length; i++) {
      const child = items.at(i);
      main.place(child, distance);
      if (aligned) across.move(child, 0);
      distance += main.extentOf(child) + spacing;
    }
  }

  private grid(main: FlowAxis, cross: FlowAxis): void {
    const { layout, items } = this;
    if (layout.resizeMode === LayoutResizeMode.CHILDREN) {
      const { width, height } = layout.cellSize;
      for (let i = 0; i < items.length; i++) {
        this.x.setExtent(items.at(i), width);
        this.y.setExtent(items.at(i), height);
      }
    } else if (layout.resizeMode === LayoutResizeMode.CONTAINER) {
      cross.fit(this.wrap(main, cross, false), items.length === 0);
    }
    this.wrap(main, cross, true);
  }

  /** Breaks the children into lines, and returns how far those reach across. */
  private wrap(main: FlowAxis, cross: FlowAxis, placing: boolean): number {
    const { items } = this;
    const perLine = this.childrenPerLine(main.axis);
    const room = main.room + SLACK;
    let along = 0;
    let across = 0;
    let thickness = 0;
    for (let i = 0; i < items.length; i++) {
      const child = items.at(i);
      const extent = main.extentOf(child);
      if (i > 0 && (perLine > 0 ? i % perLine === 0 : along + extent > room)) {
        across += thickness + cross.spacing;
        along = thickness = 0;
      }
      if (placing) {
        main.place(child, along);
        cross.place(child, across);
      }
      along += extent + main.spacing;
      thickness = Math.max(thickness, cross.extentOf(child));
    }
    return across + thickness + cross.spacing;
  }

  /** 0 if lines break at the container's edge. */
  private childrenPerLine(axis: Axis): number {
    const { constraint } = this.layout;
    const constraintNum = Math.round(this.layout.constraintNum);
    if (constraint === LayoutConstraint.NONE || constraintNum < 1) return 0;
    const countsChildren = axis.pick(LayoutConstraint.FIXED_COL, LayoutConstraint.FIXED_ROW);
    return constraint === countsChildren
      ? constraintNum
      : Math.ceil(this.items.length / constraintNum);
  }
}
