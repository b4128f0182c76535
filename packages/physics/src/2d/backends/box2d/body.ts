import { Quat, Vec3 } from '@copra/core';
import type { IVec2Like, Node } from '@copra/core';
import { setWorldPose, worldData, worldOffset } from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import type { BodyType } from 'planck';
import { isSane } from '../../../checks';
import type { RigidBody2D } from '../../components/rigid-body-2d';
import { ERigidBody2DType, PHYSICS_2D_PTM_RATIO as PTM } from '../../enums';
import { headingOf } from '../../geometry/heading';
import { warnAt } from '../../world';
import type { Box2DBackend } from './backend';
import type { Box2DJoint } from './joint';
import type { Box2DShape } from './shape';
import { NativeBody, shortestTurn } from './simulation';

export type Push = 'force' | 'impulse';

const TYPES: BodyType[] = ['static', 'kinematic', 'dynamic', 'kinematic'];
/** A smaller change, in pixels or radians, is only rounding between local and world space. */
const ROUNDING = 1e-7;

const position = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();
const scale = /* @__PURE__ */ new Vec3();
const factor = /* @__PURE__ */ new Vec3();

/** The counterpart of a RigidBody2D. It keeps the planck body and the node together. */
export class Box2DBody {
  readonly native: NativeBody;
  readonly node: Node;
  readonly shapes = new Set<Box2DShape>();
  /** The last pass in which the simulation moved the node. */
  movedInPass = 0;
  /** Whether it has had no step since it was enabled. */
  isNew = true;
  private watch: Watch<Box2DBody> | null = null;
  /** Unlike planck's flag, it stays true while a deactivation sends its events. */
  private isInWorld = false;
  private hasStepped = false;
  private waitingChanges = 0;
  // The node's world pose, as last read or written.
  private x = 0;
  private y = 0;
  private angle = 0;
  /** The product of the scales down the tree, which rounding and turning leave unchanged. */
  private readonly scale = new Vec3();

  constructor(
    private readonly backend: Box2DBackend,
    readonly component: RigidBody2D,
  ) {
    const isStatic = component.type === ERigidBody2DType.Static;
    this.node = component.node;
    this.native = new NativeBody(backend.simulation, {
      type: TYPES[component.type],
      linearVelocity: isStatic ? { x: 0, y: 0 } : component._linearVelocity,
      angularVelocity: isStatic ? 0 : component._angularVelocity,
      linearDamping: component.linearDamping,
      angularDamping: component.angularDamping,
      gravityScale: component.gravityScale,
      fixedRotation: component.fixedRotation,
      bullet: component.bullet,
      allowSleep: component.allowSleep,
      awake: component.awakeOnLoad || !backend.world.settings.allowSleep,
      userData: this,
    });
    this.readPose(true);
    this.readScale();
  }

  get isAnimated(): boolean {
    return this.component.type === ERigidBody2DType.Animated;
  }

  /** Runs a change as soon as it is safe. For a body that is not in the world, that is now. */
  change(change: () => void): void {
    if (this.isInWorld) this.backend.world.defer(change);
    else change();
  }

  setEnabled(isEnabled: boolean): void {
    this.watch?.stop();
    this.watch = isEnabled ? this.backend.watch(this) : null;
    this.isNew = true;
    if (isEnabled) this.change(() => this.readPose(true));
    this.backend.world.defer(() => {
      this.native.setActive(this.watch !== null);
      this.isInWorld = this.native.isActive();
    });
  }

  destroy(): void {
    for (const shape of this.shapes) shape.detach();
    this.backend.removeBody(this);
    this.backend.world.defer(() => {
      for (let edge; (edge = this.native.getJointList());) {
        (edge.joint!.getUserData() as Box2DJoint).release();
      }
    });
  }

  /** Takes over a changed property of the component. */
  update(key: string): void {
    const { native, component } = this;
    if (key === 'gravityScale') {
      if (native.getGravityScale() !== component.gravityScale) this.wakeToFall();
      native.setGravityScale(component.gravityScale);
    } else if (key === 'linearDamping') native.setLinearDamping(component.linearDamping);
    else if (key === 'angularDamping') native.setAngularDamping(component.angularDamping);
    else if (key === 'allowSleep') native.setSleepingAllowed(component.allowSleep);
    else if (key === 'bullet') native.setBullet(component.bullet);
    else if (key === 'group') for (const shape of this.shapes) shape.regroup();
    else if (key === 'enabledContactListener') this.backend.contacts.catchUp(native);
    else {
      this.waitingChanges++;
      this.change(() => {
        this.waitingChanges--;
        native.setFixedRotation(component.fixedRotation);
        native.setType(TYPES[component.type]);
        if (key === 'type') native.setAwake(true);
      });
    }
  }

  /** Lets a change of gravity act. Before the first step, `awakeOnLoad` decides. */
  wakeToFall(): void {
    if (this.hasStepped && this.native.isDynamic()) this.native.setAwake(true);
  }

  // A listener may change the type and then set a velocity or push. That must follow the change.

  setLinearVelocity(velocity: Readonly<IVec2Like>): void {
    if (this.waitingChanges > 0) {
      const { x, y } = velocity;
      this.change(() => this.native.setLinearVelocity({ x, y }));
    } else if (this.component.type !== ERigidBody2DType.Static) {
      this.native.setLinearVelocity(velocity);
    }
  }

  setAngularVelocity(velocity: number): void {
    if (this.waitingChanges > 0) this.change(() => this.native.setAngularVelocity(velocity));
    else if (this.component.type !== ERigidBody2DType.Static) {
      this.native.setAngularVelocity(velocity);
    }
  }

  /** @param point In metres. Null is the centre of mass. */
  push(kind: Push, size: Readonly<IVec2Like>, point: IVec2Like | null, wake: boolean): void {
    if (this.waitingChanges === 0) return this.pushNow(kind, size, point, wake);
    const { x, y } = size;
    this.change(() => this.pushNow(kind, { x, y }, point, wake));
  }

  twist(kind: Push, size: number, wake: boolean): void {
    const method = kind === 'force' ? 'applyTorque' : 'applyAngularImpulse';
    if (this.waitingChanges === 0) this.native[method](size, wake);
    else this.change(() => this.native[method](size, wake));
  }

  /** Takes over what a script did to the node. */
  readNode(): void {
    this.readPose(false);
    if (this.readScale()) for (const shape of this.shapes) shape.apply();
    const m = worldData(this.node);
    const at = worldOffset(this.node);
    const isFlat = m[at + 11] === 0 && m[at + 6] === 0 && m[at + 7] === 0;
    if (!isFlat && !this.isAnimated) this.backend.flatten(this);
  }

  /** Takes over the settings that scripts gave its colliders since it was enabled. */
  prepareFirstStep(): void {
    this.isNew = false;
    this.hasStepped = true;
    for (const shape of this.shapes) shape.applyIfChanged();
  }

  /** Gives an Animated body the velocity that takes it to its node in `time` seconds. */
  chaseNode(time: number): void {
    const { native } = this;
    const { x, y } = native.getPosition();
    native.getLinearVelocity().set((this.x / PTM - x) / time, (this.y / PTM - y) / time);
    const turn = shortestTurn(native.getAngle(), this.angle);
    native.setAngularVelocity(Math.abs(turn) > ROUNDING ? turn / time : 0);
  }

  /**
   * Moves the node to the body.
   *
   * @param isForced Whether to do so even if the body has not moved.
   * @returns Whether it moved the node.
   */
  writeNode(isForced: boolean): boolean {
    const { native } = this;
    if (this.watch === null || this.isAnimated) return false;
    const x = native.getPosition().x * PTM;
    const y = native.getPosition().y * PTM;
    const angle = native.getAngle();
    if (!isSane(x) || !isSane(y) || !isSane(angle)) return this.recover();
    if (!isForced && x === this.x && y === this.y && angle === this.angle) return false;
    position.x = this.x = x;
    position.y = this.y = y;
    this.angle = angle;
    rotation.z = Math.sin(angle / 2);
    rotation.w = Math.cos(angle / 2);
    // A listener of the node may have moved it again, which the next reading has to find.
    if (!setWorldPose(this.node, position, rotation) || isForced)
      this.watch?.acknowledgeTransform();
    return true;
  }

  private pushNow(kind: Push, size: IVec2Like, point: IVec2Like | null, wake: boolean): void {
    const { native } = this;
    if (kind === 'impulse') native.applyLinearImpulse(size, point ?? native.getWorldCenter(), wake);
    else if (point) native.applyForce(size, point, wake);
    else native.applyForceToCenter(size, wake);
  }

  /** @param isForced Whether to go to the node even if the node has not moved. */
  private readPose(isForced: boolean): void {
    const { native, node } = this;
    const m = worldData(node);
    const x = m[worldOffset(node) + 9];
    const y = m[worldOffset(node) + 10];
    if (!isSane(x) || !isSane(y)) {
      return warnAt(node, 'A RigidBody2D cannot follow its node beyond ±1e12 pixels.');
    }
    const angle = headingOf(node);
    const hasMoved = Math.abs(x - this.x) + Math.abs(y - this.y) > ROUNDING;
    const hasTurned = Math.abs(shortestTurn(this.angle, angle)) > ROUNDING;
    if (!hasMoved && !hasTurned && !isForced) return;
    this.x = x;
    this.y = y;
    this.angle = angle;
    if (this.isAnimated && !this.isNew) return native.setAwake(true);

    // In a listener the body is one step ahead of its node, so an unchanged part must stay.
    const staysAsleep = !native.isAwake() && !(this.hasStepped && (hasMoved || hasTurned));
    const to = hasMoved || isForced ? { x: x / PTM, y: y / PTM } : native.getPosition().clone();
    native.teleport(to, hasTurned || isForced ? angle : native.getAngle());
    if (staysAsleep && !native.isStatic()) native.setAwake(false);
    else this.backend.simulation.touch(native);
  }

  private readScale(): boolean {
    scale.set(1, 1, 1);
    for (let node: Node | null = this.node; node; node = node.parent) {
      scale.multiply(node.getScale(factor));
    }
    if (scale.x === this.scale.x && scale.y === this.scale.y) return false;
    this.scale.set(scale);
    return true;
  }

  /** Extreme masses or joints can make the solver overflow. The node must not get that result. */
  private recover(): boolean {
    const { native } = this;
    warnAt(this.node, 'A RigidBody2D was stopped, because its motion was no longer finite.');
    native.m_sweep.a = 0;
    native.teleport({ x: this.x / PTM, y: this.y / PTM }, this.angle);
    native.setAwake(false);
    return false;
  }
}
