import { Vec2 } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import { AABB } from 'planck';
import type { Fixture, World } from 'planck';
import type { Collider2D } from '../../components/collider-2d';
import { ERaycast2DType, PHYSICS_2D_PTM_RATIO as PTM } from '../../enums';
import { inMetres } from '../../geometry/units';
import type { RaycastResult2D } from '../../types';
import { shapeOf } from './shape';

// What a ray's callback returns to planck, beside the fraction at which to end the ray.
const IGNORE = -1;
const STOP = 0;

/** The colliders that have a fixture near `box` which passes `test`. */
export function search(world: World, box: AABB, test: (fixture: Fixture) => boolean): Collider2D[] {
  const found = new Set<Collider2D>();
  world.queryAABB(box, (fixture) => {
    const { collider, isRemoved } = shapeOf(fixture);
    if (!isRemoved && test(fixture)) found.add(collider);
    return true;
  });
  return [...found];
}

/** A fixture's own box also covers its last move, so this computes the box where it is now. */
export function boundsOf(fixture: Fixture): AABB {
  const bounds = new AABB();
  fixture.getShape().computeAABB(bounds, fixture.getBody().getTransform(), 0);
  return bounds;
}

export function raycast(
  world: World,
  from: Readonly<IVec2Like>,
  to: Readonly<IVec2Like>,
  type: ERaycast2DType,
  mask: number,
): RaycastResult2D[] {
  const hits: RaycastResult2D[] = [];
  if (from.x === to.x && from.y === to.y) return hits;
  world.rayCast(inMetres(from), inMetres(to), (fixture, point, normal, fraction) => {
    const { collider, fixtures, isRemoved } = shapeOf(fixture);
    if (isRemoved || (fixture.getFilterCategoryBits() & mask) === 0) return IGNORE;
    hits.push({
      collider,
      fixtureIndex: fixtures.indexOf(fixture),
      point: new Vec2(point.x * PTM, point.y * PTM),
      normal: new Vec2(normal.x, normal.y),
      fraction,
    });
    if (type === ERaycast2DType.Any) return STOP;
    return type === ERaycast2DType.Closest ? fraction : 1;
  });
  hits.sort((a, b) => a.fraction - b.fraction);
  if (type === ERaycast2DType.Closest) return hits.slice(0, 1);
  if (type !== ERaycast2DType.AllClosest) return hits;
  const seen = new Set<Collider2D>();
  return hits.filter(({ collider }) => !seen.has(collider) && seen.add(collider));
}
