import { isValid, Vec2 } from '@copra/core';
import type { Joint } from 'planck';
import type { Joint2D } from '../../components/joints/joint-2d';
import type { RigidBody2D } from '../../components/rigid-body-2d';
import { EJoint2DType } from '../../enums';
import { inMetres } from '../../geometry/units';
import { vector } from '../../rules';
import { warnAt } from '../../world';
import { handle } from '../backend';
import type { Box2DBackend } from './backend';
import { JOINT_KINDS } from './joint-kinds';
import type { NativeBody } from './simulation';

/** The counterpart of an enabled joint component. */
export class Box2DJoint {
  private native: Joint | null = null;
  private isRemoved = false;
  /** The body that a mouse joint holds. */
  private dragged: RigidBody2D | null = null;
  // What the planck joint was made from, for a comparison before its first step.
  private layout = '';
  private connected: RigidBody2D | null = null;

  constructor(
    private readonly backend: Box2DBackend,
    private readonly component: Joint2D,
  ) {}

  apply(): void {
    this.backend.world.defer(() => {
      this.release();
      if (!this.isRemoved) this.create();
    });
  }

  /** Takes over an assigned property of the component. */
  update(key: string): void {
    const { component, native } = this;
    if (key === 'angle' || key.startsWith('autoCalc')) this.layout = '';
    if (!native) return;
    JOINT_KINDS[component.TYPE]!.update(component, native, key);
    native.getBodyA().setAwake(true);
    native.getBodyB().setAwake(true);
  }

  drag(body: RigidBody2D | null): void {
    this.dragged = body;
    this.apply();
    body?.wakeUp();
  }

  remove(): void {
    this.isRemoved = true;
    this.backend.newJoints.delete(this);
    this.apply();
  }

  /**
   * Takes over what scripts set up since it was enabled.
   *
   * @returns False if it has to wait for a body that has not loaded yet.
   */
  prepareFirstStep(): boolean {
    const { component } = this;
    const { body, connectedBody } = component;
    if (component.TYPE === EJoint2DType.MOUSE) return true;
    if (!body || body === connectedBody) {
      warnAt(
        component.node,
        'A 2D joint needs a RigidBody2D on its node, and another or null as connectedBody.',
      );
    }
    const isSame = this.connected === connectedBody && this.layout === this.readLayout();
    if (!this.native || !isSame) {
      this.release();
      this.create();
    }
    return this.native !== null || (!!connectedBody && !isValid(connectedBody));
  }

  /** Destroys the planck joint. Not to be called in a step. */
  release(): void {
    const { native, backend } = this;
    if (!native) return;
    this.native = null;
    backend.simulation.world.destroyJoint(native);
    if (native.getCollideConnected()) return;
    // The two bodies may overlap already, and planck looks for a pair only when a side moves.
    const body = native.getBodyA() as NativeBody;
    for (let each = body.getFixtureList(); each; each = each.getNext()) each.refilter();
  }

  private readLayout(): string {
    const { anchor, connectedAnchor, collideConnected } = this.component;
    return JSON.stringify([anchor, connectedAnchor, collideConnected]);
  }

  private create(): void {
    const { component, backend } = this;
    const isMouse = component.TYPE === EJoint2DType.MOUSE;
    const other = isMouse ? this.dragged : component.connectedBody;
    const kind = JOINT_KINDS[component.TYPE];
    const bodyA = isMouse ? backend.ground : component.body?.[handle]?.native;
    const bodyB = other || isMouse ? other?.[handle]?.native : backend.ground;
    if (!kind || !bodyA || !bodyB || bodyA === bodyB) return;
    const anchorOf = (key: 'anchor' | 'connectedAnchor'): Vec2 =>
      vector.accepts(component[key]) ? component[key] : this.refuseAnchor(key);
    const native = kind.create(component, {
      bodyA,
      bodyB,
      localAnchorA: inMetres(anchorOf('anchor')),
      localAnchorB: inMetres(anchorOf('connectedAnchor')),
      collideConnected: !!component.collideConnected,
      // The bodies are level with each other at this angle, however often they have turned.
      referenceAngle:
        2 * Math.PI * Math.round((bodyB.getAngle() - bodyA.getAngle()) / (2 * Math.PI)),
    });
    kind.update(component, native);
    native.setUserData(this);
    this.native = backend.simulation.world.createJoint(native);
    this.layout = this.readLayout();
    this.connected = component.connectedBody;
  }

  private refuseAnchor(key: string): Vec2 {
    warnAt(this.component.node, `A 2D joint's ${key} is not a finite vector, so (0, 0) is used.`);
    return Vec2.ZERO as Vec2;
  }
}
