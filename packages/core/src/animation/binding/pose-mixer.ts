import { DESTROYED } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import { TransformBit } from '../../scene/transform/enums';
import { POSITION, ROTATION, SCALE } from '../../scene/transform/storage';
import { cursor, FRACTION } from '../curves/keyframe-curve';
import { slerp } from '../curves/slerp';
import { POSE_LENGTH, writePose } from './pose';

/** A slot is a pose, and then the weight so far of its position, rotation and scale. */
const SLOT_LENGTH = POSE_LENGTH + 3;
const BITS = [TransformBit.POSITION, TransformBit.ROTATION, TransformBit.SCALE];
const STARTS = [POSITION, ROTATION, SCALE];
const NO_SLOTS = /* @__PURE__ */ new Float64Array(0);

/** Averages, by weight, the transforms that several clips give to the nodes below one root. */
export class PoseMixer {
  /** How many running states blend. A single state of full weight writes to its nodes directly. */
  blendingStates = 0;
  /** Whether it holds poses that `flush` has not written yet. */
  isPending = false;
  /** The weight of the poses that are added next. */
  weight = 1;
  /** Runs after clips have moved the nodes. */
  onPosed: (() => void) | null = null;
  private readonly nodes: Node[] = [];
  private slotByNode: Map<Node, number> | undefined;
  private slots = NO_SLOTS;

  slotOf(node: Node): number {
    this.slotByNode ??= new Map();
    let slot = this.slotByNode.get(node);
    if (slot !== undefined) return slot;
    this.slotByNode.set(node, (slot = this.nodes.push(node) - 1));
    if (this.slots.length < this.nodes.length * SLOT_LENGTH) {
      const grown = new Float64Array(2 * this.nodes.length * SLOT_LENGTH);
      grown.set(this.slots);
      this.slots = grown;
    }
    return slot;
  }

  /** Adds the `parts` of a pose to a slot. */
  add(slot: number, pose: Float64Array, parts: number): void {
    if (!(this.weight > 0)) return;
    const { slots } = this;
    const at = slot * SLOT_LENGTH;
    for (let part = 0; part < 3; part++) {
      if (!(parts & BITS[part])) continue;
      cursor[FRACTION] = this.weight / (slots[at + POSE_LENGTH + part] += this.weight);
      this.mix(at, STARTS[part], pose, 0);
    }
  }

  /** Writes the averages. Where the weights add up to less than 1, the present pose gets the rest. */
  flush(): void {
    if (!this.isPending) return;
    this.isPending = false;
    for (let slot = 0; slot < this.nodes.length; slot++) {
      const { slots } = this;
      const node = this.nodes[slot];
      const at = slot * SLOT_LENGTH;
      let parts = 0;
      for (let part = 0; part < 3; part++) {
        const weight = slots[at + POSE_LENGTH + part];
        if (weight === 0) continue;
        parts |= BITS[part];
        slots[at + POSE_LENGTH + part] = 0;
        cursor[FRACTION] = 1 - weight;
        if (weight < 1 - 1e-9)
          this.mix(at, STARTS[part], node._transformData, node._transformOffset);
      }
      if (!(node._objFlags & DESTROYED)) writePose(node, slots, at, parts);
    }
    this.onPosed?.();
  }

  /** Moves one part of the pose at `slots[at]` towards `pose[from]`, by the cursor's fraction. */
  private mix(at: number, start: number, pose: Float64Array, from: number): void {
    const { slots } = this;
    const fraction = cursor[FRACTION];
    const end = start + (start === ROTATION ? 4 : 3);
    if (fraction === 1) for (let i = start; i < end; i++) slots[at + i] = pose[from + i];
    else if (start === ROTATION) slerp(slots, at + start, pose, from + start);
    else
      for (let i = start; i < end; i++)
        slots[at + i] += (pose[from + i] - slots[at + i]) * fraction;
  }
}

const mixers = /* @__PURE__ */ new WeakMap<Node, PoseMixer>();

export function mixerOf(root: Node): PoseMixer {
  let mixer = mixers.get(root);
  if (!mixer) mixers.set(root, (mixer = new PoseMixer()));
  return mixer;
}
