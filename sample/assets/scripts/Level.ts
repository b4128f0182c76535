import { _decorator, Component, director, instantiate, Label, Node, Prefab } from 'cc';
import { randomRange, sys, tween, v3 } from 'cc';
import { Coconut } from './Coconut';

const { ccclass, property } = _decorator;

/** Drops coconuts, and counts those that the basket catches or misses. */
@ccclass('Level')
export class Level extends Component {
  @property(Prefab)
  coconut: Prefab = null!;

  @property(Node)
  basket: Node = null!;

  @property(Label)
  scoreLabel: Label = null!;

  @property([Node])
  hearts: Node[] = [];

  score = 0;

  start() {
    this.drop(0);
    this.schedule(() => this.drop(randomRange(-360, 360)), 1.4);
  }

  update() {
    for (const coconut of this.node.children) {
      const x = coconut.position.x - this.basket.position.x;
      const y = coconut.position.y - this.basket.position.y;
      if (Math.abs(x) < 70 && y > 0 && y < 40) this.onCatch(coconut);
      else if (y < -60) this.onMiss(coconut);
    }
  }

  private drop(x: number) {
    const coconut = instantiate(this.coconut);
    coconut.getComponent(Coconut)!.speed += this.score * 8;
    coconut.setPosition(x, 300);
    this.node.addChild(coconut);
  }

  private onCatch(coconut: Node) {
    coconut.destroy();
    this.scoreLabel.string = String(++this.score);
    tween(this.basket)
      .to(0.06, { scale: v3(1.15, 0.85, 1) })
      .to(0.25, { scale: v3(1, 1, 1) }, { easing: 'backOut' })
      .start();
  }

  private onMiss(coconut: Node) {
    coconut.destroy();
    this.hearts.pop()?.destroy();
    if (this.hearts.length > 0) return;
    const best = Number(sys.localStorage.getItem('best'));
    sys.localStorage.setItem('best', String(Math.max(best, this.score)));
    director.loadScene('menu');
  }
}
