import type { Collider, World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import type { PairTracker } from '../../events/pair-tracker';
import type { Shape } from '../../world/shape';
import { describeCollider, triangleMeshOf } from './forms';
import { FILTERS } from './hooks';
import { nativeBody, nativeShape } from './natives';
import type { Rapier } from './natives';
import type { Facet } from './pieces';

/** A collider with some triangles of a tile's mesh. One moving shape meets it in place of the tile. */
export interface StandIn {
  readonly mover: Shape;
  readonly tile: Shape;
  readonly collider: Collider;
  readonly vertices: Float32Array;
  isWanted: boolean;
}

function holds({ vertices }: StandIn, facets: List<Facet>): boolean {
  if (vertices.length !== 9 * facets.length) return false;
  for (let i = 0; i < vertices.length; i += 3) {
    const { x, y, z } = facets.at(Math.floor(i / 9)).ownCorners[(i / 3) % 3];
    const isSame = Math.fround(x) === vertices[i] && Math.fround(y) === vertices[i + 1];
    if (!isSame || Math.fround(z) !== vertices[i + 2]) return false;
  }
  return true;
}

/**
 * Hides single triangles of a mesh from a moving shape, which Rapier's filter cannot do. Each change
 * of the collider ends the pair. If the shapes touch, the step begins it again, so it gives no events.
 */
export class StandIns {
  /** By their colliders' handles. */
  readonly all = new Map<number, StandIn>();

  constructor(
    private readonly rapier: Rapier,
    private readonly rapierWorld: RapierWorld,
    private readonly pairs: PairTracker,
  ) {}

  /** Has a mover meet only these triangles of a tile, in the coming step. */
  want(mover: Shape, tile: Shape, facets: List<Facet>): void {
    const old = nativeShape(mover).standIns?.get(tile);
    if (old && holds(old, facets)) {
      old.isWanted = true;
      return;
    }
    const vertices = new Float32Array(9 * facets.length);
    for (let i = 0; i < 3 * facets.length; i++) {
      Vec3.toArray(vertices, facets.at(Math.floor(i / 3)).ownCorners[i % 3], 3 * i);
    }
    const triangles = new Uint32Array(3 * facets.length).map((_, i) => i);
    const form = triangleMeshOf(this.rapier, vertices, triangles);
    const collider = this.rapierWorld.createCollider(
      describeCollider(this.rapier, tile, form).setActiveHooks(FILTERS),
      nativeBody(tile.body).rigidBody,
    );
    if (old) this.remove(old);
    else this.pairs.end(mover, tile);
    const made = { mover, tile, collider, vertices, isWanted: true };
    (nativeShape(mover).standIns ??= new Map()).set(tile, made);
    (nativeShape(tile).standIns ??= new Map()).set(mover, made);
    this.all.set(collider.handle, made);
  }

  /** Removes a mover's stand-ins that were not wanted since the last call. */
  settle(mover: Shape): void {
    nativeShape(mover).standIns?.forEach(this.settleOne);
  }

  /** Removes those of a mover or a tile. */
  removeAll(shape: Shape): void {
    nativeShape(shape).standIns?.forEach(this.remove);
  }

  private readonly settleOne = (standIn: StandIn): void => {
    if (!standIn.isWanted) this.remove(standIn);
    standIn.isWanted = false;
  };

  private readonly remove = ({ mover, tile, collider }: StandIn): void => {
    nativeShape(mover).standIns?.delete(tile);
    nativeShape(tile).standIns?.delete(mover);
    this.pairs.end(mover, tile);
    this.all.delete(collider.handle);
    this.rapierWorld.removeCollider(collider, false);
  };
}
