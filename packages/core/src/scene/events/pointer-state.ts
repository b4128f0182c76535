import {
  ACTIVE_IN_HIERARCHY,
  EVENTS_PAUSED,
  LISTENS_TO_GESTURE,
  LISTENS_TO_MOUSE,
  LISTENS_TO_TOUCH,
  HIDDEN,
  NO_INTERACTION,
  POINTER_TARGET,
  TOUCH_FORCED_OFF,
  TOUCH_FORCED_ON,
} from '../../object/flags';
import { Registry } from '../../base/registry';
import { Change, markChanged, markSubtreeChanged } from '../node/changes';
import { childrenOf } from '../node/child-list';
import type { Node } from '../node/node';

/**
 * The nodes of the running scene that have a pointer listener or `touchEnabled = true`. A node that
 * is deactivated leaves before its components' `onDisable`.
 */
export const pointerTargets = /* @__PURE__ */ new Registry<Node>();

const WANTS_POINTER = LISTENS_TO_TOUCH | LISTENS_TO_MOUSE | LISTENS_TO_GESTURE | TOUCH_FORCED_ON;

/** Whether activating or deactivating the node would change `pointerTargets`. */
export function concernsPointer(node: Node): boolean {
  return (node._objFlags & (WANTS_POINTER | POINTER_TARGET)) !== 0;
}

export function syncPointerTarget(node: Node): void {
  const flags = node._objFlags;
  const member = (flags & ACTIVE_IN_HIERARCHY) !== 0 && (flags & WANTS_POINTER) !== 0;
  if (!setFlag(node, POINTER_TARGET, member)) return;
  if (member) pointerTargets.add(node);
  else pointerTargets.delete(node);
}

/** @returns Whether that changed anything. */
function setFlag(node: Node, flag: number, on: boolean): boolean {
  const before = node._objFlags;
  node._objFlags = on ? before | flag : before & ~flag;
  return node._objFlags !== before;
}

function anyAncestorHas(start: Node, flags: number): boolean {
  for (let node: Node | null = start; node !== null; node = node._parent) {
    if (node._objFlags & flags) return true;
  }
  return false;
}

export function setPointerListening(node: Node, kind: number, listening: boolean): void {
  if (!setFlag(node, kind, listening)) return;
  markChanged(node, Change.Pointer);
  syncPointerTarget(node);
}

export function isTouchEnabled(node: Node): boolean {
  const flags = node._objFlags;
  return (
    !(flags & TOUCH_FORCED_OFF) &&
    !!(flags & (TOUCH_FORCED_ON | LISTENS_TO_TOUCH | LISTENS_TO_GESTURE))
  );
}

export function setTouchEnabled(node: Node, enabled: boolean): void {
  setFlag(node, TOUCH_FORCED_ON, enabled);
  setFlag(node, TOUCH_FORCED_OFF, !enabled);
  markChanged(node, Change.Pointer);
  syncPointerTarget(node);
}

export function listensToMouse(node: Node): boolean {
  return (node._objFlags & LISTENS_TO_MOUSE) !== 0;
}

export function listensToGestures(node: Node): boolean {
  return (node._objFlags & LISTENS_TO_GESTURE) !== 0;
}

export function setVisible(node: Node, visible: boolean): void {
  if (setFlag(node, HIDDEN, !visible)) markSubtreeChanged(node, Change.Appearance | Change.Pointer);
}

/** Whether the node and all its ancestors are `visible`. */
export function isShown(node: Node): boolean {
  return !anyAncestorHas(node, HIDDEN);
}

export function setInteractive(node: Node, interactive: boolean): void {
  if (setFlag(node, NO_INTERACTION, !interactive)) markSubtreeChanged(node, Change.Pointer);
}

/** Whether the node and all its ancestors are `visible` and `userInteractionEnabled`. */
export function isInteractive(node: Node): boolean {
  return !anyAncestorHas(node, HIDDEN | NO_INTERACTION);
}

export function setEventsPaused(node: Node, paused: boolean, recursive: boolean): void {
  if (setFlag(node, EVENTS_PAUSED, paused)) markChanged(node, Change.Pointer);
  if (recursive) for (const child of childrenOf(node)) setEventsPaused(child, paused, true);
}

export function areEventsPaused(node: Node): boolean {
  return (node._objFlags & EVENTS_PAUSED) !== 0;
}
