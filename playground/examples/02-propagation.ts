/** Propagation
 *
 * Tap A, B, C or D and see which nodes receive the touch, in which order. Then make a node capture,
 * or stop the event. */
import { _decorator, Canvas, Color, Component, Graphics, Label } from 'cc';
import { Node, Toggle, tween, UIOpacity, UITransform, v3 } from 'cc';
import type { EventTouch, GameOptions, Scene, Vec3 } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const STEEL = new Color('#3b4a68');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const CORAL = new Color('#ff7a6b');

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: NIGHT },
  physics: false,
};

const PHASES = ['', 'capture', 'target', 'bubble'];

/** Shows the stops of the latest event, one after another. */
@ccclass('Route')
class Route extends Component {
  private event: EventTouch | null = null;
  private stops: string[] = [];

  /** Returns how many nodes received the event before. */
  add(event: EventTouch): number {
    if (event !== this.event) this.stops = [];
    this.event = event;
    this.stops.push(`${event.currentTarget.name} ${PHASES[event.eventPhase]}`);
    const end = event.propagationStopped ? ', stopped' : '';
    this.getComponent(Label)!.string = this.stops.join(' → ') + end;
    return this.stops.length - 1;
  }
}

@ccclass('Listener')
class Listener extends Component {
  @property(Route) route!: Route;
  @property(UIOpacity) flash!: UIOpacity;
  @property stops = false;

  start() {
    this.listen(false);
  }

  listen(useCapture: boolean) {
    this.node.off(Node.EventType.TOUCH_START, this.onTouch, this, !useCapture);
    this.node.on(Node.EventType.TOUCH_START, this.onTouch, this, useCapture);
  }

  onTouch(event: EventTouch) {
    if (this.stops) event.propagationStopped = true;
    const turn = this.route.add(event);
    tween(this.flash)
      .delay(turn * 0.3)
      .set({ opacity: 200 })
      .to(0.5, { opacity: 0 })
      .start();
  }
}

export default function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const route = addLabel(canvas, 'Tap a node', v3(0, -80), 20, WHITE).addComponent(Route)!;
  addLabel(canvas, 'capture', v3(-180, -140), 17, GREY);
  addLabel(canvas, 'stop', v3(-180, -188), 17, GREY);
  const captures = addNode(canvas, 'Capture', v3(0, -140));
  const stops = addNode(canvas, 'Stop', v3(0, -188));

  function addListener(parent: Node, name: string, at: Vec3, w: number, h: number, color: Color) {
    const listener = addPanel(parent, name, at, w, h, color).addComponent(Listener);
    listener.route = route;
    listener.flash = addPanel(listener.node, 'Flash', v3(), w, h, WHITE).addComponent(UIOpacity);
    listener.flash.opacity = 0;
    const ink = color === SLATE || color === STEEL ? WHITE : NIGHT;
    addLabel(listener.node, name, v3(w / 2 - 20, h / 2 - 22), 22, ink).isBold = true;

    const place = v3(-90 + 'ABCD'.indexOf(name) * 90, 0);
    addSwitch(captures, name, place, 82, false).on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
      listener.listen(toggle.isChecked);
    });
    addSwitch(stops, name, place, 82, false).on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
      listener.stops = toggle.isChecked;
    });
    return listener.node;
  }

  const d = addListener(canvas, 'D', v3(0, 90), 440, 260, SLATE);
  const c = addListener(d, 'C', v3(-10, -10), 360, 200, STEEL);
  // A comes after its sibling B, so it is on top, and takes the touches where they overlap.
  addListener(c, 'B', v3(50, -22), 150, 110, BLUE);
  addListener(c, 'A', v3(-60, 22), 150, 110, CORAL);
}

function addSwitch(parent: Node, text: string, position: Vec3, width: number, on: boolean): Node {
  const toggle = addPanel(parent, text, position, width, 40, SLATE).addComponent(Toggle);
  const label = addLabel(toggle.node, text, v3(), 17, GREY);
  const show = () => {
    paint(toggle.node, toggle.isChecked ? TEAL : SLATE);
    label.color = toggle.isChecked ? NIGHT : GREY;
  };
  toggle.isChecked = on;
  toggle.node.on(Toggle.EventType.TOGGLE, show);
  show();
  return toggle.node;
}

function addPanel(parent: Node, name: string, at: Vec3, w: number, h: number, color: Color): Node {
  const node = addNode(parent, name, at);
  node.addComponent(UITransform).setContentSize(w, h);
  node.addComponent(Graphics);
  paint(node, color);
  return node;
}

function paint(panel: Node, color: Color): void {
  const { width, height } = panel.getComponent(UITransform)!;
  const graphics = panel.getComponent(Graphics)!;
  graphics.clear();
  graphics.fillColor = color;
  graphics.roundRect(-width / 2, -height / 2, width, height, 10);
  graphics.fill();
}

function addLabel(parent: Node, text: string, position: Vec3, size: number, color: Color): Label {
  const label = addNode(parent, 'Label', position).addComponent(Label);
  label.string = text;
  label.fontSize = size;
  label.lineHeight = size * 1.4;
  label.color = color;
  return label;
}

function addNode(parent: Node, name: string, position = v3()): Node {
  const node = new Node(name);
  node.setPosition(position);
  parent.addChild(node);
  return node;
}
