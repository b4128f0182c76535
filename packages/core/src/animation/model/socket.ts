import { ccclass } from '../../classes/class-decorators';
import { stored } from '../../classes/field';
import { optional, text } from '../../classes/rules';
import { Quat, Vec3 } from '../../math';
import { Node } from '../../scene/node/node';
import { TransformBit } from '../../scene/transform/enums';
import { POSITION, readRotation, readVector, ROTATION, SCALE } from '../../scene/transform/storage';
import { POSE_LENGTH, writePose } from '../binding/pose';

/** Makes a child of an animated node follow one of the model's joints. */
@ccclass('cc.SkeletalAnimation.Socket')
export class Socket {
  /** The joint's path from the animated node, such as `hips/arm/hand`. */
  @stored(text) path: string;
  /** The node that follows the joint. */
  @stored(optional(Node, 'Node')) target: Node | null;

  constructor(path = '', target: Node | null = null) {
    this.path = path;
    this.target = target;
  }
}

const pose = /* @__PURE__ */ new Float64Array(POSE_LENGTH);
/** The joint's x, y and z axes, then its position, in the space that has been reached. */
const columns = /* @__PURE__ */ Array.from({ length: 4 }, () => new Vec3());
const part = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();

/**
 * Gives `target` the transform that `joint` has relative to `root`. World matrices are not used,
 * since a root that is scaled to zero has none to invert.
 */
export function followJoint(target: Node, joint: Node, root: Node): void {
  const x = columns[0].set(1, 0, 0);
  const y = columns[1].set(0, 1, 0);
  const z = columns[2].set(0, 0, 1);
  const place = columns[3].set(0, 0, 0);
  for (let node: Node | null = joint; node !== null && node !== root; node = node._parent) {
    readRotation(node, rotation);
    readVector(node, SCALE, part);
    for (let i = 0; i < 4; i++) Vec3.transformQuat(columns[i], columns[i].multiply(part), rotation);
    place.add(readVector(node, POSITION, part));
  }
  Vec3.toArray(pose, place, POSITION);
  // Mat4.toSRT would allocate for the numbers that it passes between its calls.
  Vec3.cross(part, x, y);
  const isMirrored = part.x * z.x + part.y * z.y + part.z * z.z < 0;
  for (let i = 0; i < 3; i++) {
    const axis = columns[i];
    const length = Math.sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    const scale = (pose[SCALE + i] = i === 0 && isMirrored ? -length : length);
    axis.x /= scale;
    axis.y /= scale;
    axis.z /= scale;
  }
  const isFlat = pose[SCALE] * pose[SCALE + 1] * pose[SCALE + 2] === 0;
  if (!isFlat) Quat.toArray(pose, Quat.fromAxes(rotation, x, y, z), ROTATION);
  writePose(
    target,
    pose,
    0,
    isFlat ? TransformBit.POSITION | TransformBit.SCALE : TransformBit.TRS,
  );
}
