import { Vec3 } from '@copra/core';
import { EColliderType, ERigidBodyType } from '../../enums';
import { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import { DEFAULTS } from '../../world/config';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import { nativeBody } from './natives';
import type { NativeBody } from './natives';

const velocity = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
const axis = /* @__PURE__ */ new Vec3();
const hub = /* @__PURE__ */ new Vec3();

const canRoll = ({ solid }: Shape): boolean =>
  solid.isRound || solid.kind === EColliderType.CYLINDER;

/**
 * Corrects the velocity that scripts read from a rolling body.
 *
 * Within a step, Rapier turns a contact's point with the body. The point of a rolling body leaves the
 * ground, so the step ends with a velocity into the ground, which the next step takes away again.
 */
export class RollingVelocity {
  private readonly contacts: ContactList;
  private steps = 0;
  /** The error is a part of what gravity or a force adds in a step. A larger speed is an impact. */
  private mostError = 0;
  private current!: NativeBody;

  constructor(private readonly world: World) {
    this.contacts = new ContactList(world);
  }

  afterStep(dt: number): void {
    this.steps++;
    this.mostError = 2 * Math.max(this.world.gravity.length(), -DEFAULTS.gravity.y) * dt;
  }

  /** What to add to Rapier's velocity. Call it before the first change of that velocity after a step. */
  correctionOf(native: NativeBody): Readonly<Vec3> {
    const { shapes, hasAdvanced } = native.body;
    if (native.correctedAt !== this.steps) {
      this.clear(native);
      this.current = native;
      for (let i = 0; hasAdvanced && i < shapes.length; i++) {
        if (canRoll(shapes[i])) shapes[i].pairs?.forEach(this.correct);
      }
    }
    return native.correction ?? Vec3.ZERO;
  }

  /** Notes that a script has replaced the velocity. */
  clear(native: NativeBody): void {
    native.correctedAt = this.steps;
    native.correction?.set(0, 0, 0);
  }

  private readonly correct = (pair: Pair, other: Shape): void => {
    if (pair.isTrigger || !pair.isTouching || !pair.isAlive || !other.body.isBuilt) return;
    const { body, rigidBody } = this.current;
    const isA = other === pair.b;
    const { offset, kind } = (isA ? pair.a : pair.b).solid;
    const contacts = this.contacts.read(pair);
    let impulse = 0;
    hub.set(0, 0, 0);
    for (let i = 0; i < contacts.length; i++) {
      impulse += contacts[i].impulse;
      hub.add(isA ? contacts[i].pointOnA : contacts[i].pointOnB);
    }
    if (!(impulse > 0)) return;
    Vec3.multiplyScalar(normal, contacts[0].normal, isA ? 1 : -1);
    Vec3.transformQuat(axis, Vec3.UNIT_Y, offset.rotation);
    // The point of the shape's axis above the contact moves along the normal as the contact does.
    hub.multiplyScalar(1 / contacts.length).subtract(offset.position);
    Vec3.scaleAndAdd(hub, offset.position, axis, kind === EColliderType.SPHERE ? 0 : hub.dot(axis));
    body.pose.pointToWorld(hub, hub);
    const tilt = Math.abs(Vec3.transformQuat(axis, axis, body.pose.rotation).dot(normal));
    if (kind === EColliderType.CYLINDER && tilt > 0.05) return;

    const correction = (this.current.correction ??= new Vec3());
    let sinking =
      -normal.dot(correction) - Vec3.dot(normal, rigidBody.velocityAtPoint(hub, velocity));
    if (other.body.type !== ERigidBodyType.STATIC) {
      if (other.body.type === ERigidBodyType.DYNAMIC && canRoll(other)) return;
      sinking += Vec3.dot(normal, nativeBody(other.body).rigidBody.velocityAtPoint(hub, velocity));
    }
    const { x, y, z } = body.rigidBody?.linearFactor ?? Vec3.ONE;
    if (sinking > 0 && sinking < this.mostError)
      correction.add(normal.multiply3f(+!!x, +!!y, +!!z).multiplyScalar(sinking));
  };
}
