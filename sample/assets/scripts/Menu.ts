import { _decorator, Component, director, Label, sys } from 'cc';

const { ccclass, property } = _decorator;

@ccclass('Menu')
export class Menu extends Component {
  @property(Label)
  best: Label = null!;

  start() {
    const best = sys.localStorage.getItem('best');
    if (best) this.best.string = `Best score: ${best}`;
  }

  /** The Play button's click event calls this. */
  play() {
    director.loadScene('level');
  }
}
