import { Vec3 } from '../../math';
import { Change, markSubtreeChanged } from '../node/changes';
import type { Node } from '../node/node';
import { toLocal } from '../transform/world';

/** The area to which a node limits itself and its descendants, for drawing and picking alike. */
export interface Clip {
  /** Whether a point in the node's own space shows through. */
  contains(x: number, y: number): boolean;
}

const clips = /* @__PURE__ */ new WeakMap<Node, Clip>();
const local = /* @__PURE__ */ new Vec3();

export function setClip(node: Node, clip: Clip | null): void {
  if (clip) clips.set(node, clip);
  else clips.delete(node);
  markSubtreeChanged(node, Change.Appearance);
}

/** Whether a world point shows through the clips of the node and of all its ancestors. */
export function passesClips(start: Node, point: Readonly<Vec3>): boolean {
  for (let node: Node | null = start; node !== null; node = node._parent) {
    const clip = clips.get(node);
    if (!clip) continue;
    toLocal(node, Vec3.copy(local, point), Vec3.ZERO);
    if (!clip.contains(local.x, local.y)) return false;
  }
  return true;
}
