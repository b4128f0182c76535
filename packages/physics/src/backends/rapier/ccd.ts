import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { geometry, Vec3 } from '@copra/core';
import { AabbTree, TreeNode } from '../../queries/aabb-tree';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { nativeShape } from './natives';
import type { NativeBody } from './natives';

/** How far ahead a braced body looks for contacts. Rapier shortens it to one step's travel. */
const LOOK_AHEAD = 1e3;

const path = /* @__PURE__ */ new geometry.AABB();
const bounds = /* @__PURE__ */ new geometry.AABB();
const velocity = /* @__PURE__ */ new Vec3();
const otherVelocity = /* @__PURE__ */ new Vec3();

/**
 * Continuous collision detection. Rapier's lets two fast bodies pass each other, and sink into
 * planes. Its look-ahead contacts stop both, but also report near misses. So a body is braced with
 * them only for a step in which a sweep shows that it really hits.
 */
export class Ccd {
  private readonly members = new SlotSet<'ccdSlot', NativeBody>('ccdSlot');
  private readonly paths = new AabbTree<NativeBody>();
  private current!: NativeBody;
  private dt = 0;

  constructor(
    private readonly world: World,
    private readonly rapierWorld: RapierWorld,
  ) {}

  set(native: NativeBody, isOn: boolean): void {
    if (isOn === native.ccdSlot >= 0) return;
    native.rigidBody.enableCcd(isOn);
    if (isOn) return this.members.add(native);
    this.members.delete(native);
    brace(native, false);
    if (native.path) this.paths.remove(native.path);
  }

  beforeStep(dt: number): void {
    const { members, paths } = this;
    const { planes } = this.world.index;
    // Any other value has every body stop at static walls.
    this.rapierWorld.integrationParameters.maxCcdSubsteps = members.size > 0 ? 1 : 0;
    for (let i = 0; i < members.size; i++) brace(members.at(i), false);
    if (members.size === 0 || members.size + planes.size === 1) return;
    this.dt = dt;
    this.rapierWorld.propagateModifiedBodyPositionsToColliders();
    for (let i = 0; i < members.size; i++) {
      const native = (this.current = members.at(i));
      this.measurePath(native);
      paths.place((native.path ??= new TreeNode(native)), path);
      paths.query(path, this.considerBody);
      otherVelocity.set(0, 0, 0);
      for (let j = 0; j < planes.size; j++) if (this.hits(planes.at(j))) brace(native, true);
    }
  }

  private measurePath({ body, rigidBody }: NativeBody): void {
    const { shapes, pose } = body;
    path.center.set(pose.position);
    path.halfExtents.set(0, 0, 0);
    for (let i = 0; i < shapes.length; i++) {
      if (shapes[i].planeSlot < 0) geometry.AABB.merge(path, path, shapes[i].readBounds(bounds));
    }
    rigidBody.linvel(velocity);
    const { x, y, z } = Vec3.multiplyScalar(otherVelocity, velocity, this.dt / 2);
    path.center.add3f(x, y, z);
    path.halfExtents.add3f(Math.abs(x), Math.abs(y), Math.abs(z));
  }

  /** Whether the current body runs into a shape that moves at `otherVelocity`. */
  private hits(other: Shape): boolean {
    const { body } = this.current;
    const target = nativeShape(other).collider;
    if (!target || other.isTrigger || !body.meets(other.body)) return false;
    for (let i = 0; i < body.shapes.length; i++) {
      const shape = body.shapes[i];
      if (shape.isTrigger || shape.pairs?.get(other)?.isTouching) continue;
      const { collider } = nativeShape(shape);
      if (collider?.castCollider(velocity, target, otherVelocity, 0, this.dt, false)) return true;
    }
    return false;
  }

  private readonly considerBody = (other: NativeBody): void => {
    // Only the earlier members have their path for this step in the tree.
    if (other.ccdSlot >= this.current.ccdSlot) return;
    const { shapes } = other.body;
    other.rigidBody.linvel(otherVelocity);
    for (let i = 0; i < shapes.length; i++) {
      if (!this.hits(shapes[i])) continue;
      brace(this.current, true);
      return brace(other, true);
    }
  };
}

function brace(native: NativeBody, isBraced: boolean): void {
  if (native.isBraced === isBraced) return;
  native.isBraced = isBraced;
  native.rigidBody.setSoftCcdPrediction(isBraced ? LOOK_AHEAD : 0);
}
