// For the sibling packages. It is no part of the public API.
import type { Node } from '@copra/core';
import { listensToMouse, pointerTargets } from '@copra/core/internal';
import { input } from './input';
import { inputState } from './state';

export { canvasToPage } from './devices/canvas-to-page';
export { inputPluginWithoutGestures } from './plugin';

/** The node that a touch at this canvas pixel would start on. */
export function pickAt(x: number, y: number): Node | null {
  return input.pick(x, y)?.node ?? null;
}

/** The active nodes that listen to touches, gestures or the mouse. */
export function touchListeners(): Node[] {
  const nodes: Node[] = [];
  pointerTargets.observe({ added: (node) => nodes.push(node), removed() {} })();
  return nodes.filter((node) => node.touchEnabled || listensToMouse(node));
}

/** The canvas that receives input, or null in a headless game. */
export function inputCanvas(): HTMLCanvasElement | null {
  return inputState().pipeline?.browser?.page.canvas ?? null;
}
