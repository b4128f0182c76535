import type * as R from '@dimforge/rapier3d-compat';
import { Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { List } from '@copra/core/internal';
import { LIMIT } from '../../checks';
import { EConstraintType, ERigidBodyType } from '../../enums';
import type { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import { inertiaOf } from '../../shapes/inertia';
import type { Body } from '../../world/body';
import { DEFAULTS } from '../../world/config';
import type { Joint } from '../../world/joint';
import type { Shape } from '../../world/shape';
import type { World } from '../../world/world';
import type { Dynamics } from '../backend';
import { RapierCasts } from './casts';
import { Ccd } from './ccd';
import { setFreshContacts } from './hooks';
import { nativeBody, nativeShape, warnOfLimit } from './natives';
import type { Rapier } from './natives';
import { Sleepers, wakeAround } from './sleep';

/** Rapier's limit, in radians a step. */
const TOP_TURN = Math.PI / 4;
/** A manifold's points that lie this much further apart than its nearest do not touch. */
const CONTACT_GAP = 0.02;
/** So stiff that only the torque limit holds a motor back. */
const MOTOR_GAIN = 1e6;
/** Below this the solver's 32-bit reciprocals overflow. */
const LEAST_MASS = 1e-9;

const vector = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/** Rapier divides a velocity by 1 + dt × damping in each step; Cocos gives the loss in a second. */
function dampingFor(loss: number, dt: number): number {
  return Math.min(((1 - Math.min(loss, 1)) ** -dt - 1) / dt, LIMIT);
}

/** The share of gravity that the factors let through. Rapier itself stops the locked axes. */
function gravityShare(gravity: Vec3, { x, y, z }: Vec3): number {
  const share =
    vector
      .set(x || 1, y || 1, z || 1)
      .multiply(gravity)
      .dot(gravity) / gravity.lengthSqr();
  return Number.isFinite(share) ? share : 1;
}

const isPartial = ({ x, y, z }: Vec3): boolean => x * x !== x || y * y !== y || z * z !== z;

/** Motion, joints and contacts on Rapier. */
export class RapierDynamics implements Dynamics {
  readonly casts: RapierCasts;
  readonly ccd: Ccd;
  private dt: number = DEFAULTS.fixedTimeStep;
  private readonly sleepers = new Sleepers();
  private readonly pushed = new List<R.RigidBody>();
  /** What joints without a second body hold on to. */
  private ground: R.RigidBody | null = null;
  private pair!: Pair;
  private contacts!: ContactList;

  constructor(
    private readonly rapier: Rapier,
    private readonly rapierWorld: R.World,
    private readonly world: World,
  ) {
    this.casts = new RapierCasts(rapier);
    this.ccd = new Ccd(world, rapierWorld);
  }

  beforeStep(dt: number): void {
    if (dt !== this.dt) {
      const { bodies } = this.world;
      this.rapierWorld.timestep = this.dt = dt;
      for (let i = 0; i < bodies.size; i++) this.setDamping(bodies.at(i));
    }
    this.sleepers.beforeStep();
    this.ccd.beforeStep(dt);
  }

  afterStep(): void {
    const { pushed } = this;
    for (let i = 0; i < pushed.length; i++) {
      pushed.at(i).resetForces(false);
      pushed.at(i).resetTorques(false);
    }
    pushed.truncate(0);
    this.ccd.afterStep();
  }

  configure(body: Body): void {
    const native = nativeBody(body);
    const { rigidBody } = native;
    const settings = body.rigidBody;
    if (settings?.useCCD && body.type === ERigidBodyType.KINEMATIC) {
      warnOfLimit(body, 'has no CCD for kinematic bodies. Make it dynamic, or sweep along its way');
    }
    if (!settings || body.type !== ERigidBodyType.DYNAMIC) return;
    const { linearFactor: linear, angularFactor: angular } = settings;
    if (isPartial(linear) || isPartial(angular)) {
      warnOfLimit(
        body,
        'applies a factor other than 0 or 1 to gravity and pushes, not to contacts',
      );
    }
    const solids = body.shapes.filter((shape) => !shape.isTrigger);
    const forms = (solids.length > 0 ? solids : body.shapes).map((shape) => shape.solid);
    const mass = Math.max(settings.mass, LEAST_MASS);
    rigidBody.setAdditionalMassProperties(
      mass,
      Vec3.ZERO,
      inertiaOf(forms, mass, vector),
      Quat.IDENTITY,
      false,
    );
    rigidBody.setEnabledTranslations(linear.x !== 0, linear.y !== 0, linear.z !== 0, false);
    rigidBody.setEnabledRotations(angular.x !== 0, angular.y !== 0, angular.z !== 0, false);
    rigidBody.recomputeMassPropertiesFromColliders();
    rigidBody.setGravityScale(
      settings.useGravity ? gravityShare(this.world.gravity, linear) : 0,
      false,
    );
    rigidBody.wakeUp();
    this.setDamping(body);
    this.ccd.set(native, settings.useCCD);
    const maySleep = settings.allowSleep && this.world.allowSleep;
    const threshold = maySleep ? settings.sleepThreshold : 0;
    native.sleepThreshold = threshold === DEFAULTS.sleepThreshold ? null : threshold;
  }

  setMaterial(shape: Shape): void {
    const { collider } = nativeShape(shape);
    collider?.setFriction(shape.material.friction);
    collider?.setRestitution(shape.material.restitution);
    const owner = nativeBody(shape.body);
    if (owner.isStepped) setFreshContacts(owner, true);
    wakeAround(shape);
  }

  readVelocity(body: Body, angular: boolean, out: IVec3Like): void {
    const { rigidBody } = nativeBody(body);
    Vec3.copy(out, angular ? rigidBody.angvel(vector) : rigidBody.linvel(vector));
  }

  setVelocity(body: Body, angular: boolean, value: Readonly<IVec3Like>): void {
    const { rigidBody } = nativeBody(body);
    if (angular) rigidBody.setAngvel(value, true);
    else rigidBody.setLinvel(value, true);
    if (angular) this.checkSpin(body, value);
  }

  applyImpulse(body: Body, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const { rigidBody } = nativeBody(body);
    rigidBody.applyImpulse(linear, true);
    if (angular.lengthSqr() === 0) return;
    rigidBody.applyTorqueImpulse(angular, true);
    this.checkSpin(body, rigidBody.angvel(vector));
  }

  applyForce(body: Body, force: Readonly<Vec3>, torque: Readonly<Vec3>): void {
    const { rigidBody } = nativeBody(body);
    rigidBody.addForce(force, true);
    if (torque.lengthSqr() > 0) {
      rigidBody.addTorque(torque, true);
      this.checkSpin(body, rigidBody.angvel(vector));
    }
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
    const { rapier, rapierWorld } = this;
    const { a, b, frameA, frameB, drive, constraint } = joint;
    const { ZERO, UNIT_X } = Vec3;
    let data = rapier.JointData.spherical(ZERO, ZERO);
    if (drive) data = rapier.JointData.revolute(ZERO, ZERO, UNIT_X);
    else if (constraint.TYPE === EConstraintType.FIXED) {
      data = rapier.JointData.fixed(ZERO, Quat.IDENTITY, ZERO, Quat.IDENTITY);
    }
    const base = b
      ? nativeBody(b).rigidBody
      : (this.ground ??= rapierWorld.createRigidBody(rapier.RigidBodyDesc.fixed()));
    const native = rapierWorld.createImpulseJoint(data, base, nativeBody(a).rigidBody, true);
    // Rapier's limits hold within half a turn either way, so they are measured from their middle.
    const [lower, upper] = drive?.limits ?? [0, 0];
    native.setLocalFrame1(
      frameB.position,
      Quat.rotateX(turn, frameB.rotation, (lower + upper) / 2),
    );
    native.setLocalFrame2(frameA.position, frameA.rotation);
    native.setContactsEnabled(constraint.enableCollision);
    const hinge = native as R.RevoluteImpulseJoint;
    if (drive?.limits) hinge.setLimits((lower - upper) / 2, (upper - lower) / 2);
    if (drive?.motor) {
      hinge.configureMotorVelocity(drive.motor.velocity, MOTOR_GAIN);
      hinge.setMotorMaxForce(drive.motor.maxTorque);
    }
    joint.native = native;
  }

  removeJoint(joint: Joint): void {
    this.rapierWorld.removeImpulseJoint(joint.native as R.ImpulseJoint, true);
    joint.native = null;
  }

  readContacts(pair: Pair, out: ContactList): void {
    const a = nativeShape(pair.a).stepped;
    const b = nativeShape(pair.b).stepped;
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

  private checkSpin(body: Body, spin: Readonly<IVec3Like>): void {
    if (Vec3.len(spin) * this.dt > 0.999 * TOP_TURN)
      warnOfLimit(body, 'holds a spin to 45 degrees a step');
  }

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
      contact.impulse = manifold.contactImpulse(i);
    }
  };
}
