import { Quat, Vec3 } from '../../math';
import { DESTROYED } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import { TransformBit } from '../../scene/transform/enums';
import { invalidate } from '../../scene/transform/invalidation';
import { eulerOf, setEuler } from '../../scene/transform/local';
import { POSITION, ROTATION, SCALE } from '../../scene/transform/storage';
import { cursor, TIME } from '../curves/keyframe-curve';
import { QuatCurve, sampleQuat } from '../curves/quat-curve';
import { sampleReal } from '../curves/real-curve';
import type { RealCurve } from '../curves/real-curve';
import { QuatTrack, RealTrack, VectorTrack } from '../tracks/tracks';
import type { Track } from '../tracks/tracks';
import { packTransform } from './packed-transform';
import type { PackedTransform, PoseCurves } from './packed-transform';
import { commitPose, POSE_LENGTH, storePose, writePose } from './pose';
import type { Binding } from './pose';
import type { PoseMixer } from './pose-mixer';

const pose = /* @__PURE__ */ new Float64Array(POSE_LENGTH);
const degrees = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/** The tracks of one clip that move, turn and scale one node. */
export class TransformBinding implements Binding {
  private parts = 0;
  /** Undefined until the first use. */
  private packed: PackedTransform | null | undefined = undefined;
  private euler: RealCurve[] | null = null;
  /** Sets z, and clears x and y, as `Node.angle` does. */
  private angle: RealCurve | null = null;
  private curves: PoseCurves = [];
  private slot = -1;

  constructor(
    private readonly node: Node,
    private readonly mixer: PoseMixer,
  ) {}

  /** Takes a track if it animates a part of the transform that this binding does not have yet. */
  take(track: Track, key: unknown): boolean {
    const axes =
      track instanceof VectorTrack &&
      track
        .channels()
        .slice(0, Math.min(3, track.componentsCount))
        .map(({ curve }) => curve);
    const isPosition = key === 'position';
    const isVector = isPosition || key === 'scale';
    const part = TransformBit[isPosition ? 'POSITION' : isVector ? 'SCALE' : 'ROTATION'];
    if (this.parts & part) return false;
    let added: PoseCurves = [];
    if (axes && isVector)
      added = axes.map((curve, i) => [(isPosition ? POSITION : SCALE) + i, curve]);
    else if (track instanceof QuatTrack && key === 'rotation')
      added = [[ROTATION, track.channel.curve]];
    else if (axes && key === 'eulerAngles') this.euler = axes;
    else if (track instanceof RealTrack && key === 'angle') this.angle = track.channel.curve;
    else return false;
    this.curves = [...this.curves, ...added];
    this.parts |= part;
    return true;
  }

  apply(blends: boolean): void {
    const { node } = this;
    if (node._objFlags & DESTROYED) return;
    if (this.packed === undefined || this.packed?.isStale) this.pack();
    const { packed } = this;
    if (packed && !blends && this.euler === null && this.angle === null) {
      const bits = packed.sample(node._transformData, node._transformOffset);
      if (bits !== 0) commitPose(node, bits);
    } else this.applyThroughPose(blends);
  }

  private pack(): void {
    // Packing samples the curves, which moves the cursor.
    const time = cursor[TIME];
    this.packed = packTransform(this.curves);
    cursor[TIME] = time;
  }

  private applyThroughPose(blends: boolean): void {
    const { node, curves } = this;
    // A channel without keys keeps the node's number.
    for (let i = 0; i < POSE_LENGTH; i++) pose[i] = node._transformData[node._transformOffset + i];
    if (this.packed) this.packed.sample(pose, 0);
    else {
      for (let i = 0; i < curves.length; i++) {
        const curve = curves[i][1];
        if (!(curve instanceof QuatCurve)) sampleReal(curve, pose, curves[i][0]);
        else if (curve._times.length > 0) sampleQuat(curve, pose, ROTATION);
      }
    }
    const hasEuler = this.sampleEuler();
    if (blends) {
      if (hasEuler)
        Quat.toArray(pose, Quat.fromEuler(turn, degrees.x, degrees.y, degrees.z), ROTATION);
      if (this.slot < 0) this.slot = this.mixer.slotOf(node);
      this.mixer.add(this.slot, pose, this.parts);
    } else if (hasEuler) {
      // The node keeps the angles as they are given, such as 800, and not only the quaternion.
      const bits = storePose(node, pose, 0, this.parts & ~TransformBit.ROTATION);
      // This comes before any listener runs, since a listener may sample another clip.
      if (bits !== 0) invalidate(node, bits);
      setEuler(node, degrees);
      if (bits !== 0) commitPose(node, bits);
    } else writePose(node, pose, 0, this.parts);
  }

  private sampleEuler(): boolean {
    const { euler, angle } = this;
    if (euler !== null) {
      const present = eulerOf(this.node);
      pose[ROTATION] = present.x;
      pose[ROTATION + 1] = present.y;
      pose[ROTATION + 2] = present.z;
      for (let i = 0; i < euler.length; i++) sampleReal(euler[i], pose, ROTATION + i);
    } else if (angle !== null) {
      pose[ROTATION] = pose[ROTATION + 1] = pose[ROTATION + 2] = 0;
      sampleReal(angle, pose, ROTATION + 2);
    } else return false;
    degrees.x = pose[ROTATION];
    degrees.y = pose[ROTATION + 1];
    degrees.z = pose[ROTATION + 2];
    return true;
  }
}
