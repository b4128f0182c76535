import { _decorator, Component } from '@copra/core';
import type { Vec3 } from '@copra/core';
import { AABB, copyWorldMatrix, hitShapes, refuse, wrongClass } from '@copra/core/internal';
import type { Ray } from '@copra/core/internal';
import { Group } from 'three';
import type { Object3D } from 'three';
import { clone as cloneWithBones } from 'three/addons/utils/SkeletonUtils.js';
import { mounts } from '../sync/drawables';
import { freeObject } from '../sync/free-object';
import { raycastObject } from './raycast-object';

const { ccclass, property } = _decorator;

/**
 * Puts a three.js object under its node. The object follows the node's transform, layer and
 * visibility, and pointers hit its meshes. Its own transform is relative to the node.
 *
 * Destroying the component frees the object's GPU memory. `instantiate` clones the object,
 * and gives a skinned mesh the bones of the clone.
 */
@ccclass('cc.Object3DMount')
export class Object3DMount extends Component {
  @property private __object: Object3D | null = null;
  /** False in a copy that still refers to the object of its original. */
  #ownsObject = false;
  readonly #holder = Object.assign(new Group(), { matrixAutoUpdate: false });

  get object(): Object3D | null {
    this.#cloneIfCopied();
    return this.__object;
  }
  set object(object: Object3D | null) {
    if (object && !object.isObject3D) {
      refuse(wrongClass(this.node, 'Object3DMount.object must be a three.js Object3D', object));
      return;
    }
    this.#holder.clear();
    if (object) this.#holder.add(object);
    this.__object = object ?? null;
    this.#ownsObject = true;
  }

  override onEnable(): void {
    hitShapes.add(this);
    mounts.add(this);
  }

  override onDisable(): void {
    hitShapes.delete(this);
    mounts.delete(this);
  }

  override onDestroy(): void {
    freeObject(this.#holder);
    this.#holder.clear();
  }

  /** @internal The object's parent, moved to where the node is now. */
  __place(): Object3D {
    this.#cloneIfCopied();
    copyWorldMatrix(this.node, this.#holder.matrix.elements);
    this.#holder.matrixWorldNeedsUpdate = true;
    return this.#holder;
  }

  /** @internal The object can change through three.js at any time, so no smaller box is safe. */
  __getWorldBounds(out: AABB): boolean {
    AABB.set(out, 0, 0, 0, Infinity, Infinity, Infinity);
    return true;
  }

  /** @internal */
  __intersectRay(ray: Ray, maxDistance: number, outNormal: Vec3): number {
    this.__place().updateMatrixWorld();
    return this.__object ? raycastObject(this.__object, ray, maxDistance, outNormal) : -1;
  }

  #cloneIfCopied(): void {
    if (!this.#ownsObject) this.object = this.__object && cloneWithBones(this.__object);
  }
}
