import { _decorator, Component, Eventify, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { pathOf, wrongClass } from '@copra/core/internal';
import { assignVector, checkAlive, checkVector } from '../checks';
import { EConstraintType } from '../enums';
import { Body } from '../world/body';
import { Joint } from '../world/joint';
import type { JointPlan } from '../world/joint';
import { currentWorld } from '../world/world';
import { RigidBody } from './rigid-body';

const { ccclass, property, requireComponent } = _decorator;

/**
 * The base of all constraints. It joins the RigidBody on its node to another one, or to the world.
 * How they stand at the next step, after it is enabled or its anchors change, is its rest position.
 */
@ccclass('cc.Constraint')
@requireComponent(RigidBody)
export class Constraint extends Eventify(Component) {
  static readonly Type = EConstraintType;

  /** @internal */
  _joint: Joint | null = null;
  @property private _connectedBody: RigidBody | null = null;
  @property private _enableCollision = true;

  constructor(readonly TYPE: EConstraintType) {
    super();
  }

  /** The RigidBody on the same node. */
  get attachedBody(): RigidBody | null {
    return this.getComponent(RigidBody);
  }

  /** The other body, or null for the world. The constraint lets go while that body is gone. */
  get connectedBody(): RigidBody | null {
    return this._connectedBody;
  }
  set connectedBody(value: RigidBody | null) {
    const name = 'Constraint.connectedBody';
    const node = checkAlive(this, name);
    if (value != null && !(value instanceof RigidBody)) {
      throw wrongClass(node, `${name} must be a RigidBody or null`, value);
    }
    if (value && checkAlive(value, name) === node) {
      throw new RangeError(
        `${pathOf(node)}: ${name} is the node's own body.\nTo join it to the world, set it to null.`,
      );
    }
    if (this._connectedBody === (value ?? null)) return;
    this._connectedBody = value ?? null;
    this._rejoin();
  }

  /** Whether the two bodies still collide with each other. */
  get enableCollision(): boolean {
    return this._enableCollision;
  }
  set enableCollision(value: boolean) {
    checkAlive(this, 'Constraint.enableCollision');
    if (this._enableCollision === !!value) return;
    this._enableCollision = !!value;
    this._joint?.invalidate();
    this._joint?.refilter();
  }

  /** @internal */
  _plan(): JointPlan {
    return { pivotA: Vec3.ZERO, pivotB: null, axis: Vec3.UNIT_X, drive: null };
  }

  /** @internal Starts over from how the bodies stand. */
  _rejoin(): void {
    if (!this._joint) return;
    this.__release();
    this.__join();
  }

  protected override onEnable(): void {
    if (currentWorld().dynamicsFor('A constraint', this.node)) this.__join();
  }

  protected override onDisable(): void {
    this.__release();
  }

  private __join(): void {
    const other = this._connectedBody?._body ?? null;
    this._joint = new Joint(currentWorld(), this, Body.of(this.node), other);
  }

  private __release(): void {
    this._joint?.remove();
    this._joint = null;
  }
}

export declare namespace Constraint {
  type Type = EConstraintType;
}

/** Welds two bodies together as they stand. */
@ccclass('cc.FixedConstraint')
export class FixedConstraint extends Constraint {
  constructor() {
    super(EConstraintType.FIXED);
  }
}

/** A constraint that holds a point of one body to a point of the other. */
export abstract class PivotConstraint extends Constraint {
  @property private _pivotA = new Vec3();
  @property private _pivotB = new Vec3();

  /** The point on this body, in its node's space. */
  get pivotA(): Vec3 {
    return this._pivotA;
  }
  set pivotA(value: Readonly<IVec3Like>) {
    this.__setPivot('Constraint.pivotA', this._pivotA, value);
  }

  /** The point on the connected body, in its node's space. Without one, `pivotA` stays where it is. */
  get pivotB(): Vec3 {
    return this._pivotB;
  }
  set pivotB(value: Readonly<IVec3Like>) {
    this.__setPivot('Constraint.pivotB', this._pivotB, value);
  }

  /** @internal */
  override _plan(): JointPlan {
    return { ...super._plan(), pivotA: this._pivotA, pivotB: this._pivotB };
  }

  private __setPivot(name: string, pivot: Vec3, value: Readonly<IVec3Like>): void {
    checkVector(checkAlive(this, name), name, value);
    if (assignVector(pivot, value)) this._rejoin();
  }
}

/** A ball joint: the bodies turn freely about their common point. */
@ccclass('cc.PointToPointConstraint')
export class PointToPointConstraint extends PivotConstraint {
  constructor() {
    super(EConstraintType.POINT_TO_POINT);
  }
}
