import { _decorator, Component, Quat, Vec3 } from '@copra/core';
import { field } from '@copra/core/internal';
import { isSaneVector, vector } from '../checks';
import { Body } from '../world/body';
import { currentWorld } from '../world/world';
import type { StepTask } from '../world/world';
import { RigidBody } from './rigid-body';

const { ccclass, disallowMultiple, requireComponent } = _decorator;

const force = /* @__PURE__ */ new Vec3();
const torque = /* @__PURE__ */ new Vec3();
const rotation = /* @__PURE__ */ new Quat();

/** Pushes and turns the node's RigidBody during every step, whatever the frame rate. */
@ccclass('cc.ConstantForce')
@requireComponent(RigidBody)
@disallowMultiple
export class ConstantForce extends Component {
  /** In world space. */
  @field(vector) force = new Vec3();
  /** In the node's own axes. */
  @field(vector) localForce = new Vec3();
  /** In world space. */
  @field(vector) torque = new Vec3();
  /** In the node's own axes. */
  @field(vector) localTorque = new Vec3();

  readonly #task: StepTask = { slot: -1, run: () => this.#push() };

  protected override onEnable(): void {
    currentWorld().dynamicsFor('ConstantForce', this.node);
    currentWorld().beforeStep.add(this.#task);
  }

  protected override onDisable(): void {
    currentWorld().beforeStep.delete(this.#task);
  }

  #push(): void {
    this.node.getWorldRotation(rotation);
    Vec3.transformQuat(force, this.localForce, rotation).add(this.force);
    Vec3.transformQuat(torque, this.localTorque, rotation).add(this.torque);
    // The vectors can be edited in place, past the setters' checks.
    if (isSaneVector(force) && isSaneVector(torque)) {
      Body.of(this.node).motion.push(false, force, torque);
    }
  }
}
