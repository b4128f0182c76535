import { Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { Pose } from '../shapes/pose';
import type { World } from '../world/world';
import type { Pair } from './pair';
import type { IContactEquation } from './types';

export class Contact implements IContactEquation {
  impulse = 0;
  /** Each in its own body's space. */
  readonly pointOnA = new Vec3();
  readonly pointOnB = new Vec3();
  /** From B to A, in world space. */
  readonly normal = new Vec3();

  constructor(private readonly list: ContactList) {}

  get isBodyA(): boolean {
    return this.list.isBodyA;
  }

  getLocalPointOnA(out: IVec3Like): void {
    Vec3.copy(out, this.pointOnA);
  }

  getLocalPointOnB(out: IVec3Like): void {
    Vec3.copy(out, this.pointOnB);
  }

  getWorldPointOnA(out: IVec3Like): void {
    this.list.poseA.pointToWorld(out, this.pointOnA);
  }

  getWorldPointOnB(out: IVec3Like): void {
    this.list.poseB.pointToWorld(out, this.pointOnB);
  }

  getLocalNormalOnA(out: IVec3Like): void {
    this.getWorldNormalOnA(out);
    this.list.poseA.directionToLocal(out, out);
  }

  getLocalNormalOnB(out: IVec3Like): void {
    this.list.poseB.directionToLocal(out, this.normal);
  }

  getWorldNormalOnA(out: IVec3Like): void {
    if (this.isBodyA) Vec3.copy(out, this.normal);
    else Vec3.subtract(out, Vec3.ZERO, this.normal);
  }

  getWorldNormalOnB(out: IVec3Like): void {
    Vec3.copy(out, this.normal);
  }
}

/** The contacts of one pair at a time, in objects that are reused. */
export class ContactList {
  isBodyA = true;
  readonly poseA = new Pose();
  readonly poseB = new Pose();
  private readonly pool: Contact[] = [];
  /** An array for each length, since shortening one would free its storage. */
  private readonly views: Contact[][] = [];
  private count = 0;

  constructor(private readonly world: World) {}

  /** The next contact for the back end to fill. */
  add(): Contact {
    return (this.pool[this.count++] ??= new Contact(this));
  }

  /** Takes the contacts of another list, with the poses that they belong to. */
  copy(other: ContactList): void {
    this.poseA.copy(other.poseA);
    this.poseB.copy(other.poseB);
    for (let i = 0; i < other.count; i++) {
      const contact = this.add();
      const { pointOnA, pointOnB, normal, impulse } = other.pool[i];
      contact.pointOnA.set(pointOnA);
      contact.pointOnB.set(pointOnB);
      contact.normal.set(normal);
      contact.impulse = impulse;
    }
  }

  /** Fetches the contacts of a pair, or none for null. */
  read(pair: Pair | null): Contact[] {
    this.count = 0;
    if (pair) {
      this.poseA.copy(pair.a.body.pose);
      this.poseB.copy(pair.b.body.pose);
      this.world.backend.dynamics?.readContacts(pair, this);
    }
    const { count, pool } = this;
    const view = (this.views[count] ??= []);
    let share = pair ? pair.impulse / count : 0;
    for (let i = 0; i < count; i++) if ((view[i] = pool[i]).impulse > 0) share = 0;
    for (let i = 0; i < count; i++) view[i].impulse += share;
    if (view.length > count) view.length = count;
    return view;
  }
}
