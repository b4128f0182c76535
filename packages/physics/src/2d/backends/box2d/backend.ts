import { Vec2 } from '@copra/core';
import type { IVec2Like, Node, Rect } from '@copra/core';
import { Change, ChangeQueue } from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import { AABB } from 'planck';
import type { Collider2D } from '../../components/collider-2d';
import type { Joint2D } from '../../components/joints/joint-2d';
import type { RigidBody2D } from '../../components/rigid-body-2d';
import type { DebugColors, DebugDrawer2D } from '../../debug-drawer';
import { EPhysics2DDrawFlags } from '../../enums';
import type { ERaycast2DType } from '../../enums';
import { inMetres } from '../../geometry/units';
import type { RaycastResult2D } from '../../types';
import type { Settings2D, World2D } from '../../world';
import { handle } from '../backend';
import type { Backend2D } from '../backend';
import { Box2DBody } from './body';
import { ContactEvents } from './contact-events';
import { drawBody, drawJoints } from './draw';
import { Box2DJoint } from './joint';
import { boundsOf, raycast, search } from './queries';
import { Box2DShape } from './shape';
import { NativeBody, Simulation } from './simulation';

/** 2D physics on planck. The plugin imports this module only for a game that uses it. */
export class Box2DBackend implements Backend2D {
  readonly dynamics = this;
  readonly shapes = new Set<Box2DShape>();
  readonly simulation = new Simulation();
  /** What a joint with no connected body holds on to. */
  readonly ground = new NativeBody(this.simulation, {});
  readonly contacts: ContactEvents;
  /** The joints that have had no step yet. */
  readonly newJoints = new Set<Box2DJoint>();
  private readonly newBodies = new Set<Box2DBody>();
  private readonly tiltedBodies = new Set<Box2DBody>();
  private readonly bodies = new Map<Node, Box2DBody>();
  private readonly changes = new ChangeQueue<Box2DBody>(Change.Transform);
  private dt = 0;
  private stepsLeft = 0;
  private pass = 0;

  constructor(readonly world: World2D) {
    this.contacts = new ContactEvents(world, this.simulation.world);
    this.ground.setActive(true);
    this.configure('gravity');
    this.configure('allowSleep');
  }

  /** Takes over an assigned setting. */
  configure(key: keyof Settings2D): void {
    const { gravity, allowSleep } = this.world.settings;
    const { world } = this.simulation;
    if (key === 'gravity' && !Vec2.strictEquals(world.getGravity(), inMetres(gravity))) {
      world.setGravity(inMetres(gravity));
      for (const body of this.bodies.values()) body.wakeToFall();
    }
    if (key !== 'allowSleep' || allowSleep === world.getAllowSleeping()) return;
    world.setAllowSleeping(allowSleep);
    if (!allowSleep) for (const body of this.bodies.values()) body.native.setAwake(true);
  }

  addBody(component: RigidBody2D): void {
    const { node } = component;
    this.bodies.set(node, (component[handle] = new Box2DBody(this, component)));
    // Colliders that came first were walls until now.
    for (const each of node.components) {
      const shape: unknown = (each as Collider2D)[handle];
      if (shape instanceof Box2DShape) shape.apply();
    }
  }

  removeBody(body: Box2DBody): void {
    if (this.bodies.get(body.node) === body) this.bodies.delete(body.node);
    this.newBodies.delete(body);
    this.tiltedBodies.delete(body);
  }

  /** Starts to follow the node of a body that was enabled. */
  watch(body: Box2DBody): Watch<Box2DBody> {
    this.newBodies.add(body);
    return this.changes.watch(body.node, body);
  }

  /** Makes the next step take the depth and the tilt off a body's node. */
  flatten(body: Box2DBody): void {
    this.tiltedBodies.add(body);
  }

  addShape(collider: Collider2D): Box2DShape {
    const shape = new Box2DShape(this, collider);
    this.shapes.add(shape);
    shape.apply();
    return shape;
  }

  addJoint(component: Joint2D): Box2DJoint {
    const joint = new Box2DJoint(this, component);
    this.newJoints.add(joint);
    joint.apply();
    return joint;
  }

  readNodes(): void {
    this.world.defer(this.readChangedNodes);
  }

  writeNodes(): void {
    this.readNodes();
    this.world.defer(this.writeMovedBodies);
  }

  // Each part may call scripts. What they change is done before the next part starts.
  step(dt: number, stepsLeft: number): void {
    this.dt = dt;
    this.stepsLeft = stepsLeft;
    this.readNodes();
    this.world.defer(this.prepareNewcomers);
    this.world.defer(this.simulate);
    this.writeNodes();
    this.simulation.prune();
  }

  testPoint(point: Readonly<IVec2Like>): Collider2D[] {
    const at = inMetres(point);
    return search(this.simulation.world, new AABB(at, at), (fixture) => fixture.testPoint(at));
  }

  testAABB({ x, y, width, height }: Readonly<Rect>): Collider2D[] {
    const box = new AABB(inMetres({ x, y }), inMetres({ x: x + width, y: y + height }));
    return search(this.simulation.world, box, (fixture) =>
      AABB.testOverlap(box, boundsOf(fixture)),
    );
  }

  raycast(from: IVec2Like, to: IVec2Like, type: ERaycast2DType, mask: number): RaycastResult2D[] {
    return raycast(this.simulation.world, from, to, type, mask);
  }

  /** Draws what only this back end has. */
  draw(flags: number, drawer: DebugDrawer2D, colors: DebugColors): void {
    if (flags & EPhysics2DDrawFlags.Joint) drawJoints(this.simulation.world, drawer, colors.joint);
    for (const { native } of this.bodies.values()) drawBody(native, flags, drawer, colors);
  }

  private readonly readChangedNodes = (): void => this.changes.drain(readNode);

  private readonly prepareNewcomers = (): void => {
    const { newBodies, newJoints } = this;
    if (newBodies.size > 0) {
      for (const body of newBodies) body.prepareFirstStep();
      newBodies.clear();
    }
    if (newJoints.size === 0) return;
    for (const joint of newJoints) if (joint.prepareFirstStep()) newJoints.delete(joint);
  };

  private readonly simulate = (): void => {
    const { simulation, dt } = this;
    const { velocityIterations, positionIterations } = this.world.settings;
    this.contacts.beginLate();
    for (let native = simulation.firstBody; native; native = native.m_next) {
      const body = native.getUserData() as Box2DBody;
      if (body.isAnimated) body.chaseNode(dt * this.stepsLeft);
    }
    simulation.step(dt, velocityIterations, positionIterations);
  };

  private readonly writeMovedBodies = (): void => {
    const { tiltedBodies } = this;
    const pass = ++this.pass;
    for (let native = this.simulation.firstBody; native; native = native.m_next) {
      const body = native.getUserData() as Box2DBody;
      if (body.writeNode(false)) body.movedInPass = pass;
    }
    if (tiltedBodies.size > 0) {
      for (const body of tiltedBodies) if (body.writeNode(true)) body.movedInPass = pass;
      tiltedBodies.clear();
    }
    this.changes.drain(this.holdInPlace);
  };

  /** A body lives in world space, so its node stays with it when the simulation moves a parent. */
  private readonly holdInPlace = (body: Box2DBody): void => {
    for (let above = body.node.parent; above; above = above.parent) {
      if (this.bodies.get(above)?.movedInPass === this.pass && body.writeNode(true)) return;
    }
    body.readNode();
  };
}

function readNode(body: Box2DBody): void {
  body.readNode();
}
