import { _decorator, Component, EventKeyboard, EventTouch, Input, input, KeyCode, math } from 'cc';

const { ccclass, property } = _decorator;

const DIRECTIONS: Partial<Record<KeyCode, number>> = {
  [KeyCode.ARROW_LEFT]: -1,
  [KeyCode.KEY_A]: -1,
  [KeyCode.ARROW_RIGHT]: 1,
  [KeyCode.KEY_D]: 1,
};

/** The player moves the basket with the keys, or drags it. */
@ccclass('Basket')
export class Basket extends Component {
  @property({ tooltip: 'Units per second' })
  speed = 600;

  @property({ tooltip: 'How far the basket may move from the middle' })
  range = 400;

  private direction = 0;

  onEnable() {
    input.on(Input.EventType.KEY_DOWN, this.onKeyDown, this);
    input.on(Input.EventType.KEY_UP, this.onKeyUp, this);
    input.on(Input.EventType.TOUCH_MOVE, this.onDrag, this);
  }

  onDisable() {
    input.off(Input.EventType.KEY_DOWN, this.onKeyDown, this);
    input.off(Input.EventType.KEY_UP, this.onKeyUp, this);
    input.off(Input.EventType.TOUCH_MOVE, this.onDrag, this);
  }

  update(dt: number) {
    if (this.direction !== 0) this.moveBy(this.direction * this.speed * dt);
  }

  private onKeyDown(event: EventKeyboard) {
    this.direction = DIRECTIONS[event.keyCode] ?? this.direction;
  }

  private onKeyUp(event: EventKeyboard) {
    if (DIRECTIONS[event.keyCode] === this.direction) this.direction = 0;
  }

  private onDrag(event: EventTouch) {
    this.moveBy(event.getUIDelta().x);
  }

  private moveBy(distance: number) {
    const { x, y } = this.node.position;
    this.node.setPosition(math.clamp(x + distance, -this.range, this.range), y);
  }
}
