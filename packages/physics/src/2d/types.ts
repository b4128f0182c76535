import type { Vec2 } from '@copra/core';
import type { Collider2D } from './components/collider-2d';
import type { Physics2DManifoldType } from './enums';

/** One hit of `PhysicsSystem2D.raycast`. */
export interface RaycastResult2D {
  collider: Collider2D;
  /** Which convex part of a concave polygon was hit. It is 0 for other colliders. */
  fixtureIndex: number;
  /** In world pixels. */
  point: Vec2;
  normal: Vec2;
  /** How far along the ray the hit is, from 0 to 1. */
  fraction: number;
}

/** The impulses that the solver applied, one for each contact point. */
export interface IPhysics2DImpulse {
  /** In kilogram pixels per second. */
  normalImpulses: number[];
  /** In kilogram metres per second. */
  tangentImpulses: number[];
}

/** Where two colliders touch, in world pixels. A sensor has no points. */
export interface IPhysics2DWorldManifold {
  points: Vec2[];
  /** The gap at each point. It is negative where the colliders overlap. */
  separations: number[];
  /** Points from `colliderA` to `colliderB`. */
  normal: Vec2;
}

export interface IPhysics2DManifoldPoint {
  localPoint: Vec2;
  normalImpulse: number;
  tangentImpulse: number;
}

/** Where two colliders touch, in the local pixels of their bodies. */
export interface IPhysics2DManifold {
  type: Physics2DManifoldType;
  localPoint: Vec2;
  localNormal: Vec2;
  points: IPhysics2DManifoldPoint[];
}

/** The third argument of a contact listener. It is the same object from BEGIN to END_CONTACT. */
export interface IPhysics2DContact {
  colliderA: Collider2D | null;
  colliderB: Collider2D | null;
  /** Set it to let the colliders pass through each other until the contact ends. */
  disabled: boolean;
  /** Set it to let the colliders pass through each other for one step. */
  disabledOnce: boolean;
  getWorldManifold(): IPhysics2DWorldManifold;
  getManifold(): IPhysics2DManifold;
  /** Null outside POST_SOLVE. */
  getImpulse(): IPhysics2DImpulse | null;
  isTouching(): boolean;
  /** Makes the surface move like a conveyor belt, in metres per second. */
  setTangentSpeed(value: number): void;
  getTangentSpeed(): number;
  setFriction(value: number): void;
  getFriction(): number;
  setRestitution(value: number): void;
  getRestitution(): number;
}
