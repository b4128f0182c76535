import type { IVec3Like, Vec3 } from '@copra/core';
import type { Ray } from '@copra/core/internal';
import type { EColliderType } from '../enums';
import type { ContactList } from '../events/contacts';
import type { Pair } from '../events/pair';
import type { Pose } from '../shapes/pose';
import type { Solid } from '../shapes/solid';
import type { Body } from '../world/body';
import type { Joint } from '../world/joint';
import type { Shape } from '../world/shape';

/** The parts of a pose that a script has changed. */
export const enum Move {
  None = 0,
  Shift = 1,
  Turn = 2,
}

/** How a step lies in its frame. All are seconds. */
export interface StepTiming {
  dt: number;
  /** The time over which scripts made their moves. It is 0 for the later steps of a frame. */
  span: number;
  /** How long before the nodes' present poses this step lies. */
  lag: number;
}

/**
 * Finds out which shapes touch, and notifies the world's pair tracker. It is given valid input only,
 * and never runs a script. A shape whose form, filter or body changes is removed and added again.
 */
export interface Backend {
  /** Null for a back end that only detects overlaps. */
  readonly dynamics: Dynamics | null;
  supports(kind: EColliderType): boolean;
  addBody(body: Body): void;
  /** Its shapes and joints have been removed before. */
  removeBody(body: Body): void;
  /** Takes the body's pose, which a script has changed. */
  moveBody(body: Body, move: Move): void;
  addShape(shape: Shape): void;
  removeShape(shape: Shape): void;
  /** Each awake dynamic body gets `advance` called, then its new pose. */
  step(timing: Readonly<StepTiming>): void;
  dispose(): void;
}

/** What a back end that simulates motion adds. Vectors are in world space. */
export interface Dynamics {
  readonly casts: Casts;
  /** Takes the mass, damping and other settings of the body's RigidBody, and wakes it. */
  configure(body: Body): void;
  setMaterial(shape: Shape): void;
  readVelocity(body: Body, angular: boolean, out: IVec3Like): void;
  setVelocity(body: Body, angular: boolean, value: Readonly<IVec3Like>): void;
  applyImpulse(body: Body, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void;
  /** The force and torque last for the next step. */
  applyForce(body: Body, force: Readonly<Vec3>, torque: Readonly<Vec3>): void;
  isSleeping(body: Body): boolean;
  setSleeping(body: Body, sleeping: boolean): void;
  addJoint(joint: Joint): void;
  removeJoint(joint: Joint): void;
  /** Adds the pair's contacts as of the last step, even if a shape has been removed since. */
  readContacts(pair: Pair, out: ContactList): void;
}

/** The queries that need the back end's own geometry. */
export interface Casts {
  /** @returns The distance to the shape when it stands at `pose`, or -1 for a miss. */
  raycast(shape: Shape, pose: Pose, ray: Ray, maxDistance: number, outNormal: Vec3): number;
  /** @returns How deep `probe` lies in the shape, with the way out in `outNormal`; or -1. */
  depthIn(shape: Shape, probe: Solid, at: Pose, outNormal: Vec3): number;
  /** @returns How far `probe` travels from `start` until it touches the shape, or -1. */
  sweep(
    shape: Shape,
    probe: Solid,
    start: Pose,
    direction: Readonly<Vec3>,
    maxDistance: number,
    outPoint: Vec3,
    outNormal: Vec3,
  ): number;
}
