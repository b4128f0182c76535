import { Color, debugDraw } from '@copra/cc';
import type { Node } from '@copra/cc';
import { nodeById } from './node-ids';

const TARGET = new Color(255, 224, 80);
const ON_THE_WAY = new Color(120, 190, 255);

/** Outlines nodes for one frame. The first of `highlighted` is an event's target. */
export function drawHighlights(highlighted: number[], selected: Node | null): void {
  for (let i = highlighted.length - 1; i >= 0; i--) {
    const node = nodeById(highlighted[i]);
    if (node) debugDraw.outline(node, highlighted[i] === highlighted[0] ? TARGET : ON_THE_WAY);
  }
  if (!selected?.parent) return;
  debugDraw.outline(selected, TARGET);
  debugDraw.axes(selected);
}
