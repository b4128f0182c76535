import { Quat, Vec3 } from '../../math';
import { DESTROYED } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import { TransformBit } from '../../scene/transform/enums';
import { eulerOf, setEuler } from '../../scene/transform/local';
import { POSITION, ROTATION, SCALE } from '../../scene/transform/storage';
import { sampleQuat } from '../curves/quat-curve';
import type { QuatCurve } from '../curves/quat-curve';
import { sampleReal } from '../curves/real-curve';
import type { RealCurve } from '../curves/real-curve';
import { QuatTrack, RealTrack, VectorTrack } from '../tracks/tracks';
import type { Track } from '../tracks/tracks';
import { POSE_LENGTH, writePose } from './pose';
import type { Binding } from './pose';
import type { PoseMixer } from './pose-mixer';

const pose = /* @__PURE__ */ new Float64Array(POSE_LENGTH);
const degrees = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/** The tracks of one clip that move, turn and scale one node. They write it as one change. */
export class TransformBinding implements Binding {
  private parts = 0;
  private position: RealCurve[] | null = null;
  private scale: RealCurve[] | null = null;
  private rotation: QuatCurve | null = null;
  private euler: RealCurve[] | null = null;
  /** Sets z, and clears x and y, as `Node.angle` does. */
  private angle: RealCurve | null = null;
  private slot = -1;

  constructor(
    private readonly node: Node,
    private readonly mixer: PoseMixer,
  ) {}

  /** Takes a track if it animates a part of the transform that this binding does not have yet. */
  take(track: Track, key: unknown): boolean {
    const curves =
      track instanceof VectorTrack &&
      track
        .channels()
        .slice(0, Math.min(3, track.componentsCount))
        .map(({ curve }) => curve);
    const { POSITION, ROTATION, SCALE } = TransformBit;
    const part = key === 'position' ? POSITION : key === 'scale' ? SCALE : ROTATION;
    if (this.parts & part) return false;
    if (curves && (key === 'position' || key === 'scale')) this[key] = curves;
    else if (curves && key === 'eulerAngles') this.euler = curves;
    else if (track instanceof QuatTrack && key === 'rotation') this.rotation = track.channel.curve;
    else if (track instanceof RealTrack && key === 'angle') this.angle = track.channel.curve;
    else return false;
    this.parts |= part;
    return true;
  }

  apply(blends: boolean): void {
    const { node, position, rotation, scale } = this;
    if (node._objFlags & DESTROYED) return;
    let { parts } = this;
    if (position !== null) this.sampleVector(position, POSITION);
    if (scale !== null) this.sampleVector(scale, SCALE);
    if (rotation !== null && rotation._times.length > 0) sampleQuat(rotation, pose, ROTATION);
    else if (!this.sampleEuler()) parts &= ~TransformBit.ROTATION;
    else if (blends) {
      Quat.fromEuler(turn, degrees.x, degrees.y, degrees.z);
      Quat.toArray(pose, turn, ROTATION);
    } else {
      // The node keeps the angles as they are given, such as 800, and not only the quaternion.
      const { x, y, z } = degrees;
      writePose(node, pose, 0, parts & ~TransformBit.ROTATION);
      // A listener of that change may have sampled another clip.
      degrees.x = x;
      degrees.y = y;
      degrees.z = z;
      setEuler(node, degrees);
      return;
    }
    if (!blends) return writePose(node, pose, 0, parts);
    if (this.slot < 0) this.slot = this.mixer.slotOf(node);
    this.mixer.add(this.slot, pose, parts);
  }

  private sampleVector(curves: RealCurve[], start: number): void {
    const { _transformData: data, _transformOffset: at } = this.node;
    for (let i = 0; i < 3; i++) {
      pose[start + i] = data[at + start + i];
      if (i < curves.length) sampleReal(curves[i], pose, start + i);
    }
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
