import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { AABB, List } from '@copra/core/internal';
import { EColliderType, ERigidBodyType } from '../../enums';
import { isOwnHull } from '../../shapes/convex-mesh';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { BuriedPieces } from './buried-pieces';
import { hooksFor } from './hooks';
import { nativeBody, nativeShape } from './natives';
import type { NativeBody, Rapier } from './natives';
import { Facet, hasFacets } from './pieces';
import { StandIns } from './stand-ins';
import { Tiles } from './tiles';

const bounds = /* @__PURE__ */ new AABB();

const isBounded = ({ body, solid, isTrigger }: Shape): boolean =>
  !isTrigger && !body.isController && solid.kind !== EColliderType.PLANE;

/** A dynamic shape must have a flat side. It has no stand-ins, so its mesh must be convex. */
function canBeTile(shape: Shape): boolean {
  const { mesh, convex, isRound } = shape.solid;
  if (shape.body.type !== ERigidBodyType.DYNAMIC) return isBounded(shape);
  return isBounded(shape) && !isRound && (!mesh || convex || isOwnHull(mesh));
}

/**
 * Lets dynamic bodies cross the seams between flush shapes, called tiles here.
 *
 * A body lies a little inside the tile that bears it, so Rapier finds a contact with the side or the
 * edge of the next tile, which stops or deflects it. Before each step, this finds such buried pieces.
 * The contact filter skips their tiles. If the rest of a mesh is needed, a stand-in takes its place.
 */
export class Seams {
  readonly standIns: StandIns;
  private readonly fixedTiles = new Tiles();
  /** The shapes of calm dynamic bodies. Only a body that travels looks for them. */
  private readonly looseTiles = new Tiles();
  /** The bodies that scripts have made, moved or pushed, which may have been asleep. */
  private readonly disturbed = new SlotSet<'disturbedSlot', NativeBody>('disturbedSlot');
  /** A single mesh can have seams. */
  private meshCount = 0;
  private steps = 0;
  private wereSeamsPossible = false;

  private current!: Shape;
  private readonly found = new List<Shape>();
  private readonly pieces = new BuriedPieces();
  private readonly needed = new List<Facet>();

  constructor(
    rapier: Rapier,
    rapierWorld: RapierWorld,
    private readonly world: World,
  ) {
    this.standIns = new StandIns(rapier, rapierWorld, world.pairs);
  }

  addShape(shape: Shape): void {
    if (shape.solid.mesh) this.meshCount++;
    if (shape.body.type === ERigidBodyType.DYNAMIC) this.disturb(nativeBody(shape.body));
    else if (canBeTile(shape)) this.fixedTiles.touch(shape);
  }

  removeShape(shape: Shape): void {
    if (shape.solid.mesh) this.meshCount--;
    nativeShape(shape).skipped = null;
    this.standIns.removeAll(shape);
    (shape.body.type === ERigidBodyType.DYNAMIC ? this.looseTiles : this.fixedTiles).remove(shape);
  }

  /** Notes that a body has moved. */
  disturb(native: NativeBody): void {
    native.movedAt = this.steps;
    if (native.body.type === ERigidBodyType.DYNAMIC) this.disturbed.add(native);
    else this.touch(this.fixedTiles, native);
  }

  /** Notes that a script has pushed a dynamic body. */
  push(native: NativeBody): void {
    native.isTravelling = true;
    native.isTurning = false;
    this.disturbed.add(native);
  }

  /** @param awake The dynamic bodies that the last step moved. */
  beforeStep(awake: List<NativeBody>): void {
    const { disturbed } = this;
    for (let i = 0; i < awake.length; i++) this.sort(awake.at(i));
    for (let i = 0; i < disturbed.size; i++) this.sort(disturbed.at(i));
    this.wereSeamsPossible ||=
      this.fixedTiles.count + this.world.index.planes.size + this.meshCount > 1;
    for (let i = 0; i < awake.length; i++) {
      if (awake.at(i).disturbedSlot < 0) this.review(awake.at(i));
    }
    for (let i = 0; i < disturbed.size; i++) this.review(disturbed.at(i));
    disturbed.clear();
    this.steps++;
  }

  private touch(tiles: Tiles, { body: { shapes } }: NativeBody): void {
    for (let i = 0; i < shapes.length; i++) {
      if (canBeTile(shapes[i]) && nativeShape(shapes[i]).collider) tiles.touch(shapes[i]);
    }
  }

  /** Makes the shapes of a dynamic body tiles while it is calm. */
  private sort(native: NativeBody): void {
    const wasTile = native.isTile;
    if (native.isTravelling || native.isTurning) native.movedAt = this.steps;
    native.isTile = native.isCalm;
    if ((!wasTile && !native.isTile) || native.isRemoved) return;
    if (native.isTile) return this.touch(this.looseTiles, native);
    const { shapes } = native.body;
    for (let i = 0; i < shapes.length; i++) this.looseTiles.remove(shapes[i]);
  }

  private readonly noteTile = (shape: Shape): void => {
    const { body } = this.current;
    if (!shape.isTrigger && body.meets(shape.body) && !body.ignores(shape.body)) {
      this.found.push(shape);
    }
  };

  private review(owner: NativeBody): void {
    const isTravelling = owner.isTravelling || owner.isSkipping;
    const seeksLoose = isTravelling && this.looseTiles.count > 0;
    if (!(this.wereSeamsPossible || seeksLoose || owner.isSkipping) || owner.isRemoved) return;
    const { found } = this;
    const { planes } = this.world.index;
    const { shapes } = owner.body;
    owner.isSkipping = false;
    owner.reviewedAt = this.steps;
    for (let i = 0; i < shapes.length; i++) {
      const shape = (this.current = shapes[i]);
      const native = nativeShape(shape);
      if (!isBounded(shape) || !native.collider) continue;
      const wasSkipping = !!native.skipped?.length;
      native.skipped?.truncate(0);
      for (let j = 0; j < planes.size; j++) this.noteTile(planes.at(j));
      this.fixedTiles.query(shape.readBounds(bounds), this.noteTile);
      // What tumbles does not slide. That leaves out most bodies of a falling pile.
      const maySlide = shape.solid.isRound || !owner.isTurning;
      if (seeksLoose && (maySlide || wasSkipping)) this.looseTiles.query(bounds, this.noteTile);
      const isOnMesh = isTravelling && found.length > 0 && hasFacets(found.at(0));
      if (found.length > 1 || isOnMesh) this.skipBuried(shape);
      found.truncate(0);
      this.standIns.settle(shape);
      const isSkipping = !!native.skipped?.length;
      if (wasSkipping !== isSkipping) native.collider.setActiveHooks(hooksFor(shape));
      owner.isSkipping ||= isSkipping;
    }
  }

  private skipBuried(shape: Shape): void {
    const { pieces, needed } = this;
    pieces.judge(shape, this.found);
    for (let i = 0; i < pieces.length;) {
      const tile = pieces.at(i).shape;
      let isBuried = false;
      for (; i < pieces.length && pieces.at(i).shape === tile; i++) {
        const piece = pieces.at(i);
        if (piece.isBuried) isBuried = true;
        else if (piece instanceof Facet) needed.push(piece);
      }
      if (isBuried) (nativeShape(shape).skipped ??= new List()).push(tile);
      if (isBuried && needed.length > 0) this.standIns.want(shape, tile, needed);
      needed.truncate(0);
    }
  }
}
