import type * as R from '@dimforge/rapier3d-compat';
import { clamp, Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { List } from '@copra/core/internal';
import { LIMIT } from '../../checks';
import { ERigidBodyType } from '../../enums';
import type { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import { inertiaOf } from '../../shapes/inertia';
import type { Body } from '../../world/body';
import { DEFAULTS } from '../../world/config';
import type { Joint } from '../../world/joint';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import type { Dynamics } from '../backend';
import { Bounces } from './bounces';
import { RapierCasts } from './casts';
import { Ccd } from './ccd';
import { acrossGravity, commonFactor, gravityShare } from './factors';
import { setFreshContacts } from './hooks';
import { Joints } from './joints';
import { KeptContacts } from './kept-contacts';
import { KinematicCcd } from './kinematic-ccd';
import { nativeBody, nativeShape } from './natives';
import type { NativeBody, Rapier } from './natives';
import { RollingFriction } from './rolling-friction';
import { RollingVelocity } from './rolling-velocity';
import { Seams } from './seams';
import { Sleepers, wakeAround } from './sleep';
import { FastSpins } from './spin';
import { TurnLock } from './turn-lock';

/** A manifold's points that lie this much further apart than its nearest do not touch. */
const CONTACT_GAP = 0.02;
/** Below this the solver's 32-bit reciprocals overflow. */
const LEAST_MASS = 1e-9;

const vector = /* @__PURE__ */ new Vec3();

/** Rapier divides a velocity by 1 + dt × damping in each step; Cocos gives the loss in a second. */
function dampingFor(loss: number, dt: number): number {
  return Math.min(((1 - Math.min(loss, 1)) ** -dt - 1) / dt, LIMIT);
}

function setSurface(collider: R.Collider | null, { material, body }: Shape): void {
  collider?.setFriction(material.friction * nativeBody(body).grip);
  collider?.setRestitution(material.restitution);
}

/** Motion, joints and contacts on Rapier. */
export class RapierDynamics implements Dynamics {
  readonly bounces: Bounces;
  readonly casts: RapierCasts;
  readonly ccd: Ccd;
  readonly joints: Joints;
  readonly kept: KeptContacts;
  readonly seams: Seams;
  readonly rolling: RollingFriction;
  readonly spins = new FastSpins();
  /** How many parts the last step had. Rapier's impulses are those of the last part. */
  parts = 1;
  private dt: number = DEFAULTS.fixedTimeStep;
  private readonly kinematicCcd: KinematicCcd;
  private readonly rollingVelocity: RollingVelocity;
  private readonly sleepers = new Sleepers();
  private readonly pushed = new List<R.RigidBody>();
  private pair!: Pair;
  private contacts!: ContactList;

  constructor(
    rapier: Rapier,
    private readonly rapierWorld: R.World,
    private readonly world: World,
  ) {
    this.bounces = new Bounces(world);
    this.casts = new RapierCasts(rapier);
    this.kept = new KeptContacts(world);
    this.ccd = new Ccd(rapier, rapierWorld, world);
    this.kinematicCcd = new KinematicCcd(rapierWorld, world, this.kept);
    this.joints = new Joints(rapier, rapierWorld, world);
    this.rollingVelocity = new RollingVelocity(world);
    this.seams = new Seams(rapier, rapierWorld, world);
    this.rolling = new RollingFriction(world, this.addTorque);
  }

  beforeStep(dt: number): void {
    if (dt !== this.dt) {
      const { bodies } = this.world;
      this.dt = dt;
      for (let i = 0; i < bodies.size; i++) this.setDamping(bodies.at(i));
    }
    this.sleepers.beforeStep();
    this.kinematicCcd.beforeStep();
    this.joints.beforeStep(dt);
  }

  afterStep(): void {
    const { pushed } = this;
    this.joints.afterStep(this.dt);
    this.rollingVelocity.afterStep(this.dt);
    for (let i = 0; i < pushed.length; i++) {
      pushed.at(i).resetForces(false);
      pushed.at(i).resetTorques(false);
    }
    pushed.truncate(0);
  }

  configure(body: Body): void {
    const native = nativeBody(body);
    const { rigidBody } = native;
    const settings = body.rigidBody;
    if (!settings || body.type === ERigidBodyType.STATIC) return;
    if (body.type === ERigidBodyType.KINEMATIC)
      return this.kinematicCcd.set(native, settings.useCCD);
    this.ccd.set(native, settings.useCCD);
    const { linearFactor: linear, angularFactor: angular } = settings;
    const { gravity } = this.world;
    const factor = commonFactor(body, acrossGravity(gravity, linear));
    const mass = clamp(settings.mass / factor, LEAST_MASS, LIMIT);
    const turningMass = clamp(settings.mass / commonFactor(body, angular), LEAST_MASS, LIMIT);
    native.linearFactor = Math.max(settings.mass, LEAST_MASS) / mass;
    native.angularFactor = Math.max(settings.mass, LEAST_MASS) / turningMass;
    const solids = body.shapes.filter((shape) => !shape.isTrigger);
    const forms = (solids.length > 0 ? solids : body.shapes).map((shape) => shape.solid);
    rigidBody.setAdditionalMassProperties(
      mass,
      Vec3.ZERO,
      inertiaOf(forms, turningMass, native.inertia),
      Quat.IDENTITY,
      false,
    );
    native.turnLock = TurnLock.isNeeded(linear, angular)
      ? new TurnLock(native, mass, angular)
      : null;
    this.joints.review(body);
    const share = gravityShare(gravity, linear);
    rigidBody.setGravityScale(settings.useGravity ? share : 0, false);
    // A body that falls faster is no heavier, so the ground must not hold it back more.
    const grip = share > 0 && linear.dot(gravity) !== 0 ? factor / share : 1;
    if (grip !== 1 || native.grip !== 1) {
      native.grip = grip;
      for (const shape of body.shapes) this.setMaterial(shape);
    }
    rigidBody.wakeUp();
    this.setDamping(body);
    const maySleep = settings.allowSleep && this.world.allowSleep;
    const threshold = maySleep ? settings.sleepThreshold : 0;
    native.sleepThreshold = threshold === DEFAULTS.sleepThreshold ? null : threshold;
  }

  /** Drops a removed body from every list. */
  forget(native: NativeBody): void {
    this.ccd.set(native, false);
    this.kinematicCcd.set(native, false);
    this.spins.remove(native);
  }

  setMaterial(shape: Shape): void {
    const { collider, standIns } = nativeShape(shape);
    setSurface(collider, shape);
    standIns?.forEach((each) => setSurface(each.collider, each.tile));
    this.rolling.update(shape);
    this.bounces.update(shape);
    const owner = nativeBody(shape.body);
    if (owner.isStepped) setFreshContacts(owner, true);
    wakeAround(shape);
  }

  readVelocity(body: Body, angular: boolean, out: IVec3Like): void {
    const native = nativeBody(body);
    const { rigidBody } = native;
    if (angular) Vec3.copy(out, rigidBody.angvel(vector));
    else Vec3.add(out, rigidBody.linvel(vector), this.rollingVelocity.correctionOf(native));
  }

  setVelocity(body: Body, angular: boolean, value: Readonly<IVec3Like>): void {
    const native = nativeBody(body);
    this.seams.push(native);
    if (!angular) {
      this.rollingVelocity.clear(native);
      return native.rigidBody.setLinvel(value, true);
    }
    this.rollingVelocity.correctionOf(native);
    native.rigidBody.setAngvel(value, true);
    native.turnLock?.update();
    this.spins.watch(native);
  }

  applyImpulse(body: Body, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const native = nativeBody(body);
    const { rigidBody, linearFactor, angularFactor } = native;
    this.rollingVelocity.correctionOf(native);
    rigidBody.applyImpulse(Vec3.multiplyScalar(vector, linear, 1 / linearFactor), true);
    this.seams.push(native);
    if (angular.lengthSqr() === 0) return;
    rigidBody.applyTorqueImpulse(Vec3.multiplyScalar(vector, angular, 1 / angularFactor), true);
    this.spins.watch(native);
  }

  applyForce(body: Body, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const native = nativeBody(body);
    const { rigidBody, linearFactor, angularFactor } = native;
    rigidBody.addForce(Vec3.multiplyScalar(vector, force, 1 / linearFactor), true);
    if (torque.lengthSqr() > 0) {
      rigidBody.addTorque(Vec3.multiplyScalar(vector, torque, 1 / angularFactor), true);
    }
    this.seams.push(native);
    this.pushed.push(rigidBody);
  }

  isSleeping(body: Body): boolean {
    return nativeBody(body).rigidBody.isSleeping();
  }

  setSleeping(body: Body, sleeping: boolean): void {
    const native = nativeBody(body);
    native.restingTime = 0;
    if (sleeping) this.sleepers.add(body);
    else native.rigidBody.wakeUp();
  }

  addJoint(joint: Joint): void {
    this.joints.add(joint);
  }

  removeJoint(joint: Joint): void {
    this.joints.remove(joint);
  }

  readContacts(pair: Pair, out: ContactList): void {
    if (this.kept.read(pair, out)) return;
    const standIn = nativeShape(pair.a).standIns?.get(pair.b);
    const a = standIn?.tile === pair.a ? standIn.collider : nativeShape(pair.a).stepped;
    const b = standIn?.tile === pair.b ? standIn.collider : nativeShape(pair.b).stepped;
    this.pair = pair;
    this.contacts = out;
    if (a && b) this.rapierWorld.contactPair(a, b, this.readManifold);
  }

  private setDamping(body: Body): void {
    if (!body.rigidBody || body.type !== ERigidBodyType.DYNAMIC) return;
    const { rigidBody } = nativeBody(body);
    rigidBody.setLinearDamping(dampingFor(body.rigidBody.linearDamping, this.dt));
    rigidBody.setAngularDamping(dampingFor(body.rigidBody.angularDamping, this.dt));
  }

  private readonly addTorque = ({ rigidBody }: NativeBody, torque: Readonly<Vec3>): void => {
    rigidBody.addTorque(torque, false);
    this.pushed.push(rigidBody);
  };

  private readonly readManifold = (manifold: R.TempContactManifold, isFlipped: boolean): void => {
    const { a, b } = this.pair;
    const count = manifold.numContacts();
    let nearest = Infinity;
    for (let i = 0; i < count; i++) nearest = Math.min(nearest, manifold.contactDist(i));
    for (let i = 0; i < count; i++) {
      if (manifold.contactDist(i) > Math.max(nearest, 0) + CONTACT_GAP) continue;
      const contact = this.contacts.add();
      const { pointOnA, pointOnB, normal } = contact;
      manifold.localContactPoint1(i, isFlipped ? pointOnB : pointOnA);
      manifold.localContactPoint2(i, isFlipped ? pointOnA : pointOnB);
      a.solid.offset.pointToWorld(pointOnA, pointOnA);
      b.solid.offset.pointToWorld(pointOnB, pointOnB);
      manifold.normal(normal);
      if (!isFlipped) Vec3.subtract(normal, Vec3.ZERO, normal);
      contact.impulse = manifold.contactImpulse(i) * this.parts;
    }
  };
}
