import { Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import type { Body } from '../../world/body';
import type { Joint } from '../../world/joint';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import { nativeBody } from './natives';

const vector = /* @__PURE__ */ new Vec3();
const arm = /* @__PURE__ */ new Vec3();
const anchor = /* @__PURE__ */ new Vec3();

/** What all of its joints together did to a dynamic body in a step. */
export class BodyLoad {
  readonly velocityBefore = new Vec3();
  readonly spinBefore = new Vec3();
  readonly force = new Vec3();
  /** About its centre of mass. */
  readonly torque = new Vec3();
  isWatched = false;
  lastSearch = -1;
}

/** The load on a joint, as the bodies on one side of it show it. */
class Side {
  readonly force = new Vec3();
  readonly torque = new Vec3();
  /** How many other joints hold these bodies to something outside. */
  otherHolds = 0;
}

const isDynamic = (body: Body | null): body is Body => body?.type === ERigidBodyType.DYNAMIC;
const loadOf = (body: Body): BodyLoad => (nativeBody(body).load ??= new BodyLoad());

/**
 * Works out the force and torque on joints, which Rapier's bindings do not show. A joint gave the
 * bodies on one side of it all the momentum that gravity, forces and contacts do not explain. Where
 * several joints hold those bodies, each is taken to carry an equal share.
 */
export class JointLoads {
  private readonly watched = new List<Body>();
  private readonly found = new List<Body>();
  private readonly sides = [new Side(), new Side()];
  private readonly contacts: ContactList;
  private searches = 0;
  private current!: Body;
  private dt = 0;

  constructor(private readonly world: World) {
    this.contacts = new ContactList(world);
  }

  /** Before a step, notes the velocities of all the dynamic bodies that a joint connects. */
  watch({ a, b }: Joint): void {
    const { watched } = this;
    let next = watched.length;
    this.watchBody(a);
    this.watchBody(b);
    for (; next < watched.length; next++) {
      const { joints } = watched.at(next);
      for (let i = 0; i < joints.length; i++) {
        if (!joints[i].isBuilt) continue;
        this.watchBody(joints[i].a);
        this.watchBody(joints[i].b);
      }
    }
  }

  measure(dt: number): void {
    this.dt = dt;
    for (let i = 0; i < this.watched.length; i++) this.measureBody(this.watched.at(i));
    this.watched.truncate(0);
  }

  isOverloaded(joint: Joint): boolean {
    const { a, b, plan } = joint;
    if (!a.hasAdvanced && !b?.hasAdvanced) return false;
    a.pose.pointToWorld(anchor, joint.frameA.position);
    const first = this.sumSide(joint, a, b, this.sides[0]);
    const second = this.sumSide(joint, b, a, this.sides[1]);
    const isFirstBetter =
      first.otherHolds === second.otherHolds
        ? first.force.lengthSqr() <= second.force.lengthSqr()
        : first.otherHolds < second.otherHolds;
    const { force, torque, otherHolds } = isFirstBetter ? first : second;
    const shares = otherHolds + 1;
    return force.length() / shares > plan.breakForce || torque.length() / shares > plan.breakTorque;
  }

  private watchBody(body: Body | null): void {
    if (!isDynamic(body) || loadOf(body).isWatched) return;
    const load = loadOf(body);
    const { rigidBody } = nativeBody(body);
    load.isWatched = true;
    rigidBody.linvel(load.velocityBefore);
    rigidBody.angvel(load.spinBefore);
    this.watched.push(body);
  }

  private measureBody(body: Body): void {
    const { dt } = this;
    const { rigidBody, inertia } = nativeBody(body);
    const load = loadOf(body);
    const { force, torque } = load;
    load.isWatched = false;
    // Rapier damps the velocities after all else.
    Vec3.multiplyScalar(force, rigidBody.linvel(force), 1 + dt * rigidBody.linearDamping());
    force.subtract(load.velocityBefore).multiplyScalar(1 / dt);
    Vec3.scaleAndAdd(force, force, this.world.gravity, -rigidBody.gravityScale());
    Vec3.subtract(force, force.multiplyScalar(rigidBody.mass()), rigidBody.userForce(vector));
    Vec3.multiplyScalar(torque, rigidBody.angvel(torque), 1 + dt * rigidBody.angularDamping());
    torque.subtract(load.spinBefore).multiplyScalar(1 / dt);
    body.pose.directionToLocal(torque, torque).multiply(inertia);
    Vec3.transformQuat(torque, torque, body.pose.rotation);
    Vec3.subtract(torque, torque, rigidBody.userTorque(vector));
    this.current = body;
    for (let i = 0; i < body.shapes.length; i++)
      body.shapes[i].pairs?.forEach(this.subtractContacts);
  }

  private readonly subtractContacts = (pair: Pair, other: Shape): void => {
    if (pair.isTrigger || !pair.isTouching) return;
    const { force, torque } = loadOf(this.current);
    const contacts = this.contacts.read(pair);
    const isA = other === pair.b;
    for (let i = 0; i < contacts.length; i++) {
      const { normal, impulse, pointOnA, pointOnB } = contacts[i];
      force.subtract(Vec3.multiplyScalar(vector, normal, (isA ? impulse : -impulse) / this.dt));
      Vec3.transformQuat(arm, isA ? pointOnA : pointOnB, this.current.pose.rotation);
      torque.subtract(Vec3.cross(arm, arm, vector));
    }
  };

  /** Adds up the loads of the dynamic bodies that are joined to `start` other than through `joint`. */
  private sumSide(joint: Joint, start: Body | null, across: Body | null, side: Side): Side {
    const { found } = this;
    const search = this.searches++;
    side.force.set(side.torque.set(0, 0, 0));
    side.otherHolds = isDynamic(start) ? 0 : Infinity;
    if (!isDynamic(start)) return side;
    loadOf(start).lastSearch = search;
    found.push(start);
    for (let i = 0; i < found.length; i++) {
      const body = found.at(i);
      const { force, torque } = loadOf(body);
      Vec3.subtract(arm, body.pose.position, anchor);
      side.force.add(force);
      side.torque.add(torque).add(Vec3.cross(arm, arm, force));
      for (let j = 0; j < body.joints.length; j++) {
        const link = body.joints[j];
        const next = link.a === body ? link.b : link.a;
        if (link === joint || !link.isBuilt) continue;
        if (!isDynamic(next) || next === across) side.otherHolds++;
        else if (loadOf(next).lastSearch !== search) {
          loadOf(next).lastSearch = search;
          found.push(next);
        }
      }
    }
    found.truncate(0);
    return side;
  }
}
