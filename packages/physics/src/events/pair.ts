import type { Collider } from '../components/collider';
import { ERigidBodyType } from '../enums';
import type { Shape } from '../world/shape';
import type { CollisionEventType, TriggerEventType } from './types';

export const enum Phase {
  Enter,
  Stay,
  Exit,
}

/** By phase, the trigger events and then the collision events. Bit n of a mask stands for the nth. */
export const EVENT_TYPES: readonly (TriggerEventType | CollisionEventType)[] = [
  'onTriggerEnter',
  'onTriggerStay',
  'onTriggerExit',
  'onCollisionEnter',
  'onCollisionStay',
  'onCollisionExit',
];
export const FIRST_COLLISION_EVENT = 3;
export const ALL_PHASES = 0b111;

export const NOBODY: readonly Collider[] = [];

/** Two shapes that touch, or whose parting has still to be told. */
export class Pair {
  readonly isTrigger: boolean;
  /** What the back end reported last. */
  isTouching = false;
  /** Whether they have touched since the last delivery, if only within a step. */
  hasTouched = false;
  /** What listeners believe: true from Enter until Exit. */
  isOpen = false;
  isQueued = false;
  /** The number of the delivery that gave its Enter. */
  openedIn = -1;
  /** The colliders on each side that were given a collision's Enter, and so are owed its Exit. */
  audienceA = NOBODY;
  audienceB = NOBODY;
  /** The whole impulse of the last step, where the back end has none for each contact. */
  impulse = 0;
  /** If they passed through each other since the last delivery, at what share of the step. */
  crossedAt = 0;
  staySlot = -1;

  constructor(
    readonly a: Shape,
    readonly b: Shape,
  ) {
    this.isTrigger = a.isTrigger || b.isTrigger;
  }

  get isAlive(): boolean {
    return this.a.isAlive && this.b.isAlive;
  }

  /** A bit for each phase that either side listens to. */
  get wantedPhases(): number {
    const { a, b } = this;
    return this.isTrigger
      ? (a.collider._listening | b.collider._listening) & ALL_PHASES
      : (a.body.listening | b.body.listening) >> FIRST_COLLISION_EVENT;
  }

  /** Whether it is a collision that has dynamic bodies, none of which is awake. */
  get isAsleep(): boolean {
    const a = this.a.body;
    const b = this.b.body;
    if (this.isTrigger || a.hasAdvanced || b.hasAdvanced) return false;
    return a.type === ERigidBodyType.DYNAMIC || b.type === ERigidBodyType.DYNAMIC;
  }
}
