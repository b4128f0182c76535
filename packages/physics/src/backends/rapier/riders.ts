import { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import type { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import { nativeBody } from './natives';
import type { Seams } from './seams';

/** Contacts take up a smaller shift by themselves. */
const LEAST_SHIFT = 1e-4;

const shift = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();

/** Moves a dynamic body just before a step, without a change to its velocity. */
export function displace(body: Body, by: Readonly<Vec3>, seams: Seams): void {
  const native = nativeBody(body);
  native.rigidBody.setTranslation(body.displace(by), true);
  seams.disturb(native);
}

/**
 * Keeps bodies in contact with the kinematic body that carries or pushes them. Frames and steps have
 * different lengths, so a step leaves that body a little before or behind its place for the next.
 * When it is corrected, what it carries is moved by the same distance.
 */
export class Riders {
  private readonly contacts: ContactList;
  private readonly moved = new List<Body>();
  private readonly shifts: Vec3[] = [];
  private readonly visits = new WeakMap<Body, number>();
  private stamp = 0;
  private from!: Pose;
  private to!: Pose;
  /** The place in `moved` of the body whose pairs are visited, or -1 for the kinematic body. */
  private source = -1;

  constructor(
    private readonly world: World,
    private readonly seams: Seams,
  ) {
    this.contacts = new ContactList(world);
  }

  carry(carrier: Body, from: Pose, to: Pose): void {
    const { moved } = this;
    this.from = from;
    this.to = to;
    this.stamp++;
    for (this.source = -1; this.source < moved.length; this.source++) {
      const { shapes } = this.source < 0 ? carrier : moved.at(this.source);
      for (let i = 0; i < shapes.length; i++) shapes[i].pairs?.forEach(this.visit);
    }
    for (let i = 0; i < moved.length; i++) displace(moved.at(i), this.shifts[i], this.seams);
    moved.truncate(0);
  }

  private readonly visit = (pair: Pair, other: Shape): void => {
    const { body } = other;
    const { gravity } = this.world;
    if (pair.isTrigger || !pair.isTouching || !pair.isAlive) return;
    if (body.type !== ERigidBodyType.DYNAMIC || this.visits.get(body) === this.stamp) return;
    if (this.source >= 0) shift.set(this.shifts[this.source]);
    else {
      const { position } = body.pose;
      this.to.pointToWorld(shift, this.from.pointToLocal(shift, position)).subtract(position);
    }
    if (shift.length() < LEAST_SHIFT) return;
    const contact = this.contacts.read(pair)[0];
    if (!contact) return;
    Vec3.multiplyScalar(normal, contact.normal, other === pair.a ? 1 : -1);
    const isOnTop = -normal.dot(gravity) > gravity.length() / 2;
    if (!isOnTop) Vec3.multiplyScalar(shift, normal, shift.dot(normal));
    // A body that is locked on an axis must not drift along it.
    const { x, y, z } = body.rigidBody?.linearFactor ?? Vec3.ONE;
    if (shift.multiply3f(+!!x, +!!y, +!!z).length() < LEAST_SHIFT) return;
    this.visits.set(body, this.stamp);
    (this.shifts[this.moved.length] ??= new Vec3()).set(shift);
    this.moved.push(body);
  };
}
