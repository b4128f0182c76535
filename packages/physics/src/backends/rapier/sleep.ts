import { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import type { Pair } from '../../events/pair';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { nativeBody } from './natives';
import type { NativeBody } from './natives';

/** The seconds that a body rests before it sleeps. */
const DOZE_TIME = 0.5;

const vector = /* @__PURE__ */ new Vec3();

function isMoving(body: Body | null): boolean {
  if (!body?.isBuilt) return false;
  const { rigidBody, glide } = nativeBody(body);
  return body.type === ERigidBodyType.DYNAMIC
    ? !rigidBody.isSleeping()
    : !!glide && glide.slot >= 0;
}

/** Whether it touches, or is joined to, a body that moves. Asleep, it would jam that one. */
function leansOnMover(body: Body): boolean {
  const isLeaning = ([other, pair]: [Shape, Pair]): boolean =>
    pair.isTouching && !pair.isTrigger && isMoving(other.body);
  return (
    body.joints.some(({ a, b }) => isMoving(a === body ? b : a)) ||
    body.shapes.some((shape) => [...(shape.pairs ?? [])].some(isLeaning))
  );
}

export function wake(body: Body | null): void {
  if (body?.isBuilt && body.type === ERigidBodyType.DYNAMIC) nativeBody(body).rigidBody.wakeUp();
}

function wakePair({ a, b, isTrigger, isTouching }: Pair): void {
  if (isTrigger || !isTouching) return;
  wake(a.body);
  wake(b.body);
}

/** Wakes the dynamic bodies that lean on a shape. */
export function wakeAround(shape: Shape): void {
  if (!shape.isTrigger) shape.pairs?.forEach(wakePair);
}

let isTouchFound = false;

function noteTouch({ isTrigger, isTouching, a, b }: Pair): void {
  const isPushing =
    a.body.type === ERigidBodyType.DYNAMIC || b.body.type === ERigidBodyType.DYNAMIC;
  isTouchFound ||= isTouching && !isTrigger && isPushing;
}

/** Whether the body has a contact that the solver works on. */
export function touchesSolid({ shapes }: Body): boolean {
  isTouchFound = false;
  for (let i = 0; i < shapes.length; i++) shapes[i].pairs?.forEach(noteTouch);
  return isTouchFound;
}

/** Restarts Rapier's sleep timer now and then. In every step, that would slow the step by a seventh. */
export function keepAwake(native: NativeBody, dt: number): void {
  if ((native.restlessTime += dt) + dt < DOZE_TIME * 0.8) return;
  native.restlessTime = 0;
  native.rigidBody.wakeUp();
}

/** Applies a sleep threshold other than Rapier's, which cannot be set, to an awake body. */
export function applySleepRule(native: NativeBody, threshold: number, dt: number): void {
  const { rigidBody } = native;
  const isResting =
    threshold > 0 &&
    Vec3.len(rigidBody.linvel(vector)) < threshold &&
    Vec3.len(rigidBody.angvel(vector)) < threshold;
  if (!isResting) {
    native.restingTime = 0;
    keepAwake(native, dt);
  } else if ((native.restingTime += dt) > DOZE_TIME) {
    native.restingTime = 0;
    if (!leansOnMover(native.body)) rigidBody.sleep();
  }
}

/** The bodies that scripts have put to sleep since the last step. */
export class Sleepers {
  private readonly bodies = new List<Body>();

  add(body: Body): void {
    const { rigidBody } = nativeBody(body);
    if (!rigidBody.isSleeping()) this.bodies.push(body);
    rigidBody.sleep();
  }

  /** Wakes those that lean on something that moves, as it would in Cocos. */
  beforeStep(): void {
    const { bodies } = this;
    for (let hasWoken = bodies.length > 0; hasWoken;) {
      hasWoken = false;
      for (let i = 0; i < bodies.length; i++) {
        const body = bodies.at(i);
        const isAsleep = body.isBuilt && body.type === ERigidBodyType.DYNAMIC && !isMoving(body);
        if (!isAsleep || !leansOnMover(body)) continue;
        wake(body);
        hasWoken = true;
      }
    }
    bodies.truncate(0);
  }
}
