import { Quat, Vec3 } from '@copra/core';
import { Pose } from '../../shapes/pose';
import { SlotSet } from '../../world/slot-set';
import type { NativeBody } from './natives';

/** A move faster than these, in units and radians a second, is a jump that throws nothing. */
const JUMP_SPEED = 50;
const JUMP_SPIN = 45;

const velocity = /* @__PURE__ */ new Vec3();
const spin = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Quat();

/**
 * Gives kinematic bodies the velocity of their nodes, so that they carry and push others. A body is
 * put at its node's pose before the step, which keeps events exact, and put back there after it.
 */
export class Kinematics {
  private readonly gliding = new SlotSet<'glideSlot', NativeBody>('glideSlot');

  /** Starts following a body, when it gets its first solid shape. */
  add(native: NativeBody): void {
    (native.lastPose ??= new Pose()).copy(native.body.pose);
  }

  remove(native: NativeBody): void {
    this.gliding.delete(native);
  }

  moved(native: NativeBody): void {
    if (native.isStepped) {
      native.hasMoved = true;
      this.gliding.add(native);
    } else native.lastPose?.copy(native.body.pose);
  }

  beforeStep(dt: number, span: number): void {
    const { gliding } = this;
    for (let i = gliding.size - 1; i >= 0; i--) {
      const native = gliding.at(i);
      if (native.hasMoved && native.lastPose) {
        measure(native.lastPose, native.body.pose, span);
        native.lastPose.copy(native.body.pose);
        native.hasMoved = false;
        native.glideTime = span;
      } else if (native.glideTime < dt / 2) {
        velocity.set(spin.set(0, 0, 0));
        gliding.delete(native);
      } else continue;
      native.rigidBody.setLinvel(velocity, true);
      native.rigidBody.setAngvel(spin, true);
    }
  }

  afterStep(dt: number): void {
    for (let i = 0; i < this.gliding.size; i++) {
      const native = this.gliding.at(i);
      native.glideTime -= dt;
      native.rigidBody.setTranslation(native.body.pose.position, false);
      native.rigidBody.setRotation(native.body.pose.rotation, false);
    }
  }
}

function measure(from: Pose, to: Pose, seconds: number): void {
  Vec3.subtract(velocity, to.position, from.position).multiplyScalar(1 / seconds);
  Quat.multiply(turn, to.rotation, Quat.conjugate(turn, from.rotation));
  const sine = spin.set(turn.x, turn.y, turn.z).length();
  const angle = 2 * Math.atan2(sine, Math.abs(turn.w)) * (turn.w < 0 ? -1 : 1);
  if (sine > 0) spin.multiplyScalar(angle / sine / seconds);
  if (velocity.length() > JUMP_SPEED || spin.length() > JUMP_SPIN) velocity.set(spin.set(0, 0, 0));
}
