// Box2D tests each tile of a floor alone. A body that slides over the floor is slightly sunk into
// it, so it hits the side of the next tile and stops or trips. Such a contact is dropped here.
import { Vec2 } from '@copra/core';
import { WorldManifold } from 'planck';
import type { Body, CircleShape, Contact, Fixture, PolygonShape } from 'planck';

/** How deep a body may be sunk into a surface and still be on top of it, in metres. */
const SUNK = 0.05;
/** How wide a gap between two tiles still counts as a seam, in metres: about one pixel. */
const GAP = 0.03;
/** How far from a tile's corner a contact at that corner may lie, in metres. */
const NEAR = 0.1;
/** The cosine above which a contact's normal counts as the normal of a face. */
const PARALLEL = 0.9999;

/** In metres per second: a body moves from this speed, and a loaded crate may rock up to this speed. */
const CREEP = 0.05;
const CALM = 0.25;

const manifold = /* @__PURE__ */ new WorldManifold();
const corner = /* @__PURE__ */ new Vec2();
const along = /* @__PURE__ */ new Vec2();
const outward = /* @__PURE__ */ new Vec2();
const probe = /* @__PURE__ */ new Vec2();

const speedOf = (body: Body): number => body.getLinearVelocity().length();

/** A dynamic body is a tile only for a body that moves, and while it stays in place itself. */
function isTile(fixture: Fixture, mover: Body): boolean {
  const body = fixture.getBody();
  if (body.isDynamic() && (speedOf(mover) < CREEP || speedOf(body) > CALM)) return false;
  return !fixture.isSensor() && fixture.getType() === 'polygon';
}

/** Whether the body is near a tile other than `tile`, which must contain `point` if one is given. */
function hasOtherTile(body: Body, tile: Fixture, point: Vec2 | null): boolean {
  for (let edge = body.getContactList(); edge; edge = edge.next) {
    const a = edge.contact.getFixtureA();
    const other = a.getBody() === body ? edge.contact.getFixtureB() : a;
    if (other !== tile && isTile(other, body) && (!point || other.testPoint(point))) return true;
  }
  return false;
}

function readCorner(fixture: Fixture, index: number, out: Vec2): Vec2 {
  const vertices = (fixture.getShape() as PolygonShape).m_vertices;
  const { x, y } = vertices[(index + vertices.length) % vertices.length];
  const { p, q } = fixture.getBody().getTransform();
  return out.set(p.x + q.c * x - q.s * y, p.y + q.s * x + q.c * y);
}

/** How far the lowest point of a fixture is above `corner`, in the direction `outward`. */
function heightOf(fixture: Fixture): number {
  if (fixture.getType() === 'circle') {
    const circle = fixture.getShape() as CircleShape;
    const center = fixture.getBody().getWorldPoint(circle.getCenter());
    return Vec2.dot(center, outward) - corner.dot(outward) - circle.getRadius();
  }
  let lowest = Infinity;
  const count = (fixture.getShape() as PolygonShape).m_vertices.length;
  for (let i = 0; i < count; i++) {
    lowest = Math.min(lowest, readCorner(fixture, i, probe).dot(outward));
  }
  return lowest - corner.dot(outward);
}

/** Whether a dynamic body touches only a tile's corner, where another tile continues the surface. */
export function isAtSeam(contact: Contact): boolean {
  const a = contact.getFixtureA();
  const b = contact.getFixtureB();
  return isAtCorner(contact, a, b) || isAtCorner(contact, b, a);
}

function isAtCorner(contact: Contact, tile: Fixture, mover: Fixture): boolean {
  const body = mover.getBody();
  if (!body.isDynamic() || !isTile(tile, body) || !hasOtherTile(body, tile, null)) return false;
  const isTileA = tile === contact.getFixtureA();

  contact.getWorldManifold(manifold);
  const count = (tile.getShape() as PolygonShape).m_vertices.length;
  for (let i = 0; i < count; i++) {
    if (Vec2.squaredDistance(readCorner(tile, i, corner), manifold.points[0]) > NEAR ** 2) continue;
    // Either of the two faces that end at this corner may be the surface.
    for (let side = -1; side <= 1; side += 2) {
      Vec2.subtract(along, corner, readCorner(tile, i + side, along)).normalize();
      outward.set(-side * along.y, side * along.x);
      if (Vec2.dot(manifold.normal, outward) * (isTileA ? 1 : -1) > PARALLEL) continue;
      if (heightOf(mover) < -SUNK) continue;
      probe.set(corner.x + (along.x - outward.x) * GAP, corner.y + (along.y - outward.y) * GAP);
      if (hasOtherTile(body, tile, probe)) return true;
    }
  }
  return false;
}
