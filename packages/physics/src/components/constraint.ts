import { _decorator, Component, Eventify, Vec3 } from '@copra/core';
import {
  check,
  field,
  fieldChanged,
  flag,
  optional,
  pathOf,
  refuse,
  stored,
} from '@copra/core/internal';
import { amount, isUsable, vector } from '../checks';
import { EConstraintType } from '../enums';
import { Body } from '../world/body';
import { Joint } from '../world/joint';
import { FIRST_ANGULAR, JointPlan, UNBREAKABLE } from '../world/joint-plan';
import { currentWorld } from '../world/world';
import { BODY, JOINT, PLAN } from './keys';
import { RigidBody } from './rigid-body';

const { ccclass, requireComponent } = _decorator;

const otherBody = /* @__PURE__ */ optional(RigidBody, 'RigidBody');

/** Makes a constraint start again from how its bodies stand. */
export function rejoin(constraint: Constraint, key: string): void {
  if (constraint.node && isUsable(constraint, key) && constraint[JOINT]) join(constraint);
}

function join(constraint: Constraint): void {
  const other = constraint.connectedBody?.[BODY] ?? null;
  constraint[JOINT]?.remove();
  constraint[JOINT] = new Joint(currentWorld(), constraint, Body.of(constraint.node), other);
}

/**
 * The base of all constraints. It joins the RigidBody on its node to another one, or to the world.
 * How they stand at the next step, after it is enabled or its anchors change, is its rest position.
 */
@ccclass('cc.Constraint')
@requireComponent(RigidBody)
export class Constraint extends Eventify(Component) {
  static readonly Type = EConstraintType;

  /** Whether the two bodies still collide with each other. */
  @field(flag) enableCollision = true;
  @stored(otherBody) protected _connectedBody: RigidBody | null = null;
  /** @internal */
  [JOINT]: Joint | null = null;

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
    const body = check(otherBody, value, this._connectedBody, this, 'connectedBody');
    if (body === this._connectedBody || (body && !isUsable(body, 'connectedBody'))) return;
    if (body && body.node === this.node) {
      const problem = `${pathOf(this.node)}: Constraint.connectedBody is the node's own body.`;
      refuse(new RangeError(`${problem}\nTo join it to the world, set it to null.`));
      return;
    }
    this._connectedBody = body;
    rejoin(this, 'connectedBody');
  }

  /** @internal */
  [PLAN](): JointPlan {
    return new JointPlan();
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (!isUsable(this, key)) return;
    this[JOINT]?.invalidate();
    if (key === 'enableCollision') this[JOINT]?.refilter();
  }

  protected override onEnable(): void {
    if (currentWorld().dynamicsFor('A constraint', this.node)) join(this);
  }

  protected override onDisable(): void {
    this[JOINT]?.remove();
    this[JOINT] = null;
  }
}

export declare namespace Constraint {
  type Type = EConstraintType;
}

/** Welds two bodies together as they stand. */
@ccclass('cc.FixedConstraint')
export class FixedConstraint extends Constraint {
  /** A larger force breaks the constraint. It holds again once it is disabled and enabled. */
  @field(amount) breakForce = UNBREAKABLE;
  /** A larger torque breaks the constraint. */
  @field(amount) breakTorque = UNBREAKABLE;

  constructor() {
    super(EConstraintType.FIXED);
  }

  /** @internal */
  override [PLAN](): JointPlan {
    const { breakForce, breakTorque } = this;
    return Object.assign(super[PLAN](), { breakForce, breakTorque });
  }
}

/** A constraint that holds a point of one body to a point of the other. */
export abstract class PivotConstraint extends Constraint {
  /** The point on this body, in its node's space. */
  @field(vector, { changed: rejoin }) pivotA = new Vec3();
  /** The point on the connected body, in its node's space. Without one, `pivotA` stays where it is. */
  @field(vector, { changed: rejoin }) pivotB = new Vec3();

  /** @internal */
  override [PLAN](): JointPlan {
    const { pivotA, pivotB } = this;
    return Object.assign(super[PLAN](), { pivotA, pivotB });
  }
}

/** A ball joint: the bodies turn freely about their common point. */
@ccclass('cc.PointToPointConstraint')
export class PointToPointConstraint extends PivotConstraint {
  constructor() {
    super(EConstraintType.POINT_TO_POINT);
  }

  /** @internal */
  override [PLAN](): JointPlan {
    const plan = super[PLAN]();
    for (const axis of plan.axes.slice(FIRST_ANGULAR)) axis.free();
    return plan;
  }
}
