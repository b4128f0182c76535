import { Quat, Vec3 } from '@copra/core';
import type { IVec3Like, Node } from '@copra/core';
import { Change, pathOf, setWorldPose, warnOnce } from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import { Move } from '../backends/backend';
import { isSaneVector } from '../checks';
import { DESCRIBE, LISTENING, SHAPE } from '../components/keys';
import type { RigidBody } from '../components/rigid-body';
import type { ShapePart } from '../components/shape-part';
import { EColliderType, ERigidBodyType, PhysicsGroup } from '../enums';
import { NOBODY } from '../events/pair';
import { Pose } from '../shapes/pose';
import { Solid } from '../shapes/solid';
import { bodies, controllerBodies } from './body-registry';
import { maskFor } from './collision-matrix';
import type { Joint } from './joint';
import { Motion } from './motion';
import { Shape } from './shape';
import type { World } from './world';

/** What the back end has not yet received about a body. */
export const enum Stale {
  /** Mass, damping and the like. */
  Settings = 1,
  /** Which colliders it has, or their sizes. */
  Shapes = 2,
  /** Whom it meets. */
  Filter = 4,
  /** Its type, or that it exists: the back end makes it again. */
  Everything = 8,
}

const read = /* @__PURE__ */ new Pose();
const readScale = /* @__PURE__ */ new Vec3();
const measured = /* @__PURE__ */ new Solid();

/** Whether two vectors differ by no more than the rounding of a trip through a parent's space. */
function isSame(a: Readonly<IVec3Like>, b: Readonly<IVec3Like>): boolean {
  const gap = Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z);
  return gap <= 1e-10 * (1 + Math.abs(a.x) + Math.abs(a.y) + Math.abs(a.z));
}

/**
 * A node as physics sees it: what its RigidBody and its colliders share. It is in the world while
 * one of them is enabled. They only mark it stale, and it catches up before a step or a query.
 */
export class Body {
  static of(node: Node, isController = false): Body {
    const known = isController ? controllerBodies : bodies;
    let body = known.get(node);
    if (!body) known.set(node, (body = new Body(node, isController)));
    return body;
  }

  world: World | null = null;
  rigidBody: RigidBody | null = null;
  /** The type that it has in the back end. */
  type = ERigidBodyType.STATIC;
  /** The enabled colliders. The array is replaced, never changed, so a pair may keep it. */
  colliders = NOBODY;
  shapes: readonly Shape[] = [];
  /** Shapes that have left the world, and may still be owed Exits. */
  retiredShapes: readonly Shape[] = [];
  joints: readonly Joint[] = [];
  /** The mask that a script has set, which takes the place of the matrix's. */
  assignedMask: number | null = null;
  /** The event types that its enabled colliders listen to. */
  listening = 0;
  /** The true pose in the world. */
  readonly pose = new Pose();
  readonly scale = new Vec3(1, 1, 1);
  /** With interpolation: the pose before the last step, and the one in between that the node shows. */
  trail: { readonly before: Pose; readonly shown: Pose } | null = null;
  isBlended = false;
  /** Whether its node has still to be given its pose. */
  isAheadOfNode = false;
  /** Whether it was awake in the last step. */
  hasAdvanced = false;
  /** Whether it has ever touched anything, so that its colliders may be owed Exits. */
  hasPaired = false;
  /** False while the index already knows that all its shapes have moved. */
  isIndexed = false;
  /** Whether the back end has it. */
  isBuilt = false;
  /** The back end's own. */
  native: unknown = null;
  worldSlot = -1;
  staleSlot = -1;

  private watch: Watch<Body> | null = null;
  private stale = 0;
  private isDriven = false;
  private isInRange = true;
  private ownMotion: Motion | null = null;
  private ownGroup: number = PhysicsGroup.DEFAULT;
  private loadedMask: number | null = null;

  private constructor(
    readonly node: Node,
    /** A character controller's body is kinematic, and does not turn with its node. */
    readonly isController: boolean,
  ) {}

  get motion(): Motion {
    return (this.ownMotion ??= new Motion(this));
  }

  get group(): number {
    return this.ownGroup;
  }
  set group(group: number) {
    if (group ^ this.group) this.invalidate(Stale.Filter);
    this.ownGroup = group;
  }

  get mask(): number {
    return this.assignedMask ?? this.loadedMask ?? maskFor(this.group);
  }
  set mask(mask: number) {
    if (mask ^ this.mask) this.invalidate(Stale.Filter);
    this.assignedMask = mask;
  }

  get isStale(): boolean {
    return this.stale !== 0;
  }

  /** Whether its node has moved since the body last looked. */
  get isBehindNode(): boolean {
    return this.watch !== null && (this.watch.changes & Change.Transform) !== 0;
  }

  meets(other: Body): boolean {
    return (
      other.node !== this.node && (this.group & other.mask) !== 0 && (other.group & this.mask) !== 0
    );
  }

  /** Whether a joint between the two has switched their collisions off. */
  ignores(other: Body): boolean {
    for (let i = 0; i < this.joints.length; i++) {
      const { a, b, isBuilt, constraint } = this.joints[i];
      if (isBuilt && (a === other || b === other) && !constraint.enableCollision) return true;
    }
    return false;
  }

  /** Copies the mask from the matrix: for the first component that loads, and for a RigidBody. */
  load(isRigidBody: boolean): void {
    if (this.loadedMask !== null && !isRigidBody) return;
    this.loadedMask = maskFor(this.group);
    this.invalidate(Stale.Filter);
  }

  /** Gives the node a RigidBody, or takes it away. The group stays. */
  setRigidBody(rigidBody: RigidBody | null): void {
    this.rigidBody = rigidBody;
    for (const joint of this.joints) joint.invalidate();
    this.ownMotion?.clear();
  }

  /** Follows the RigidBody's being enabled or disabled. */
  setDriven(world: World, isDriven: boolean): void {
    this.isDriven = isDriven;
    if (!isDriven) this.ownMotion?.clear();
    this.updatePresence(world, Stale.Everything);
  }

  addCollider(world: World, collider: ShapePart): void {
    this.colliders = [...this.colliders, collider];
    this.updateListening();
    this.updatePresence(world, Stale.Shapes);
  }

  removeCollider(world: World, collider: ShapePart): void {
    collider[SHAPE]?.retire();
    this.colliders = this.colliders.filter((each) => each !== collider);
    this.updateListening();
    this.updatePresence(world, Stale.Shapes | Stale.Settings);
  }

  updateListening(): void {
    this.listening = this.colliders.reduce((bits, collider) => bits | collider[LISTENING], 0);
    for (const shape of this.shapes) this.world?.pairs.review(shape);
  }

  invalidate(stale: Stale): void {
    if (!this.world) return;
    this.stale |= stale;
    this.world.staleBodies.add(this);
  }

  /** Brings the back end up to date with the node and the components. */
  refresh(): void {
    const { world } = this;
    if (!world) return;
    const move = this.readNode();
    const { stale } = this;
    if (stale & Stale.Everything) this.build(world);
    else if (move) world.backend.moveBody(this, move);
    if (move) this.touchIndex(world);
    if (stale === 0) return;
    this.stale = 0;
    const isReshaped = stale !== Stale.Settings && this.updateShapes(world, stale);
    if (isReshaped || stale !== Stale.Shapes) world.backend.dynamics?.configure(this);
    if (this.rigidBody?.useCCD) world.dynamicsFor('RigidBody.useCCD', this.node);
    if (stale & Stale.Everything) this.ownMotion?.launch();
  }

  /** The back end calls this before it writes the pose that a step gave the body. */
  advance(world: World, hasMoved: boolean): void {
    if (hasMoved) {
      this.isAheadOfNode = true;
      this.touchIndex(world);
    }
    // A step may have several parts.
    if (this.hasAdvanced) return;
    this.hasAdvanced = true;
    world.advanced.push(this);
    if (world.interpolation) {
      (this.trail ??= { before: new Pose(), shown: new Pose() }).before.copy(this.pose);
    } else this.trail = null;
  }

  /** The back end calls this to move the body at the start of a step. Returns the new position. */
  displace(by: Readonly<Vec3>): Readonly<Vec3> {
    if (this.world) this.advance(this.world, true);
    return this.pose.position.add(by);
  }

  /** Puts the node where the body is, or is shown. */
  writeNode(): void {
    this.isAheadOfNode = false;
    if (!this.watch || !this.isBuilt) return;
    const { position, rotation } = this.shownPose;
    // What a listener of the node does to it counts as a script's move.
    if (setWorldPose(this.node, position, rotation)) this.refresh();
    else this.watch.acknowledgeTransform();
  }

  private get shownPose(): Pose {
    return this.isBlended && this.trail ? this.trail.shown : this.pose;
  }

  private updatePresence(world: World, stale: Stale): void {
    const isWanted = this.isDriven || this.colliders.length > 0;
    if (isWanted && !this.world) {
      this.world = world;
      this.watch = world.moves.watch(this.node, this);
      world.bodies.add(this);
      stale = Stale.Everything;
    } else if (!isWanted && this.world) {
      this.dismantle(world);
      this.watch?.stop();
      world.bodies.delete(this);
      world.staleBodies.delete(this);
      this.world = this.watch = this.trail = null;
      this.isBlended = false;
      this.stale = 0;
    }
    this.invalidate(stale);
  }

  private dismantle(world: World): void {
    if (!this.isBuilt) return;
    for (const joint of this.joints) joint.invalidate();
    for (const shape of this.shapes) world.backend.removeShape(shape);
    world.backend.removeBody(this);
    this.isBuilt = false;
  }

  private build(world: World): void {
    this.dismantle(world);
    this.type = this.isDriven && this.rigidBody ? this.rigidBody.type : ERigidBodyType.STATIC;
    if (this.isController) this.type = ERigidBodyType.KINEMATIC;
    world.backend.addBody(this);
    this.isBuilt = true;
    for (const joint of this.joints) joint.invalidate();
  }

  /** Takes only the parts that a script changed, so that turning a blended node costs no progress. */
  private readNode(): Move {
    const { node, pose, trail, shownPose } = this;
    this.watch?.acknowledgeTransform();
    const position = node.getWorldPosition(read.position);
    const rotation = this.isController ? Quat.IDENTITY : node.getWorldRotation(read.rotation);
    const isInRange = isSaneVector(position);
    const isRescaled = !isSame(this.scale, node.getWorldScale(readScale));
    if (isRescaled || isInRange !== this.isInRange || this.stale & Stale.Everything) {
      this.scale.set(readScale);
      this.isInRange = isInRange;
      this.stale |= Stale.Shapes;
      for (const joint of this.joints) joint.invalidate();
    }
    // Until it is written, the node has the pose from before the step, and that is no move.
    if (this.isAheadOfNode && this.isBuilt) return Move.None;
    const isShifted = isInRange && !isSame(shownPose.position, position);
    const isTurned =
      !isSame(shownPose.rotation, rotation) || Math.abs(shownPose.rotation.w - rotation.w) > 1e-10;
    if (isShifted) {
      pose.position.set(position);
      trail?.before.position.set(position);
      trail?.shown.position.set(position);
    }
    if (isTurned) {
      Quat.normalize(pose.rotation, rotation);
      trail?.before.rotation.set(pose.rotation);
      trail?.shown.rotation.set(pose.rotation);
    }
    return (isShifted ? Move.Shift : Move.None) | (isTurned ? Move.Turn : Move.None);
  }

  private touchIndex({ index }: World): void {
    if (!this.isIndexed) return;
    this.isIndexed = false;
    const { shapes } = this;
    for (let i = 0; i < shapes.length; i++) index.touch(shapes[i]);
  }

  /** Makes the shapes agree with the colliders, and returns whether any changed. */
  private updateShapes(world: World, stale: number): boolean {
    const { backend } = world;
    let isReshaped = false;
    for (const collider of this.colliders) {
      let shape = collider[SHAPE];
      if (!this.measure(world, collider)) {
        isReshaped ||= shape !== null;
        shape?.retire();
        continue;
      }
      if (!shape) {
        shape = collider[SHAPE] = new Shape(world, this, collider);
        this.shapes = [...this.shapes, shape];
      } else if (!(stale & Stale.Everything)) {
        if (!(stale & Stale.Filter) && shape.solid.equals(measured)) continue;
        backend.removeShape(shape);
      }
      shape.setSolid(measured);
      backend.addShape(shape);
      world.index.touch(shape);
      isReshaped = true;
    }
    return isReshaped;
  }

  /** Puts the collider's form in `measured`, and returns whether the world can hold it. */
  private measure({ backend }: World, collider: ShapePart): boolean {
    if (!collider[DESCRIBE](measured, this.scale)) return false;
    if (!backend.supports(measured.kind)) {
      const kind = EColliderType[measured.kind].toLowerCase();
      warnOnce(
        `${pathOf(this.node)}: builtin physics has no ${kind} colliders, so they meet nothing. ` +
          `Use a box, a sphere or a capsule, or physics: 'rapier'.`,
        `builtin ${kind}`,
      );
      return false;
    }
    if (this.isInRange && measured.isSane) return true;
    warnOnce(
      `${pathOf(this.node)}: a collider is off while its size or position is not within 1e12.`,
    );
    return false;
  }
}
