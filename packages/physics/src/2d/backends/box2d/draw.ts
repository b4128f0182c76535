import type { Color, IVec2Like } from '@copra/core';
import type { Body, World } from 'planck';
import type { DebugColors, DebugDrawer2D } from '../../debug-drawer';
import { EPhysics2DDrawFlags, PHYSICS_2D_PTM_RATIO as PTM } from '../../enums';

// In pixels.
const MARK_SIZE = 4;
const NORMAL_LENGTH = 16;

function mark(drawer: DebugDrawer2D, { x, y }: IVec2Like, color: Color): void {
  drawer.line(x * PTM - MARK_SIZE, y * PTM, x * PTM + MARK_SIZE, y * PTM, color);
  drawer.line(x * PTM, y * PTM - MARK_SIZE, x * PTM, y * PTM + MARK_SIZE, color);
}

export function drawJoints(world: World, drawer: DebugDrawer2D, color: Color): void {
  const line = (from: IVec2Like, to: IVec2Like): void =>
    drawer.line(from.x * PTM, from.y * PTM, to.x * PTM, to.y * PTM, color);
  const drawSide = (body: Body, anchor: IVec2Like): void => {
    mark(drawer, anchor, color);
    // The world has no place of its own to draw a line from.
    if (body.getUserData()) line(body.getPosition(), anchor);
  };
  for (let joint = world.getJointList(); joint; joint = joint.getNext()) {
    if (!joint.isActive()) continue;
    drawSide(joint.getBodyA(), joint.getAnchorA());
    drawSide(joint.getBodyB(), joint.getAnchorB());
    line(joint.getAnchorA(), joint.getAnchorB());
  }
}

/** Draws the centre of mass and the contacts of a dynamic body. */
export function drawBody(
  body: Body,
  flags: number,
  drawer: DebugDrawer2D,
  colors: DebugColors,
): void {
  if (!body.isActive() || !body.isDynamic()) return;
  if (flags & EPhysics2DDrawFlags.CenterOfMass) mark(drawer, body.getWorldCenter(), colors.awake);
  if (!(flags & EPhysics2DDrawFlags.Pair)) return;
  for (let edge = body.getContactList(); edge; edge = edge.next) {
    const manifold = edge.contact.getWorldManifold(null);
    for (let i = 0; manifold && i < manifold.pointCount; i++) {
      const x = manifold.points[i].x * PTM;
      const y = manifold.points[i].y * PTM;
      const { normal } = manifold;
      drawer.line(x, y, x + normal.x * NORMAL_LENGTH, y + normal.y * NORMAL_LENGTH, colors.contact);
    }
  }
}
