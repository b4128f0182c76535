import { Mat4, Quat, Vec3 } from '../../math';
import type { Node } from '../node/node';
import { NodeSpace } from './enums';
import {
  adoptLiveEdits,
  checkVector,
  checkRotation,
  setParts,
  setPosition,
  setRotation,
} from './local';
import { POSITION, readRotation, readVector } from './storage';
import { readWorldPosition, readWorldRotation, setWorldPosition, setWorldRotation } from './world';

const a = /* @__PURE__ */ new Vec3();
const b = /* @__PURE__ */ new Vec3();
const c = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

export function translate(node: Node, offset: Readonly<Vec3>, space: NodeSpace): void {
  adoptLiveEdits(node);
  if (space === NodeSpace.WORLD) {
    setWorldPosition(node, Vec3.add(a, readWorldPosition(node, a), offset));
    return;
  }
  Vec3.transformQuat(a, offset, readRotation(node, turn));
  Vec3.add(a, a, readVector(node, POSITION, b));
  setPosition(node, a);
}

export function rotate(node: Node, given: Readonly<Quat>, space: NodeSpace): void {
  const rotation = checkRotation(node, 'the rotation', given);
  if (!rotation) return;
  if (space === NodeSpace.WORLD) {
    setWorldRotation(node, Quat.multiply(turn, rotation, readWorldRotation(node, turn)));
  } else {
    setRotation(node, Quat.multiply(turn, readRotation(node, turn), rotation));
  }
}

/** One of the node's axes as a new world direction. */
export function worldAxis(node: Node, axis: Readonly<Vec3>): Vec3 {
  return Vec3.transformQuat(new Vec3(), axis, readWorldRotation(node, turn));
}

/** Points the node's -z along a world direction. A zero direction changes nothing. */
export function face(node: Node, given: Readonly<Vec3>, up: Readonly<Vec3>): void {
  const direction = checkVector(node, 'the direction', given);
  if (!direction) return;
  const length = Vec3.len(direction);
  if (length === 0) return;
  const back = Vec3.multiplyScalar(a, direction, -1 / length);
  const right = Vec3.cross(b, up, back);
  if (right.lengthSqr() < 1e-20) {
    // Looking along `up`: take the view that pitching over from facing -z would give.
    if (Math.abs(back.x) < 0.9) Vec3.scaleAndAdd(right, Vec3.UNIT_X, back, -back.x);
    else Vec3.cross(right, Vec3.UNIT_Y, back);
  }
  right.multiplyScalar(1 / right.length());
  setWorldRotation(node, Quat.fromAxes(turn, right, Vec3.cross(c, back, right), back));
}

export function lookAt(node: Node, point: Readonly<Vec3>, up: Readonly<Vec3>): void {
  face(node, Vec3.subtract(a, point, readWorldPosition(node, a)), up);
}

export function setMatrix(node: Node, matrix: Readonly<Mat4>): void {
  Mat4.toSRT(matrix, turn, a, b);
  setParts(node, turn, a, b);
}
