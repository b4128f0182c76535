import { ccclass } from '../../classes/class-decorators';
import { stored } from '../../classes/field';
import { optional, text } from '../../classes/rules';
import { Mat4, Quat, Vec3 } from '../../math';
import { Node } from '../../scene/node/node';
import { setParts } from '../../scene/transform/local';
import { POSITION, readRotation, readVector, SCALE } from '../../scene/transform/storage';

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

const position = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();
const scale = /* @__PURE__ */ new Vec3();
const local = /* @__PURE__ */ new Mat4();
const total = /* @__PURE__ */ new Mat4();

/**
 * Gives `target` the transform that `joint` has relative to `root`. World matrices are not used,
 * since a root that is scaled to zero has none to invert.
 */
export function followJoint(target: Node, joint: Node, root: Node): void {
  Mat4.identity(total);
  for (let node: Node | null = joint; node !== null && node !== root; node = node._parent) {
    readVector(node, POSITION, position);
    readVector(node, SCALE, scale);
    Mat4.fromSRT(local, readRotation(node, rotation), position, scale);
    Mat4.multiply(total, local, total);
  }
  Mat4.toSRT(total, rotation, position, scale);
  const isFlat = scale.x * scale.y * scale.z === 0;
  setParts(target, isFlat ? undefined : rotation, position, scale);
}
