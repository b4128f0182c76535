import { _decorator, Camera, Component, Vec3 } from '@copra/core';
import type { EventHandler, Node } from '@copra/core';
import { field, fieldChanged, finite, flag, optional, stored } from '@copra/core/internal';
import { handlerList, optionalNode } from '../parts/fields';
import { callHandlers } from '../parts/listening';

const point = /* @__PURE__ */ new Vec3();

/** Reports where its 3D node appears in a 2D node's space, as a name tag over a character needs. */
@_decorator.ccclass('cc.UICoordinateTracker')
@_decorator.executionOrder(110)
export class UICoordinateTracker extends Component {
  /**
   * Called whenever the node has moved on the screen, with its position in the space of `target`,
   * and a scale. The position is a reused vector.
   */
  @stored(handlerList) syncEvents: EventHandler[] = [];
  /** The 2D node in whose space the position is given: usually the parent of the tag. */
  @field(optionalNode) target: Node | null = null;
  /** The camera that shows the 3D node. */
  @field(optional(Camera, 'Camera')) camera: Camera | null = null;
  /** Whether the scale follows the node's depth. Otherwise it is 1. */
  @field(flag) useScale = true;
  /** The depth in front of the camera at which the scale is 1. */
  @field(finite) distance = 1;

  /** The pixel and the depth that were last reported. */
  readonly #onScreen = new Vec3(NaN, NaN, NaN);
  readonly #position = new Vec3();

  override onEnable(): void {
    this[fieldChanged]();
  }

  override update(): void {
    const { camera, target, node } = this;
    if (!camera?.isValid || !target?.isValid) return;
    const { worldPosition } = node;
    if (camera.worldToScreen(worldPosition, point).strictEquals(this.#onScreen)) return;
    this.#onScreen.set(point);
    const depth = Vec3.subtract(point, worldPosition, camera.node.worldPosition).dot(
      camera.node.forward,
    );
    // A node in the camera's own plane has no place on the screen.
    if (depth === 0) return;
    camera.convertToUINode(worldPosition, target, this.#position);
    const scale = this.useScale ? this.distance / Math.abs(depth) : 1;
    callHandlers(node, this.syncEvents, this.#position, scale);
  }

  /** @internal */
  [fieldChanged](): void {
    this.#onScreen.x = NaN;
  }
}
