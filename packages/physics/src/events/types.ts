import type { IVec3Like } from '@copra/core';
import type { CharacterController } from '../components/character-controller';
import type { Collider } from '../components/collider';
import type { CharacterControllerContact } from './controller-contact';

export type TriggerEventType = 'onTriggerEnter' | 'onTriggerStay' | 'onTriggerExit';
export type CollisionEventType = 'onCollisionEnter' | 'onCollisionStay' | 'onCollisionExit';
export type CharacterTriggerEventType =
  'onControllerTriggerEnter' | 'onControllerTriggerStay' | 'onControllerTriggerExit';
export type CharacterCollisionEventType = 'onControllerColliderHit';
/** What the listeners of each event type receive. */
export type PhysicsEventMap = Record<TriggerEventType, ITriggerEvent> &
  Record<CollisionEventType, ICollisionEvent> &
  Record<CharacterTriggerEventType, ICharacterTriggerEvent> &
  Record<CharacterCollisionEventType, CharacterControllerContact>;
export type TriggerCallback = (event?: ITriggerEvent) => void;
export type CollisionCallback = (event?: ICollisionEvent) => void;

/** Two colliders overlap, and one or both are triggers. The object is reused for the next event. */
export interface ITriggerEvent {
  readonly type: TriggerEventType;
  /** The collider that is listened to. */
  readonly selfCollider: Collider;
  /** In an Exit it may be destroyed; its name and its node's can still be read. */
  readonly otherCollider: Collider;
}

/** A character controller overlaps a trigger. Both receive it. The object is reused for the next event. */
export interface ICharacterTriggerEvent {
  readonly type: CharacterTriggerEventType;
  readonly collider: Collider;
  readonly characterController: CharacterController;
}

/** Two solid colliders touch. The object and its contacts are reused for the next event. */
export interface ICollisionEvent {
  readonly type: CollisionEventType;
  /** The collider that was touched, which may be another one on the listener's node. */
  readonly selfCollider: Collider;
  /** In an Exit it may be destroyed; its name and its node's can still be read. */
  readonly otherCollider: Collider;
  /** Where they touch; empty in an Exit. They are fetched only if this is read. */
  readonly contacts: IContactEquation[];
}

/** One point where bodies A and B touch. Local values are in a body's axes, without its scale. */
export interface IContactEquation {
  /** Whether A is the listener's side. */
  readonly isBodyA: boolean;
  /** How hard the step pushed the bodies apart here, in newton seconds. Cocos lacks it. */
  readonly impulse: number;
  getLocalPointOnA(out: IVec3Like): void;
  getLocalPointOnB(out: IVec3Like): void;
  getWorldPointOnA(out: IVec3Like): void;
  getWorldPointOnB(out: IVec3Like): void;
  getLocalNormalOnA(out: IVec3Like): void;
  getLocalNormalOnB(out: IVec3Like): void;
  /** Points towards the listener's side, whichever that is. */
  getWorldNormalOnA(out: IVec3Like): void;
  /** Points from B to A. */
  getWorldNormalOnB(out: IVec3Like): void;
}
