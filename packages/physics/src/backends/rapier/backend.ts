import type * as R from '@dimforge/rapier3d-compat';
import { Quat, Vec3 } from '@copra/core';
import { List } from '@copra/core/internal';
import { isSaneVector } from '../../checks';
import { ERigidBodyType } from '../../enums';
import type { Pair } from '../../events/pair';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { Move } from '../backend';
import type { Backend, StepTiming } from '../backend';
import { createWorld } from './create-world';
import { RapierDynamics } from './dynamics';
import { describeCollider, formOf } from './forms';
import { hooksFor, mayTouch, setFreshContacts } from './hooks';
import { placeGuide } from './joint-locks';
import { Kinematics } from './kinematics';
import { NativeBody, nativeBody, nativeShape, warnOfLimit } from './natives';
import type { Rapier } from './natives';
import { PoseReader } from './pose-reader';
import { wake, wakeAround } from './sleep';

/**
 * Bodies and shapes on Rapier. A use of anything removed would kill its world, so no Rapier object
 * leaves this folder, and its callbacks only take notes.
 */
export class RapierBackend implements Backend {
  readonly dynamics: RapierDynamics;
  private readonly rapierWorld: R.World;
  private readonly events: R.EventQueue;
  private readonly kinematics: Kinematics;
  /** By their colliders' whole handles, since Rapier's own look-up ignores that slots are reused. */
  private readonly shapes = new Map<number, Shape>();
  private readonly freshBodies = new SlotSet<'freshSlot', NativeBody>('freshSlot');
  private readonly freshShapes = new SlotSet<'backendSlot', Shape>('backendSlot');
  // What has been through a step is removed just before the next. Until then its contacts can be
  // read, and Rapier leaks if something is made between such a removal and a step.
  private readonly leavingShapes = new List<Shape>();
  private readonly leavingBodies = new List<R.RigidBody>();
  private readonly poseReader: PoseReader;
  /** The pairs that began in the present part of a step, if it has several. */
  private readonly begun = new List<Pair>();
  private triangleMeshes = 0;
  private dynamicBodies = 0;

  constructor(
    private readonly rapier: Rapier,
    private readonly world: World,
  ) {
    this.rapierWorld = createWorld(rapier);
    this.events = new rapier.EventQueue(true);
    this.dynamics = new RapierDynamics(rapier, this.rapierWorld, world);
    const { seams, spins } = this.dynamics;
    this.kinematics = new Kinematics(rapier, this.rapierWorld, world, seams, spins);
    this.poseReader = new PoseReader(world, this.rapierWorld, spins);
  }

  supports(): boolean {
    return true;
  }

  addBody(body: Body): void {
    const { RigidBodyDesc } = this.rapier;
    let description;
    if (body.type === ERigidBodyType.KINEMATIC)
      description = RigidBodyDesc.kinematicVelocityBased();
    else if (body.type === ERigidBodyType.STATIC) description = RigidBodyDesc.fixed();
    else description = RigidBodyDesc.dynamic();
    // Without a mass of its own, a kinematic body would turn about the middle of a collider.
    description.setAdditionalMassProperties(1, Vec3.ZERO, Vec3.ONE, Quat.IDENTITY);
    description.translation = body.pose.position;
    description.rotation = body.pose.rotation;
    const native = new NativeBody(body, this.rapierWorld.createRigidBody(description));
    body.native = native.rigidBody.userData = native;
    native.needsFreshContacts = body.type !== ERigidBodyType.STATIC;
    this.freshBodies.add(native);
    if (body.type === ERigidBodyType.DYNAMIC) this.dynamicBodies++;
  }

  removeBody(body: Body): void {
    const native = nativeBody(body);
    body.native = null;
    if (body.type === ERigidBodyType.DYNAMIC) this.dynamicBodies--;
    this.kinematics.remove(native);
    this.dynamics.forget(native);
    this.freshBodies.delete(native);
    if (native.isStepped) this.leavingBodies.push(native.rigidBody);
    else this.rapierWorld.removeRigidBody(native.rigidBody);
  }

  moveBody(body: Body, move: Move): void {
    const native = nativeBody(body);
    const { shapes, pose } = body;
    if (move & Move.Shift) native.rigidBody.setTranslation(pose.position, true);
    if (move & Move.Turn) {
      native.rigidBody.setRotation(pose.rotation, true);
      native.turnLock?.update();
    }
    placeGuide(native);
    if (native.isStepped) setFreshContacts(native, true);
    if (native.solids > 0) {
      this.dynamics.seams.disturb(native);
      if (body.type === ERigidBodyType.KINEMATIC) this.kinematics.moved(native);
      for (let i = 0; i < shapes.length; i++) wakeAround(shapes[i]);
    }
    if (body.type === ERigidBodyType.DYNAMIC) return;
    for (let i = 0; i < body.joints.length; i++) {
      const { a, b } = body.joints[i];
      wake(a === body ? b : a);
    }
  }

  addShape(shape: Shape): void {
    const { body, solid } = shape;
    const owner = nativeBody(body);
    const description = describeCollider(this.rapier, shape, formOf(this.rapier, solid));
    description.setActiveHooks(hooksFor(shape));
    let collider;
    try {
      collider = this.rapierWorld.createCollider(description, owner.rigidBody);
    } catch (error) {
      if (!solid.mesh) throw error;
      warnOfLimit(body, 'cannot make a shape of a mesh that is scaled this thin, so it is off');
      return;
    }
    nativeShape(shape).collider = collider;
    this.shapes.set(collider.handle, shape);
    this.freshShapes.add(shape);
    if (isTriangleMesh(shape)) this.triangleMeshes++;
    if (shape.isTrigger && isTriangleMesh(shape)) {
      warnOfLimit(
        body,
        'finds only what touches the triangles of a mesh trigger. Set convex to fill it',
      );
    }
    if (shape.isTrigger) return;
    this.dynamics.seams.addShape(shape);
    this.dynamics.rolling.update(shape);
    this.dynamics.bounces.update(shape);
    if (owner.solids++ === 0 && body.type === ERigidBodyType.KINEMATIC) this.kinematics.add(owner);
  }

  removeShape(shape: Shape): void {
    const native = nativeShape(shape);
    const { collider } = native;
    native.core = null;
    if (!collider) return;
    native.collider = null;
    if (!shape.isTrigger) this.dynamics.seams.removeShape(shape);
    this.dynamics.rolling.update(shape);
    this.shapes.delete(collider.handle);
    this.freshShapes.delete(shape);
    if (isTriangleMesh(shape)) this.triangleMeshes--;
    if (!shape.isTrigger) nativeBody(shape.body).solids--;
    if (collider === native.stepped) this.leavingShapes.push(shape);
    else this.rapierWorld.removeCollider(collider, false);
  }

  step(timing: Readonly<StepTiming>): void {
    const { rapierWorld, dynamics } = this;
    const { dt } = timing;
    this.settleMembers();
    this.kinematics.beforeStep(timing);
    dynamics.rolling.beforeStep(this.poseReader.awake, dt);
    dynamics.kept.clear();
    dynamics.beforeStep(dt);
    // Gravity can be edited in place, past its setter's check.
    if (isSaneVector(this.world.gravity)) Vec3.copy(rapierWorld.gravity, this.world.gravity);
    const parts = dynamics.spins.countParts(dt);
    rapierWorld.timestep = dt / parts;
    for (let i = 0; i < parts; i++) this.takePart(dt / parts, parts);
    dynamics.afterStep();
  }

  dispose(): void {
    this.events.free();
    this.rapierWorld.free();
  }

  private takePart(dt: number, parts: number): void {
    const { rapierWorld: w, dynamics, begun } = this;
    dynamics.seams.beforeStep(this.poseReader.awake);
    dynamics.bounces.beforePart(this.poseReader.awake, dt);
    dynamics.spins.beforePart(dt);
    // `World.step` would go on to scan every body and collider, for the sake of soft bodies.
    w.physicsPipeline.step(
      w.gravity,
      w.integrationParameters,
      w.islands,
      w.broadPhase,
      w.narrowPhase,
      w.bodies,
      w.colliders,
      w.softBodies,
      w.impulseJoints,
      w.multibodyJoints,
      w.ccdSolver,
      this.events,
      this.hooks,
    );
    dynamics.parts = parts;
    this.events.drainCollisionEvents(this.notePair);
    if (this.triangleMeshes + dynamics.seams.standIns.all.size > 0)
      this.events.drainContactForceEvents(this.noteForce);
    dynamics.spins.afterPart(dt);
    dynamics.ccd.afterStep(dt);
    this.kinematics.afterPart(dt);
    if (this.dynamicBodies > 0 || this.poseReader.awake.length > 0) this.poseReader.read(dt, parts);
    dynamics.bounces.afterPart();
    // An impact's impulse is all in the part where it began.
    dynamics.parts = 1;
    for (let i = 0; i < begun.length; i++) dynamics.kept.keep(begun.at(i));
    dynamics.parts = parts;
    begun.truncate(0);
  }

  /** Carries out the removals that waited, and counts all that remains as stepped. */
  private settleMembers(): void {
    const { leavingShapes, leavingBodies, freshShapes, freshBodies, rapierWorld } = this;
    for (let i = 0; i < leavingShapes.length; i++) {
      const shape = leavingShapes.at(i);
      const native = nativeShape(shape);
      wakeAround(shape);
      this.world.pairs.endAll(shape);
      if (native.stepped) rapierWorld.removeCollider(native.stepped, true);
      native.stepped = null;
    }
    for (let i = 0; i < leavingBodies.length; i++) rapierWorld.removeRigidBody(leavingBodies.at(i));
    for (let i = 0; i < freshShapes.size; i++) {
      const native = nativeShape(freshShapes.at(i));
      native.stepped = native.collider;
    }
    for (let i = 0; i < freshBodies.size; i++) freshBodies.at(i).isStepped = true;
    leavingShapes.truncate(0);
    leavingBodies.truncate(0);
    freshShapes.clear();
    freshBodies.clear();
  }

  private meet(first: number, second: number): boolean {
    const a = this.shapes.get(first);
    const b = this.shapes.get(second);
    if (a && b) return mayTouch(a, b);
    const standIn = this.dynamics.seams.standIns.all.get(a ? second : first);
    return !!standIn && standIn.mover === (a ?? b);
  }

  private readonly hooks: R.PhysicsHooks = {
    filterContactPair: (a, b) => (this.meet(a, b) ? this.rapier.SolverFlags.COMPUTE_IMPULSE : null),
    filterIntersectionPair: (a, b) => this.meet(a, b),
  };

  private shapeAt(handle: number): Shape | undefined {
    return this.shapes.get(handle) ?? this.dynamics.seams.standIns.all.get(handle)?.tile;
  }

  private readonly notePair = (first: number, second: number, hasStarted: boolean): void => {
    const a = this.shapeAt(first);
    const b = this.shapeAt(second);
    if (!a || !b) return;
    // While a tile has a stand-in, its own collider has no say.
    const handle = nativeShape(a).standIns?.get(b)?.collider.handle ?? first;
    if (handle !== first && handle !== second) return;
    if (!hasStarted) return this.world.pairs.end(a, b);
    const pair = this.world.pairs.begin(a, b);
    if (this.dynamics.parts > 1 && pair && !pair.isTrigger) this.begun.push(pair);
  };

  private readonly noteForce = (event: R.TempContactForceEvent): void => {
    const other = this.shapeAt(event.collider2());
    const pair = other && this.shapeAt(event.collider1())?.pairs?.get(other);
    const dt = this.rapierWorld.timestep * this.dynamics.parts;
    if (pair) pair.impulse = event.totalForceMagnitude() * dt;
  };
}

function isTriangleMesh({ solid }: Shape): boolean {
  return solid.mesh !== null && !solid.convex;
}
