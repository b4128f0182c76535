import { _decorator, Component } from 'cc';

const { ccclass, property } = _decorator;

@ccclass('Coconut')
export class Coconut extends Component {
  @property({ tooltip: 'Units per second' })
  speed = 200;

  update(dt: number) {
    const { x, y } = this.node.position;
    this.node.setPosition(x, y - this.speed * dt);
    this.node.angle += 120 * dt;
  }
}
