import { UITransform } from '@copra/core';
import type { Node } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';
import type { Axis } from '../parts/axis';
import { enabledLayouts } from './layout';
import { LayoutResizeMode } from './layout-enums';
import type { Widget } from './widget';

/** A scene, and any other node without a UITransform, stands for the visible part of the screen. */
const hasRectangle = (reference: Node): boolean => reference.getComponent(UITransform) !== null;

/** The length of what a widget aligns to. */
export function referenceSize(reference: Node | null, axis: Axis): number {
  if (reference && hasRectangle(reference)) return axis.size(reference);
  return axis.pick(viewMetrics.visible.width, viewMetrics.visible.height);
}

function referenceEdge(reference: Node, axis: Axis): number {
  return hasRectangle(reference) ? axis.lowEdge(reference) : viewMetrics.visible[axis.key];
}

/** A Layout wins over a Widget, or the two would undo each other's work forever. */
function layoutOwnsSize(node: Node, parent: Node, axis: Axis): boolean {
  const outer = enabledLayouts.get(parent);
  return !!(
    enabledLayouts.get(node)?.__resizes(axis, LayoutResizeMode.CONTAINER) ||
    outer?.__resizes(axis, LayoutResizeMode.CONTAINER) ||
    outer?.__resizes(axis, LayoutResizeMode.CHILDREN)
  );
}

let stretched: Node | null = null;

/** Whether the `size-changed` that `node` is emitting was caused by its Widget. */
export function isBeingStretched(node: Node): boolean {
  return stretched === node;
}

function stretch(node: Node, axis: Axis, size: number): void {
  const outer = stretched;
  stretched = node;
  axis.resize(node, size);
  stretched = outer;
}

/** Aligns a widget's node along one axis to `reference`, an ancestor. Rotations are ignored. */
export function align(widget: Widget, reference: Node, axis: Axis): void {
  const { node } = widget;
  const { parent } = node;
  const toLow = axis.pick(widget.isAlignLeft, widget.isAlignBottom);
  const toHigh = axis.pick(widget.isAlignRight, widget.isAlignTop);
  const toCentre = axis.pick(widget.isAlignHorizontalCenter, widget.isAlignVerticalCenter);
  if (!parent || !(toLow || toHigh || toCentre)) return;

  // A point p of the parent's space is at `origin + p * zoom` in the reference's.
  let origin = 0;
  let zoom = 1;
  for (let at: Node | null = parent; at && at !== reference; at = at.parent) {
    origin = origin * axis.scale(at) + axis.position(at);
    zoom *= axis.scale(at);
  }
  const scale = axis.scale(node) * zoom;
  if (zoom === 0) return;

  const length = referenceSize(reference, axis);
  const edge = referenceEdge(reference, axis);
  const lowUnit = axis.pick(widget.isAbsoluteLeft, widget.isAbsoluteBottom) ? 1 : length;
  const highUnit = axis.pick(widget.isAbsoluteRight, widget.isAbsoluteTop) ? 1 : length;
  const low = edge + axis.pick(widget.left, widget.bottom) * lowUnit;
  const high = edge + length - axis.pick(widget.right, widget.top) * highUnit;
  if (toLow && toHigh && scale !== 0 && !layoutOwnsSize(node, parent, axis)) {
    stretch(node, axis, Math.max(0, high - low) / Math.abs(scale));
  }
  if (enabledLayouts.get(parent)?.__places(axis)) return;

  const extent = axis.size(node) * Math.abs(scale);
  const anchor = scale < 0 ? 1 - axis.anchor(node) : axis.anchor(node);
  let position: number;
  if (toLow && toHigh) {
    position = low + anchor * Math.max(0, high - low);
  } else if (toCentre) {
    const absolute = axis.pick(widget.isAbsoluteHorizontalCenter, widget.isAbsoluteVerticalCenter);
    const shift = axis.pick(widget.horizontalCenter, widget.verticalCenter);
    position = edge + length / 2 + shift * (absolute ? 1 : length) + (anchor - 0.5) * extent;
  } else {
    position = toLow ? low + anchor * extent : high + (anchor - 1) * extent;
  }
  axis.move(node, (position - origin) / zoom);
}
