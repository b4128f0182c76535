import {
  debugDraw,
  EPhysics2DDrawFlags,
  EPhysicsDrawFlags,
  PhysicsSystem,
  PhysicsSystem2D,
} from 'cc';
import type { Node } from 'cc';
import type { Settings } from '../protocol';
import { drawHighlights } from '../../../packages/cli/src/client/inspector/game/highlights';

const SHAPES = EPhysicsDrawFlags.WIRE_FRAME | EPhysicsDrawFlags.CONSTRAINT;
const SHAPES_2D = EPhysics2DDrawFlags.Shape | EPhysics2DDrawFlags.Joint;

/** The lines that the page asks to have drawn over the scene. */
export class Overlays {
  /** The nodes that are being pointed at in the page. The first is the event's target. */
  highlighted: number[] = [];
  private hitAreas = false;
  private colliders = false;

  /** Only a switch that has moved is applied, so that a script can set these too. */
  apply({ hitAreas, colliders }: Settings): void {
    if (hitAreas !== this.hitAreas) debugDraw.hitAreas = this.hitAreas = hitAreas;
    if (colliders === this.colliders) return;
    this.colliders = colliders;
    PhysicsSystem.instance.debugDrawFlags = colliders ? SHAPES : 0;
    if (PhysicsSystem2D.PHYSICS_NONE) return;
    PhysicsSystem2D.instance.debugDrawFlags = colliders ? SHAPES_2D : 0;
  }

  draw(selected: Node | null): void {
    drawHighlights(this.highlighted, selected);
  }
}
