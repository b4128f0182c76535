import { Color, debugDraw, EPhysicsDrawFlags, PhysicsSystem } from 'cc';
import type { Node } from 'cc';
import type { Settings } from '../protocol';
import { nodeById } from './node-ids';

const SHAPES = EPhysicsDrawFlags.WIRE_FRAME | EPhysicsDrawFlags.CONSTRAINT;
const TARGET = new Color(255, 224, 80);
const ON_THE_WAY = new Color(120, 190, 255);

/** The lines that the page asks to have drawn over the scene. */
export class Overlays {
  /** The nodes that are being pointed at in the page. The first is the event's target. */
  highlighted: number[] = [];
  private hitAreas = false;
  private colliders = false;

  /** Only a switch that has moved is applied, so that a script can set these too. */
  apply({ hitAreas, colliders }: Settings): void {
    if (hitAreas !== this.hitAreas) debugDraw.hitAreas = this.hitAreas = hitAreas;
    if (colliders !== this.colliders)
      PhysicsSystem.instance.debugDrawFlags = colliders ? SHAPES : 0;
    this.colliders = colliders;
  }

  draw(selected: Node | null): void {
    const { highlighted } = this;
    for (let i = highlighted.length - 1; i >= 0; i--) {
      const node = nodeById(highlighted[i]);
      if (node) debugDraw.outline(node, highlighted[i] === highlighted[0] ? TARGET : ON_THE_WAY);
    }
    if (!selected?.parent) return;
    debugDraw.outline(selected, TARGET);
    debugDraw.axes(selected);
  }
}
