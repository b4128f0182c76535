import { Vec3 } from '@copra/core';
import type { CharacterController } from '../components/character-controller';
import type { Collider } from '../components/collider';

/** Where a character controller ran into a collider. The object is reused for a later event. */
export class CharacterControllerContact {
  controller!: CharacterController;
  collider!: Collider;
  worldPosition = new Vec3();
  /** The normal of the collider's surface. */
  worldNormal = new Vec3();
  /** The direction in which the controller moved, with length 1. */
  motionDirection = new Vec3();
  /** How far it tried to move in that direction. */
  motionLength = 0;

  /** The same as `collider`, under its name in other collision events. Cocos's example reads it. */
  get otherCollider(): Collider {
    return this.collider;
  }
}
