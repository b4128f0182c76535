import { _decorator, Component, Vec2 } from '@copra/core';
import { fieldChanged, flag, optional, stored } from '@copra/core/internal';
import { handle } from '../../backends/backend';
import type { Box2DJoint } from '../../backends/box2d/joint';
import { EJoint2DType } from '../../enums';
import { vector } from '../../rules';
import { currentWorld2D } from '../../world';
import { RigidBody2D } from '../rigid-body-2d';

const { ccclass } = _decorator;

/** From the joint's node to the connected node, or to `connectedAnchor` if there is none. */
export function spanOf({ node, connectedBody, connectedAnchor }: Joint2D): Vec2 {
  const to = connectedBody?.node?.worldPosition ?? connectedAnchor;
  return Vec2.subtract<Vec2>(new Vec2(), to as Vec2, node.worldPosition as unknown as Vec2);
}

/**
 * The base of all 2D joints. It joins the RigidBody2D on its own node to `connectedBody`. After the
 * joint's first step, a change to one of the four properties of this class waits for {@link apply}.
 */
@ccclass('cc.Joint2D')
export class Joint2D extends Component {
  TYPE = EJoint2DType.None;
  /** Where it holds its own body, in local pixels. The node's scale is ignored. */
  @stored(vector) anchor = new Vec2();
  /** Where it holds `connectedBody`, in local pixels. Without that body, it is a world point. */
  @stored(vector) connectedAnchor = new Vec2();
  /** Whether the two bodies still collide with each other. */
  @stored(flag) collideConnected = false;
  /** The other body. Null joins the body to the world. */
  @stored(optional(RigidBody2D, 'RigidBody2D')) connectedBody: RigidBody2D | null = null;

  /** @internal */
  [handle]: Box2DJoint | null = null;

  /** The RigidBody2D on the same node. */
  get body(): RigidBody2D | null {
    return this.node?.getComponent(RigidBody2D) ?? null;
  }

  /** Makes the joint again, with its present settings. */
  apply(): void {
    this[handle]?.apply();
  }

  /** @internal */
  [fieldChanged](key: string): void {
    this[handle]?.update(key);
  }

  protected override onEnable(): void {
    this[handle] = currentWorld2D().requireDynamics('A joint', this.node)?.addJoint(this) ?? null;
  }

  protected override onDisable(): void {
    this[handle]?.remove();
    this[handle] = null;
  }
}
