import { DESTROYED, LISTENS_TO_TRANSFORM } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import { warnOfMissing } from '../binding/bind-clip';
import { commitPose, POSE_LENGTH } from '../binding/pose';
import type { Binding } from '../binding/pose';
import type { PoseMixer } from '../binding/pose-mixer';
import { cursor, TIME } from '../curves/keyframe-curve';
import { nodeAt } from '../tracks/track-path';
import type { ModelTracks } from './model-tracks';

const pose = /* @__PURE__ */ new Float64Array(POSE_LENGTH);

/** Moves the nodes of one model by one clip. It finds them on first use: most clips never play. */
export class ModelBinding implements Binding {
  private nodes: (Node | null)[] | null = null;
  private slots: Int32Array | null = null;

  constructor(
    private readonly tracks: ModelTracks,
    private readonly root: Node,
    private readonly mixer: PoseMixer,
    private readonly clipName: string,
  ) {}

  apply(blends: boolean): void {
    const { tracks } = this;
    const nodes = (this.nodes ??= this.findNodes());
    const time = cursor[TIME];
    tracks.seek();
    if (blends) return this.addToMixer(nodes);
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      if (node === null || node._objFlags & DESTROYED) continue;
      const bits = tracks.sample(i, node._transformData, node._transformOffset);
      if (bits === 0) continue;
      const hasListeners = node._objFlags & LISTENS_TO_TRANSFORM;
      commitPose(node, bits);
      if (!hasListeners) continue;
      // A listener may have sampled this clip at another time.
      cursor[TIME] = time;
      tracks.seek();
    }
  }

  private addToMixer(nodes: (Node | null)[]): void {
    const { tracks, mixer } = this;
    const slots = (this.slots ??= this.findSlots(nodes));
    for (let i = 0; i < slots.length; i++) {
      if (slots[i] < 0) continue;
      tracks.sample(i, pose, 0);
      mixer.add(slots[i], pose, tracks.parts[i]);
    }
  }

  private findSlots(nodes: (Node | null)[]): Int32Array {
    return Int32Array.from(nodes, (node) => (node ? this.mixer.slotOf(node) : -1));
  }

  private findNodes(): (Node | null)[] {
    const { paths } = this.tracks;
    const nodes = paths.map((path) => nodeAt(this.root, path));
    const missing = paths.filter((_, i) => nodes[i] === null);
    if (missing.length > 0) warnOfMissing(this.root, this.clipName, missing);
    return nodes;
  }
}
