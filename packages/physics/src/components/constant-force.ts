import { _decorator, Component, Quat, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { checkAlive, checkVector, isSaneVector } from '../checks';
import { Body } from '../world/body';
import { currentWorld } from '../world/world';
import { RigidBody } from './rigid-body';

const { ccclass, disallowMultiple, property, requireComponent } = _decorator;

const force = /* @__PURE__ */ new Vec3();
const torque = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();

/** Pushes and turns the node's RigidBody during every step, whatever the frame rate. */
@ccclass('cc.ConstantForce')
@requireComponent(RigidBody)
@disallowMultiple
export class ConstantForce extends Component {
  /** @internal */
  _slot = -1;
  @property private _force = new Vec3();
  @property private _localForce = new Vec3();
  @property private _torque = new Vec3();
  @property private _localTorque = new Vec3();

  /** In world space. */
  get force(): Vec3 {
    return this._force;
  }
  set force(value: Readonly<IVec3Like>) {
    this.__assign('ConstantForce.force', this._force, value);
  }

  /** In the node's own axes. */
  get localForce(): Vec3 {
    return this._localForce;
  }
  set localForce(value: Readonly<IVec3Like>) {
    this.__assign('ConstantForce.localForce', this._localForce, value);
  }

  /** In world space. */
  get torque(): Vec3 {
    return this._torque;
  }
  set torque(value: Readonly<IVec3Like>) {
    this.__assign('ConstantForce.torque', this._torque, value);
  }

  /** In the node's own axes. */
  get localTorque(): Vec3 {
    return this._localTorque;
  }
  set localTorque(value: Readonly<IVec3Like>) {
    this.__assign('ConstantForce.localTorque', this._localTorque, value);
  }

  /** @internal */
  _push(): void {
    this.node.getWorldRotation(rotation);
    Vec3.transformQuat(force, this._localForce, rotation).add(this._force);
    Vec3.transformQuat(torque, this._localTorque, rotation).add(this._torque);
    // The vectors can be edited in place, past the setters' checks.
    if (isSaneVector(force) && isSaneVector(torque))
      Body.of(this.node).motion.push(false, force, torque);
  }

  protected override onEnable(): void {
    currentWorld().dynamicsFor('ConstantForce', this.node);
    currentWorld().constantForces.add(this);
  }

  protected override onDisable(): void {
    currentWorld().constantForces.delete(this);
  }

  private __assign(name: string, target: Vec3, value: Readonly<IVec3Like>): void {
    checkVector(checkAlive(this, name), name, value);
    Vec3.copy(target, value);
  }
}
