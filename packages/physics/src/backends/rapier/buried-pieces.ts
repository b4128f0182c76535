import { clamp, Vec3 } from '@copra/core';
import type { List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { PlacedSolid } from '../../shapes/placed-solid';
import type { Solid } from '../../shapes/solid';
import type { Shape } from '../../world/shape';
import { borderOf } from './forms';
import { nativeBody } from './natives';
import { Facet, NEAR, Pieces } from './pieces';
import type { Piece } from './pieces';

/** Surfaces that differ by less than this are flush. */
const FLUSH = 0.002;
/** A dynamic body sinks under a load, so it may differ by this share of its size, up to a limit. */
const SAG_SHARE = 0.02;
const MOST_SAG = 0.02;
/** A shape must reach this much further over a piece than into it, to get the face's normal. */
const MARGIN = 0.0015;
/** A contact whose normal leans may deflect a shape by this many units per second. */
const HARMLESS_KICK = 0.02;
/** A slower motion, in units per second, has no direction. */
const CREEP = 0.01;
/** Triangles whose normals have a larger dot product are one smooth surface. */
const SMOOTH = 0.9;
const FLAT = 0.9999;

const face = /* @__PURE__ */ new Vec3();
const velocity = /* @__PURE__ */ new Vec3();
const along = /* @__PURE__ */ new Vec3();
const vector = /* @__PURE__ */ new Vec3();

/** Rapier's normals are not exact this near to the rim of a cylinder, a cone or a hull. */
function rimOf(solid: Solid): number {
  return borderOf(solid) > 0 ? Math.min(solid.half.x, solid.half.y, solid.half.z) / 5 : 0;
}

function rimBetween(mover: Solid, tile: Solid): number {
  return Math.max(rimOf(mover), Math.min(rimOf(tile), mover.half.x / 5));
}

function sagOf({ body, solid: { half } }: Shape): number {
  if (body.type !== ERigidBodyType.DYNAMIC) return 0;
  return Math.min(SAG_SHARE * 2 * Math.min(half.x, half.y, half.z), MOST_SAG);
}

/**
 * Finds the pieces that a moving shape must not meet: those that lie behind the face of a piece that
 * bears the shape, and do not bear it with that same normal.
 */
export class BuriedPieces extends Pieces {
  private readonly mover = new PlacedSolid();
  private shape!: Shape;
  /** How far a contact's normal may lean from the face's, in radians. */
  private lean = 0;
  private depth = 0;
  private motion: Vec3 | null = null;

  /** Lists the pieces of some tiles, and marks those that are buried for a shape. */
  judge(shape: Shape, tiles: List<Shape>): void {
    this.shape = shape;
    this.mover.set(shape.solid, shape.body.pose);
    this.length = 0;
    for (let i = 0; i < tiles.length; i++) this.add(tiles.at(i), this.mover);
    if (this.length < 2 || (shape.solid.isRound && this.isSmooth())) return;
    for (let i = 0; i < this.length; i++) {
      const piece = this.at(i);
      if (!piece.isJudged && !piece.isBuried) this.buryBehind(piece);
    }
  }

  /** Whether all pieces are triangles with no sharp edge between them, as on terrain. */
  private isSmooth(): boolean {
    const first = this.at(0);
    for (let i = 0; i < this.length; i++) {
      const piece = this.at(i);
      if (!(piece instanceof Facet && first instanceof Facet)) return false;
      if (piece.normal.dot(first.normal) < (1 + SMOOTH) / 2) return false;
    }
    return true;
  }

  private buryBehind(bearer: Piece): void {
    const depth = this.chooseFace(bearer);
    if (depth < -NEAR) return;
    const level = bearer.reach(face);
    // A mesh may be touched from behind.
    const side = bearer instanceof Facet ? bearer.normal.dot(face) : 1;
    const sag = sagOf(bearer.shape);
    // Few of a mesh's many triangles bear, so they are checked first. Most blocks bury nothing.
    let isChecked = bearer instanceof Facet;
    if (isChecked && !this.isBearer(bearer, bearer)) return;
    for (let i = 0; i < this.length; i++) {
      const piece = this.at(i);
      if (piece === bearer || piece.isBuried || piece.shape.planeSlot >= 0) continue;
      const step = piece.reach(face) - level;
      if (depth + step < -NEAR) continue;
      const isDynamic = piece.shape.body.type === ERigidBodyType.DYNAMIC;
      if (step > Math.max(FLUSH, isDynamic ? sagOf(piece.shape) : sag)) continue;
      if (!isChecked && !this.isBearer(bearer, piece)) return;
      isChecked = true;
      if (piece instanceof Facet)
        this.judgeFacet(piece, side * piece.normal.dot(face), depth + step);
      else if (this.bears(piece, bearer)) piece.isJudged = true;
      else piece.isBuried = true;
    }
  }

  /** @param alignment The cosine of the angle between the facet and the face that it lies behind. */
  private judgeFacet(facet: Facet, alignment: number, depth: number): void {
    // With its sides hidden, a triangle gives a round shape only its own normal.
    facet.isBuried = alignment < SMOOTH;
    facet.isJudged ||= alignment > FLAT;
    if (alignment <= FLAT || this.mover.solid.isRound) return;
    // Any other shape can be stopped by the edge of a triangle that it only just reaches.
    const { mover } = this;
    let overlap = Infinity;
    for (let i = 0; i < 6 && overlap > -NEAR; i++) {
      along.set(i < 3 ? facet.axes[i] : mover.axes[i - 3]);
      if (Math.abs(along.dot(face)) > SMOOTH) continue;
      if (i >= 3 && along.dot(mover.middle) < along.dot(facet.middle)) along.negative();
      overlap = Math.min(overlap, facet.reach(along) + mover.reach(along, -1));
    }
    facet.isBuried = overlap > -NEAR && overlap < Math.max(depth, 0) + MARGIN;
  }

  /** Puts the normal of the piece's face that the mover is least deep in into `face`, and returns that depth. */
  private chooseFace(piece: Piece): number {
    const { mover } = this;
    if (piece.shape.planeSlot >= 0)
      return piece.reach(face.set(piece.axes[1])) + mover.reach(face, -1);
    let least = Infinity;
    Vec3.subtract(vector, mover.middle, piece.middle);
    for (let i = 0; i < (piece instanceof Facet ? 1 : 3); i++) {
      along.set(piece instanceof Facet ? piece.normal : piece.axes[i]);
      if (along.dot(vector) < 0) along.negative();
      const depth = piece.reach(along) + mover.reach(along, -1);
      if (depth >= least) continue;
      least = depth;
      face.set(along);
    }
    return least;
  }

  /** Whether the mover has a contact with a piece that keeps it in front of `face`. */
  private isBearer(piece: Piece, neighbour: Piece): boolean {
    nativeBody(this.shape.body).rigidBody.linvel(velocity);
    velocity.subtract(nativeBody(piece.shape.body).glide?.velocity ?? Vec3.ZERO);
    this.lean = clamp(HARMLESS_KICK / velocity.length(), 0.001, 0.1);
    return this.bears(piece, neighbour, velocity);
  }

  /**
   * Whether the contact of the mover with a piece has `face` as its normal.
   *
   * @param motion With this velocity, the normal may lean where that does not hold the mover back.
   */
  private bears(piece: Piece, neighbour: Piece, motion: Vec3 | null = null): boolean {
    const { mover } = this;
    if (piece.shape.planeSlot >= 0) return true;
    this.depth = piece.reach(face) + mover.reach(face, -1);
    this.motion = motion;
    for (let i = 0; i < 3; i++) {
      if (this.slipsOff(piece, piece.axes[i], 1)) return false;
      if (!(piece instanceof Facet) && this.slipsOff(piece, piece.axes[i], -1)) return false;
      if (this.slipsOff(piece, mover.axes[i])) return false;
    }
    if (piece instanceof Facet) return true;
    // These find a corner against a round mover, and the sides of round and hexagonal tiles.
    return (
      !this.slipsOff(piece, piece.readWayTo(mover.middle, vector)) &&
      !this.slipsOff(piece, Vec3.subtract(vector, neighbour.middle, piece.middle)) &&
      !this.slipsOff(piece, Vec3.subtract(vector, mover.middle, piece.middle))
    );
  }

  /**
   * Whether the mover has a shorter way out of the piece than along `face`, towards `side`.
   *
   * @param sign -1 for the opposite of `side`, or 0 for whichever leads from the piece to the mover.
   */
  private slipsOff(piece: Piece, side: Readonly<Vec3>, sign = 0): boolean {
    const { mover, lean, depth } = this;
    if (Vec3.scaleAndAdd(along, side, face, -face.dot(side)).lengthSqr() < 1e-6) return false;
    along.normalize();
    if ((sign || along.dot(mover.middle) - along.dot(piece.middle)) < 0) along.negative();
    let margin = -2 * MARGIN;
    const outward = this.motion ? along.dot(this.motion) : -Infinity;
    if (outward < CREEP) {
      const least = Math.max(depth, 0) + MARGIN;
      const rim = piece instanceof Facet ? 0 : rimBetween(mover.solid, piece.solid);
      if (piece.reach(along) + mover.reach(along, -1) < least + rim) return true;
      if (mover.solid.isRound) margin = 0;
      else if (outward < -CREEP) margin = 1.5 * least;
    }
    // This measures how far the mover's deepest point is over the piece, also if the mover is tilted.
    Vec3.scaleAndAdd(along, face, along, lean).normalize();
    return piece.reach(along) + mover.reach(along, -1) < depth + margin * lean;
  }
}
