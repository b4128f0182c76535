import { _decorator, Canvas, Vec2 } from '@copra/core';
import type { ITouchEvent, Node } from '@copra/core';
import { field } from '@copra/core/internal';
import { handle } from '../../backends/backend';
import { EJoint2DType, ERigidBody2DType } from '../../enums';
import { amount, vector } from '../../rules';
import { currentWorld2D } from '../../world';
import { Joint2D } from './joint-2d';

const { ccclass } = _decorator;

/**
 * Lets a finger or the mouse drag any dynamic body in the scene. It listens to touches on the
 * scene's Canvas, or on its own node if there is no Canvas.
 */
@ccclass('cc.MouseJoint2D')
export class MouseJoint2D extends Joint2D {
  override TYPE = EJoint2DType.MOUSE;
  /** The world point, in pixels, to which it pulls the dragged body. */
  @field(vector) target = new Vec2();
  /** How often the body swings around the target per second. */
  @field(amount) frequency = 5;
  @field(amount) dampingRatio = 0.7;
  /** In newtons per kilogram of the dragged body. */
  @field(amount) maxForce = 1000;
  #surface: Node | null = null;
  #touchId: number | null = null;

  protected override onEnable(): void {
    super.onEnable();
    this.#surface = this.node.scene?.getComponentInChildren(Canvas)?.node ?? this.node;
    this.#setListeners('on');
  }

  protected override onDisable(): void {
    this.#setListeners('off');
    this.#surface = this.#touchId = null;
    super.onDisable();
  }

  #setListeners(method: 'on' | 'off'): void {
    const surface = this.#surface;
    if (!surface?.isValid) return;
    surface[method]('touchstart', this.#grab, this);
    surface[method]('touchmove', this.#drag, this);
    surface[method]('touchend', this.#release, this);
    surface[method]('touchcancel', this.#release, this);
  }

  #grab(event: ITouchEvent): void {
    if (this.#touchId !== null) return;
    const point = pointOf(event);
    const bodies = currentWorld2D()
      .backend?.testPoint(point)
      .map(({ body }) => body);
    const body = bodies?.find((each) => each?.type === ERigidBody2DType.Dynamic);
    if (!body) return;
    this.#touchId = event.getID();
    this.target = point;
    this[handle]?.drag(body);
  }

  #drag(event: ITouchEvent): void {
    if (event.getID() === this.#touchId) this.target = pointOf(event);
  }

  #release(event: ITouchEvent): void {
    if (event.getID() !== this.#touchId) return;
    this.#touchId = null;
    this[handle]?.drag(null);
  }
}

function pointOf(event: ITouchEvent): Vec2 {
  const { x, y } = event.hit?.point ?? event.getUILocation();
  return new Vec2(x, y);
}
