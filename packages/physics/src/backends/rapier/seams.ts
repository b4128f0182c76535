import { clamp, Vec3 } from '@copra/core';
import { AABB, List, Ray } from '@copra/core/internal';
import { EColliderType, ERigidBodyType } from '../../enums';
import { AabbTree, NO_NODE } from '../../queries/aabb-tree';
import { PlacedSolid } from '../../shapes/placed-solid';
import { Pose } from '../../shapes/pose';
import { raycastSolid } from '../../shapes/ray-cast';
import type { Solid } from '../../shapes/solid';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { borderOf } from './forms';
import { hooksFor } from './hooks';
import { CONTACT_DISTANCE, nativeBody, nativeShape } from './natives';
import type { NativeBody } from './natives';
import { Tile } from './tile';

/** Surfaces that differ by less than this are flush. */
const FLUSH = 0.002;
/** A shape this far from a tile may get a contact with it. */
const NEAR = 2 * CONTACT_DISTANCE;
/** A shape must reach this much further over a tile than into it, to get the face's normal. */
const MARGIN = 0.0015;
/** A contact whose normal leans may deflect a shape by this many units per second. */
const HARMLESS_KICK = 0.02;

const bounds = /* @__PURE__ */ new AABB();
const pose = /* @__PURE__ */ new Pose();
const face = /* @__PURE__ */ new Vec3();
const along = /* @__PURE__ */ new Vec3();
const vector = /* @__PURE__ */ new Vec3();
const ray = /* @__PURE__ */ new Ray();

/** Rapier's normals are not exact this near to the rim of a cylinder, a cone or a hull. */
function rimOf(solid: Solid): number {
  return borderOf(solid) > 0 ? Math.min(solid.half.x, solid.half.y, solid.half.z) / 5 : 0;
}

/**
 * Lets dynamic bodies cross the seams between flush static or kinematic shapes, called tiles here.
 *
 * A body lies a little inside the tile that bears it, so Rapier finds a contact with the side or the
 * edge of the next tile, which stops or deflects it. Before each step, this finds the tiles that lie
 * behind the face of a bearing tile but do not bear the body yet. The contact filter skips those.
 */
export class Seams {
  /**
   * Mesh tiles that the back end must make again as hulls. Rapier would catch a body on the
   * triangles of their sides, also while it lies on both tiles.
   */
  readonly toFill = new Set<Shape>();
  private readonly tree = new AabbTree<Shape>();
  private readonly outdated = new Set<Shape>();
  /** The bodies that scripts have made, moved or pushed, which may have been asleep. */
  private readonly disturbed = new SlotSet<'disturbedSlot', NativeBody>('disturbedSlot');
  private tileCount = 0;
  private wereSeamsPossible = false;

  private readonly mover = new PlacedSolid();
  private current!: Shape;
  private readonly found = new List<Shape>();
  private readonly tiles: Tile[] = [];
  /** How far a contact's normal may lean from the face's, in radians. */
  private lean = 0;

  constructor(private readonly world: World) {}

  addShape(shape: Shape): void {
    const { body, solid } = shape;
    if (body.type === ERigidBodyType.DYNAMIC) return this.disturb(nativeBody(body));
    if (body.isController || solid.kind === EColliderType.PLANE) return;
    nativeShape(shape).isTile = true;
    this.tileCount++;
    this.outdated.add(shape);
  }

  removeShape(shape: Shape): void {
    const native = nativeShape(shape);
    native.skipped = null;
    if (!native.isTile) return;
    this.tileCount--;
    this.outdated.delete(shape);
    this.toFill.delete(shape);
    this.tree.remove(native.tileLeaf);
    native.tileLeaf = NO_NODE;
    native.isTile = false;
  }

  /** Notes that a body has moved, or that its velocity has changed. */
  disturb(native: NativeBody): void {
    const { shapes, type } = native.body;
    if (type === ERigidBodyType.DYNAMIC) return this.disturbed.add(native);
    for (let i = 0; i < shapes.length; i++) {
      if (nativeShape(shapes[i]).isTile) this.outdated.add(shapes[i]);
    }
  }

  /** @param awake The dynamic bodies that the last step moved. */
  beforeStep(awake: List<NativeBody>): void {
    const { disturbed } = this;
    const arePossible = this.tileCount + this.world.index.planes.size > 1;
    if ((arePossible || this.wereSeamsPossible) && awake.length + disturbed.size > 0) {
      this.outdated.forEach(this.placeTile);
      if (this.outdated.size > 0) this.outdated.clear();
      for (let i = 0; i < awake.length; i++) {
        if (awake.at(i).disturbedSlot < 0) this.review(awake.at(i));
      }
      for (let i = 0; i < disturbed.size; i++) this.review(disturbed.at(i));
    }
    this.wereSeamsPossible ||= arePossible;
    disturbed.clear();
  }

  private readonly placeTile = (shape: Shape): void => {
    const native = nativeShape(shape);
    pose.compose(nativeBody(shape.body).startPose, shape.solid.offset);
    native.tileLeaf = this.tree.place(native.tileLeaf, shape, shape.solid.readBounds(pose, bounds));
  };

  private readonly noteTile = (shape: Shape): void => {
    const { body } = shape;
    if (shape.isTrigger || body.type === ERigidBodyType.DYNAMIC) return;
    if (this.current.body.meets(body)) this.found.push(shape);
  };

  private review(owner: NativeBody): void {
    if (owner.isRemoved) return;
    const { found } = this;
    const { planes } = this.world.index;
    const { shapes } = owner.body;
    for (let i = 0; i < shapes.length; i++) {
      const shape = (this.current = shapes[i]);
      if (shape.isTrigger || shape.planeSlot >= 0) continue;
      const native = nativeShape(shape);
      const wasSkipping = !!native.skipped?.length;
      native.skipped?.truncate(0);
      for (let j = 0; j < planes.size; j++) this.noteTile(planes.at(j));
      this.tree.query(shape.readBounds(bounds), this.noteTile);
      if (found.length > 1) this.findBuriedEdges(shape);
      found.truncate(0);
      if (wasSkipping !== !!native.skipped?.length)
        native.collider?.setActiveHooks(hooksFor(shape));
    }
  }

  private findBuriedEdges(shape: Shape): void {
    const { found, tiles } = this;
    this.mover.set(shape.solid, shape.body.pose);
    let count = 0;
    for (let i = 0; i < found.length; i++) {
      if ((tiles[count] ??= new Tile()).take(found.at(i), this.mover)) count++;
    }
    found.truncate(count);
    for (let i = 0; i < found.length; i++) if (!tiles[i].isJudged) this.skipBehind(tiles[i]);
  }

  /** If a tile bears the mover, skips the tiles behind that face which do not. */
  private skipBehind(bearer: Tile): void {
    const { found, tiles, current } = this;
    const depth = this.chooseFace(bearer);
    if (depth < -NEAR) return;
    const level = bearer.reachOfBox(face);
    let isChecked = false;
    for (let i = 0; i < found.length; i++) {
      const tile = tiles[i];
      if (tile === bearer || tile.shape.planeSlot >= 0) continue;
      const step = tile.reachOfBox(face) - level;
      if (step > FLUSH || depth + step < -NEAR) continue;
      if (!isChecked) {
        const velocity = nativeBody(current.body).rigidBody.linvel(vector);
        const ground = nativeBody(bearer.shape.body).glide?.velocity ?? Vec3.ZERO;
        this.lean = clamp(HARMLESS_KICK / Vec3.distance(velocity, ground), 0.001, 0.1);
        if (!this.bears(bearer, tile) || !this.hasSurface(bearer, level)) return;
        isChecked = true;
        this.fill(bearer);
      }
      this.fill(tile);
      if (this.bears(tile, bearer)) tile.isJudged = true;
      else (nativeShape(current).skipped ??= new List()).push(tile.shape);
    }
  }

  private fill({ solid, shape }: Tile): void {
    if (solid.mesh && !solid.convex) this.toFill.add(shape);
  }

  /** Puts the normal of the tile's face that the mover is least deep in into `face`, and returns that depth. */
  private chooseFace(tile: Tile): number {
    const { mover } = this;
    if (tile.shape.planeSlot >= 0)
      return tile.reach(face.set(tile.axes[1])) + mover.reach(face, -1);
    let least = Infinity;
    Vec3.subtract(vector, mover.middle, tile.middle);
    for (let i = 0; i < 3; i++) {
      if (along.set(tile.axes[i]).dot(vector) < 0) along.negative();
      const depth = tile.reachOfBox(along) + mover.reach(along, -1);
      if (depth >= least) continue;
      least = depth;
      face.set(along);
    }
    return least;
  }

  /** Whether the contact of the mover with a tile has `face` as its normal. */
  private bears(tile: Tile, neighbour: Tile): boolean {
    const { mover } = this;
    if (tile.shape.planeSlot >= 0) return true;
    const depth = tile.reach(face) + mover.reach(face, -1);
    for (let i = 0; i < 3; i++) {
      if (this.slipsOff(tile, depth, tile.axes[i]) || this.slipsOff(tile, depth, mover.axes[i])) {
        return false;
      }
    }
    // These find a corner against a round mover, and the sides of round and hexagonal tiles.
    return (
      !this.slipsOff(tile, depth, tile.readWayTo(mover.middle, vector)) &&
      !this.slipsOff(tile, depth, Vec3.subtract(vector, neighbour.middle, tile.middle)) &&
      !this.slipsOff(tile, depth, Vec3.subtract(vector, mover.middle, tile.middle))
    );
  }

  /** Whether the mover has a shorter way out of the tile than along `face`, towards `side`. */
  private slipsOff(tile: Tile, depth: number, side: Readonly<Vec3>): boolean {
    const { mover, lean } = this;
    if (Vec3.scaleAndAdd(along, side, face, -face.dot(side)).lengthSqr() < 1e-6) return false;
    if (along.normalize().dot(mover.middle) < along.dot(tile.middle)) along.negative();
    const least = Math.max(depth, 0) + MARGIN;
    const rim = Math.max(rimOf(mover.solid), Math.min(rimOf(tile.solid), mover.solid.half.x / 5));
    if (tile.reach(along) + mover.reach(along, -1) < least + rim) return true;
    // A tilted box stays on a tile until its lowest edge is far enough over the next one.
    const { kind } = mover.solid;
    const isRound = kind === EColliderType.SPHERE || kind === EColliderType.CAPSULE;
    Vec3.scaleAndAdd(along, face, along, lean).normalize();
    return tile.reach(along) + mover.reach(along, -1) < depth - (isRound ? 0 : 1.5 * least * lean);
  }

  /** A triangle mesh may have a hole or a hollow where the box around it has a face. */
  private hasSurface({ shape }: Tile, level: number): boolean {
    const solid = nativeShape(shape).hull ?? shape.solid;
    if (!solid.mesh || solid.convex) return true;
    const { middle } = this.mover;
    Vec3.scaleAndAdd(ray.o, middle, face, level + FLUSH - middle.dot(face));
    Vec3.negate(ray.d, face);
    pose.compose(nativeBody(shape.body).startPose, solid.offset);
    return raycastSolid(solid, pose, ray, 2 * FLUSH, vector) >= 0;
  }
}
