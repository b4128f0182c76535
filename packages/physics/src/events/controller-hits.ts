import type { Vec3 } from '@copra/core';
import type { CharacterController } from '../components/character-controller';
import type { Collider } from '../components/collider';
import { LISTENERS } from '../components/keys';
import type { Shape } from '../world/shape';
import { currentWorld } from '../world/world';
import { CharacterControllerContact } from './controller-contact';

/** The colliders that a character controller has run into since the last step, each once. */
export class ControllerHits {
  private contacts: CharacterControllerContact[] = [];
  /** A listener may move the controller, which adds hits while others are delivered. */
  private spare: CharacterControllerContact[] = [];
  private count = 0;

  constructor(private readonly controller: CharacterController) {}

  add(shape: Shape, point: Vec3, normal: Vec3, direction: Vec3, length: number): void {
    const { contacts, controller } = this;
    if (shape.body.isController || !controller.needCollisionEvent) return;
    for (let i = 0; i < this.count; i++) if (contacts[i].collider === shape.collider) return;
    if (this.count === 0) currentWorld().pendingEvents.push(this.deliver);
    const contact = (contacts[this.count++] ??= new CharacterControllerContact());
    contact.controller = controller;
    contact.collider = shape.collider as Collider;
    contact.worldPosition.set(point);
    contact.worldNormal.set(normal);
    contact.motionDirection.set(direction);
    contact.motionLength = length;
  }

  private readonly deliver = (): void => {
    const { contacts, controller, count } = this;
    this.contacts = this.spare;
    this.spare = contacts;
    this.count = 0;
    for (let i = 0; i < count && controller.enabledInHierarchy; i++) {
      if (!contacts[i].collider.isValid) continue;
      const listeners = controller[LISTENERS]?.get('onControllerColliderHit');
      listeners?.notify(controller.node, contacts[i], undefined);
    }
  };
}
