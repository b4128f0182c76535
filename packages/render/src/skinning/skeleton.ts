import { _decorator, Asset, Mat4 } from '@copra/core';
import type { AssetLoader } from '@copra/core/internal';

const { ccclass } = _decorator;

/** The joints that move a skinned mesh. Fill it before a renderer uses it. */
@ccclass('cc.Skeleton')
export class Skeleton extends Asset {
  /** The path of each joint's node, from the renderer's `skinningRoot`. The root's own is empty. */
  joints: string[] = [];
  /** For each joint, the matrix that takes a vertex from the mesh's space into the joint's. */
  bindposes: Mat4[] = [];

  /** The inverse of each of `bindposes`, in a new list. */
  get inverseBindposes(): Mat4[] {
    return this.bindposes.map((pose) => Mat4.invert(new Mat4(), pose));
  }
}

export interface SkeletonData {
  joints: string[];
  /** Sixteen numbers for each joint, column by column. */
  bindposes: number[];
}

export const skeletonLoader: AssetLoader<Skeleton, SkeletonData> = {
  type: 'cc.Skeleton',
  assetClass: Skeleton,
  load(skeleton, { data: { joints, bindposes } }) {
    skeleton.joints = [...joints];
    skeleton.bindposes = joints.map((_, i) => Mat4.fromArray(new Mat4(), bindposes, i * 16));
  },
};
