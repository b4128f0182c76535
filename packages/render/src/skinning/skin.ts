import { Mat4, Vec3 } from '@copra/core';
import type { Mesh, Node } from '@copra/core';
import {
  hitTriangle,
  isCocosProject,
  pathOf,
  Triangle,
  warnOnce,
  worldData,
  worldOffset,
} from '@copra/core/internal';
import type { AABB, Ray } from '@copra/core/internal';
import { jointSpheresOf } from './joint-spheres';
import type { Skeleton } from './skeleton';

/** A joint's matrix is three rows of four numbers. It takes a vertex to the world. */
const JOINT_STRIDE = 12;

const triangle = /* @__PURE__ */ new Triangle();
const skins = /* @__PURE__ */ new WeakMap<Node, Map<Skeleton, Skin>>();
let pose = /* @__PURE__ */ new Float32Array(0);
let points = /* @__PURE__ */ new Float32Array(0);

/** A skeleton on the nodes of one character. The character's renderers share it. */
export class Skin {
  static of(root: Node, skeleton: Skeleton): Skin {
    let bySkeleton = skins.get(root);
    if (!bySkeleton) skins.set(root, (bySkeleton = new Map()));
    let skin = bySkeleton.get(skeleton);
    if (!skin?.isWhole || !skin.joints.every((joint) => joint.isValid)) {
      bySkeleton.set(skeleton, (skin = new Skin(root, skeleton)));
    }
    return skin;
  }

  readonly joints: Node[];
  /** Each joint's three axes, then its translation. */
  private readonly bindposes: Float32Array;
  private isWhole = true;

  private constructor(root: Node, { joints, bindposes, name }: Skeleton) {
    this.bindposes = new Float32Array(joints.length * JOINT_STRIDE);
    this.joints = joints.map((path, i) => {
      const node = path ? root.getChildByPath(path) : root;
      const m = (node && bindposes[i]) ?? Mat4.IDENTITY;
      const columns = [m.m00, m.m01, m.m02, m.m04, m.m05, m.m06, m.m08, m.m09, m.m10];
      this.bindposes.set([...columns, m.m12, m.m13, m.m14], i * JOINT_STRIDE);
      if (node) return node;
      this.isWhole = false;
      warnOnce(
        `${pathOf(root)}: the joint "${path}" of its skeleton is missing, so a part of its mesh does not move.`,
        `joints of ${name}`,
      );
      return root;
    });
  }

  /** Whether the skeleton has every joint that moves the mesh. */
  fits(mesh: Mesh): boolean {
    const { length } = jointSpheresOf(mesh);
    return length > 0 && length <= this.joints.length * 4;
  }

  /** Writes one joint's matrix at `to`. */
  // prettier-ignore
  writeJoint(index: number, out: Float32Array, to: number): void {
    const node = this.joints[index];
    const world = worldData(node), at = worldOffset(node);
    const bind = this.bindposes, from = index * JOINT_STRIDE;
    for (let row = 0; row < 3; row++, to += 4) {
      const x = world[at + row], y = world[at + row + 3], z = world[at + row + 6];
      out[to] = x * bind[from] + y * bind[from + 1] + z * bind[from + 2];
      out[to + 1] = x * bind[from + 3] + y * bind[from + 4] + z * bind[from + 5];
      out[to + 2] = x * bind[from + 6] + y * bind[from + 7] + z * bind[from + 8];
      out[to + 3] = x * bind[from + 9] + y * bind[from + 10] + z * bind[from + 11] + world[at + row + 9];
    }
  }

  /** Writes a world box around the mesh, as the joints' matrices from `start` on pose it. */
  // prettier-ignore
  measure(mesh: Mesh, out: AABB, m = this.readPose(), start = 0): void {
    const spheres = jointSpheresOf(mesh);
    let x0 = Infinity, y0 = Infinity, z0 = Infinity, x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
    for (let i = 0, at = start; i < spheres.length; i += 4, at += JOINT_STRIDE) {
      const x = spheres[i], y = spheres[i + 1], z = spheres[i + 2], radius = spheres[i + 3];
      if (radius < 0) continue;
      let a = m[at], b = m[at + 1], c = m[at + 2];
      let center = a * x + b * y + c * z + m[at + 3], reach = radius * Math.sqrt(a * a + b * b + c * c);
      if (center - reach < x0) x0 = center - reach;
      if (center + reach > x1) x1 = center + reach;
      a = m[at + 4]; b = m[at + 5]; c = m[at + 6];
      center = a * x + b * y + c * z + m[at + 7]; reach = radius * Math.sqrt(a * a + b * b + c * c);
      if (center - reach < y0) y0 = center - reach;
      if (center + reach > y1) y1 = center + reach;
      a = m[at + 8]; b = m[at + 9]; c = m[at + 10];
      center = a * x + b * y + c * z + m[at + 11]; reach = radius * Math.sqrt(a * a + b * b + c * c);
      if (center - reach < z0) z0 = center - reach;
      if (center + reach > z1) z1 = center + reach;
    }
    const { center, halfExtents } = out;
    center.x = (x0 + x1) / 2; center.y = (y0 + y1) / 2; center.z = (z0 + z1) / 2;
    halfExtents.x = (x1 - x0) / 2; halfExtents.y = (y1 - y0) / 2; halfExtents.z = (z1 - z0) / 2;
  }

  /** Meets a world ray with the posed triangles. @returns The distance, or -1. */
  raycast(mesh: Mesh, ray: Ray, limit: number, outNormal: Vec3, doubleSided: boolean): number {
    const matrices = this.readPose();
    const { a, b, c } = triangle;
    const isMirrored = !isCocosProject() && mirrors(matrices, 0);
    let nearest = -1;
    for (const { positions, joints, weights, indices } of mesh.subMeshes) {
      if (!joints || !weights) continue;
      poseVertices(positions, joints, weights, matrices);
      for (let i = 0; i < indices.length; i += 3) {
        Vec3.fromArray(a, points, indices[i] * 3);
        Vec3.fromArray(isMirrored ? c : b, points, indices[i + 1] * 3);
        Vec3.fromArray(isMirrored ? b : c, points, indices[i + 2] * 3);
        const distance = hitTriangle(ray, triangle, doubleSided);
        if (distance < 0 || distance > limit) continue;
        nearest = limit = distance;
        Vec3.cross(outNormal, b.subtract(a), c.subtract(a));
      }
    }
    if (nearest >= 0 && outNormal.normalize().dot(ray.d) > 0) outNormal.negative();
    return nearest;
  }

  /** Every joint's matrix, in an array that the next call reuses. */
  private readPose(): Float32Array {
    if (pose.length < this.bindposes.length) pose = new Float32Array(this.bindposes.length);
    for (let i = 0; i < this.joints.length; i++) this.writeJoint(i, pose, i * JOINT_STRIDE);
    return pose;
  }
}

/** Whether the joint's matrix at `at` turns faces inside out. */
function mirrors(m: Float32Array, at: number): boolean {
  return (
    m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
      m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
      m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]) <
    0
  );
}

function poseVertices(
  positions: Float32Array,
  joints: Uint16Array,
  weights: Float32Array,
  m: Float32Array,
): void {
  if (points.length < positions.length) points = new Float32Array(positions.length);
  points.fill(0, 0, positions.length);
  for (let i = 0; i < weights.length; i++) {
    if (!(weights[i] > 0)) continue;
    const vertex = (i >> 2) * 3;
    const x = positions[vertex];
    const y = positions[vertex + 1];
    const z = positions[vertex + 2];
    for (let row = 0, at = joints[i] * JOINT_STRIDE; row < 3; row++, at += 4) {
      points[vertex + row] += weights[i] * (m[at] * x + m[at + 1] * y + m[at + 2] * z + m[at + 3]);
    }
  }
}
