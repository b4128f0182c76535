import { Component, isValid, Quat, Vec3 } from '@copra/core';
import type { Node } from '@copra/core';
import { AABB, copyWorldMatrix, hitShapes } from '@copra/core/internal';
import type { Ray } from '@copra/core/internal';
import { Matrix4 } from 'three';
import type { Object3D, Quaternion } from 'three';
import { raycastObject } from '../components/raycast-object';
import type { Bindings } from './bindings';

const vector = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();
const matrix = /* @__PURE__ */ new Matrix4();
const above = /* @__PURE__ */ new Matrix4();

const isRotation = (turn: Quaternion): boolean =>
  turn.lengthSq() > 1e-12 && turn.lengthSq() < Infinity;

/** Keeps a node and an app's object alike. Whichever side has changed a value gives it to the other. */
export class Binding extends Component {
  object: Object3D | null = null;
  bindings: Bindings | null = null;
  // What both sides had after the last exchange. NaN makes the first one read the object.
  private readonly position = new Vec3(NaN);
  private readonly rotation = new Quat(NaN);
  private readonly scale = new Vec3(NaN);
  private readonly lastMatrix = new Matrix4().multiplyScalar(NaN);
  private objectParent: Object3D | null | undefined;
  private nodeParent: Node | null = null;
  private wasVisible = true;
  private wasShown = true;
  private readonly belongsToOther = (object: Object3D): boolean =>
    object !== this.object && !!this.bindings?.has(object);

  exchange(): void {
    const { object, bindings } = this;
    if (!object || !bindings || !isValid(this, true)) return;
    if (!object.matrixAutoUpdate) this.readMatrix(object);
    if (object.parent !== this.objectParent) {
      this.node.parent = object.parent && bindings.nodeOf(object.parent);
    } else if (this.node.parent !== this.nodeParent && !('isScene' in object && !object.parent)) {
      if (this.node.parent) bindings.objectAtOrAbove(this.node.parent)?.add(object);
      else object.removeFromParent();
    }
    // A listener of the move may have destroyed the node.
    if (!isValid(this, true)) return;
    this.objectParent = object.parent;
    this.nodeParent = this.node.parent;
    this.exchangeVisibility(object);
    this.readTransform(object);
    this.writeTransform(object, bindings);
  }

  override onEnable(): void {
    hitShapes.add(this);
  }

  override onDisable(): void {
    hitShapes.delete(this);
  }

  /** @internal Also runs for a node that was never active. */
  override _onPreDestroy(): void {
    super._onPreDestroy();
    if (this.object) this.bindings?.nodeDestroyed(this.object);
  }

  /** @internal The app can change the object at any time, so no smaller box is safe. */
  __getWorldBounds(out: AABB): boolean {
    AABB.set(out, 0, 0, 0, Infinity, Infinity, Infinity);
    return this.object !== null;
  }

  /** @internal */
  __intersectRay(ray: Ray, maxDistance: number, outNormal: Vec3): number {
    if (!this.object) return -1;
    this.object.updateWorldMatrix(true, true);
    const layers = this.bindings?.view.source.layers;
    return raycastObject(this.object, ray, maxDistance, outNormal, this.belongsToOther, layers);
  }

  private readMatrix(object: Object3D): void {
    if (object.matrix.equals(this.lastMatrix)) return;
    this.lastMatrix.copy(object.matrix).decompose(object.position, object.quaternion, object.scale);
  }

  private exchangeVisibility(object: Object3D): void {
    const { node } = this;
    if (object.visible !== this.wasVisible) node.visible = object.visible;
    else if ((node.active && node.visible) !== this.wasShown) object.visible = !this.wasShown;
    this.wasVisible = object.visible;
    this.wasShown = node.active && node.visible;
  }

  private readTransform({ position, quaternion, scale }: Object3D): void {
    const { node } = this;
    // three.js hides an object that has a NaN, and goes on. A node would refuse it.
    if (!Vec3.strictEquals(position, this.position) && Number.isFinite(position.lengthSq()))
      node.setPosition(Vec3.copy(this.position, position));
    if (!Quat.strictEquals(quaternion, this.rotation) && isRotation(quaternion))
      node.setRotation(Quat.copy(this.rotation, quaternion));
    if (!Vec3.strictEquals(scale, this.scale) && Number.isFinite(scale.lengthSq()))
      node.setScale(Vec3.copy(this.scale, scale));
  }

  private writeTransform(object: Object3D, bindings: Bindings): void {
    const { node } = this;
    if (node.parent && object.parent && !bindings.areBound(node.parent, object.parent)) {
      // The node's parent has no object, so only their places in the world can be alike.
      object.parent.updateWorldMatrix(true, false);
      copyWorldMatrix(node, matrix.elements);
      matrix.premultiply(above.copy(object.parent.matrixWorld).invert());
      matrix.decompose(object.position, object.quaternion, object.scale);
    } else {
      const isSame =
        Vec3.strictEquals(node.getPosition(vector), this.position) &&
        Vec3.strictEquals(node.getScale(vector), this.scale) &&
        Quat.equals(node.getRotation(turn), this.rotation, 1e-12);
      if (isSame) return;
      object.position.copy(node.getPosition(vector));
      object.scale.copy(node.getScale(vector));
      // Setting the quaternion also rewrites the Euler angles, which the app may be counting up.
      if (!Quat.equals(node.getRotation(turn), this.rotation, 1e-12))
        object.quaternion.set(turn.x, turn.y, turn.z, turn.w);
    }
    Vec3.copy(this.position, object.position);
    Quat.copy(this.rotation, object.quaternion);
    Vec3.copy(this.scale, object.scale);
    if (object.matrixAutoUpdate) return;
    object.updateMatrix();
    this.lastMatrix.copy(object.matrix);
  }
}
