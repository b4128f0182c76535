import { Vec3 } from '@copra/core';
import type { List } from '@copra/core/internal';
import { EColliderType, ERigidBodyType } from '../../enums';
import { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import { nativeBody, nativeShape } from './natives';
import type { NativeBody } from './natives';

const spin = /* @__PURE__ */ new Vec3();
const relative = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
const axis = /* @__PURE__ */ new Vec3();
const vector = /* @__PURE__ */ new Vec3();
const torque = /* @__PURE__ */ new Vec3();
const local = /* @__PURE__ */ new Vec3();

/**
 * Rolling and spinning friction, which Rapier lacks. Each is a torque against the turning of a round
 * shape on what it touches. Its limit is the pair's coefficient times the last step's normal force.
 * As in Cocos, the coefficient is the sum of each side's value times the other side's friction.
 */
export class RollingFriction {
  private readonly contacts: ContactList;
  /** How many shapes have a material with either friction. */
  private shapeCount = 0;
  private current!: NativeBody;
  private dt = 0;

  constructor(
    private readonly world: World,
    private readonly addTorque: (native: NativeBody, torque: Readonly<Vec3>) => void,
  ) {
    this.contacts = new ContactList(world);
  }

  /** Takes a shape's material, or its removal. */
  update(shape: Shape): void {
    const native = nativeShape(shape);
    const { rollingFriction, spinningFriction } = shape.material;
    const resists = native.collider !== null && rollingFriction + spinningFriction > 0;
    this.shapeCount += +resists - +native.resistsTurning;
    native.resistsTurning = resists;
  }

  beforeStep(awake: List<NativeBody>, dt: number): void {
    this.dt = dt;
    for (let i = 0; this.shapeCount > 0 && i < awake.length; i++) {
      const native = (this.current = awake.at(i));
      if (native.isRemoved) continue;
      const { shapes } = native.body;
      let isRead = false;
      for (let j = 0; j < shapes.length; j++) {
        const { solid, pairs } = shapes[j];
        // A box has friction on a whole face, and would balance on its edges with this one.
        if (solid.kind === EColliderType.BOX || !pairs?.size) continue;
        if (!isRead) {
          native.rigidBody.angvel(spin);
          torque.set(0, 0, 0);
          isRead = true;
        }
        pairs.forEach(this.resist);
      }
      if (isRead && torque.lengthSqr() > 0) this.addTorque(native, torque);
    }
  }

  private readonly resist = (pair: Pair, other: Shape): void => {
    if (pair.isTrigger || !pair.isTouching || !pair.isAlive) return;
    const { a, b } = pair;
    const own = a.material;
    const theirs = b.material;
    const rolling = own.rollingFriction * theirs.friction + theirs.rollingFriction * own.friction;
    const spinning =
      own.spinningFriction * theirs.friction + theirs.spinningFriction * own.friction;
    if (rolling + spinning === 0) return;
    const { body, rigidBody, grip } = this.current;
    const contacts = this.contacts.read(pair);
    let pressure = 0;
    for (let i = 0; i < contacts.length; i++) pressure += contacts[i].impulse * grip;
    if (!(pressure > 0)) return;
    Vec3.multiplyScalar(normal, contacts[0].normal, other === b ? 1 : -1);
    const point = other === b ? contacts[0].pointOnA : contacts[0].pointOnB;
    const isPoint = contacts.length <= 2;
    const height = point.length();
    const mass = rigidBody.mass();

    relative.set(spin);
    if (other.body.type !== ERigidBodyType.STATIC) {
      Vec3.subtract(relative, spin, nativeBody(other.body).rigidBody.angvel(vector));
      // The other body brakes too, and they meet halfway.
      if (other.body.type === ERigidBodyType.DYNAMIC) relative.multiplyScalar(0.5);
    }
    const twist = relative.dot(normal);
    this.brake(Vec3.multiplyScalar(axis, normal, twist), 0, spinning * pressure);

    // A body that grips turns about its contact, where gravity has a lever on a slope.
    const grips = isPoint && own.friction * theirs.friction * height >= rolling;
    Vec3.scaleAndAdd(axis, relative, normal, -twist);
    const carried = grips ? mass * height ** 2 : 0;
    if (isPoint && body.rigidBody?.useGravity) {
      Vec3.cross(vector, normal, this.world.gravity).multiplyScalar(mass * height * this.dt);
      if (vector.lengthSqr() > 0) {
        Vec3.scaleAndAdd(axis, axis, vector, 1 / (this.inertiaAbout(vector) + carried));
      }
    }
    this.brake(axis, carried, rolling * pressure);
  };

  /** Adds the torque that stops a spin, up to a largest impulse. */
  private brake(unwanted: Vec3, extraInertia: number, most: number): void {
    const speed = unwanted.length();
    if (speed < 1e-6) return;
    const needed = speed * (this.inertiaAbout(unwanted) + extraInertia);
    const impulse = Math.min(needed, most);
    Vec3.scaleAndAdd(torque, torque, unwanted, -impulse / speed / this.dt);
    Vec3.scaleAndAdd(spin, spin, unwanted, -impulse / needed);
  }

  private inertiaAbout(direction: Readonly<Vec3>): number {
    const { body, inertia } = this.current;
    const { x, y, z } = body.pose.directionToLocal(local, direction).normalize();
    return 1 / ((x * x) / inertia.x + (y * y) / inertia.y + (z * z) / inertia.z);
  }
}
