/** Touch
 *
 * Drag the discs, and pinch the tray (with a mouse, switch on Two fingers). The top switches are
 * the tray's flags. Under the W3C model, a disc outside it is out of reach. */
import { _decorator, Canvas, Color, Component, director, Graphics, input, Label } from 'cc';
import { math, Node, Sprite, SpriteFrame, Toggle, UITransform, v3 } from 'cc';
import type { EventTouch, GameOptions, Scene, Vec3 } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: NIGHT },
  physics: false,
};

/** A touch stays with the node where it began, so each finger drags its own. */
@ccclass('Draggable')
class Draggable extends Component {
  @property(Label) status!: Label;

  onLoad() {
    this.node.on(Node.EventType.TOUCH_START, this.onTouchStart, this);
    this.node.on(Node.EventType.TOUCH_MOVE, this.onTouchMove, this);
    this.node.on(Node.EventType.TOUCH_END, this.report, this);
    this.node.on(Node.EventType.TOUCH_CANCEL, this.report, this);
  }

  onTouchStart(event: EventTouch) {
    this.node.setSiblingIndex(-1);
    this.report(event);
  }

  onTouchMove(event: EventTouch) {
    const { x, y } = event.getUIDelta();
    this.node.worldPosition = v3(x, y).add(this.node.worldPosition);
    this.report(event);
  }

  report({ type, touches }: EventTouch) {
    this.status.string = `${type}: ${this.node.name}, ${touches.length} down`;
  }
}

@ccclass('Zoomable')
class Zoomable extends Component {
  @property(Label) status!: Label;

  onLoad() {
    this.node.on(Node.EventType.PINCH, (event) => {
      // Fingers on two discs make a pinch on their parent too, but those are two drags.
      if (input.getAllTouches().some((touch) => touch.target !== this.node)) return;
      const zoom = math.clamp(this.node.scale.x * event.deltaScale, 0.5, 1.4);
      this.node.setScale(zoom, zoom);
      this.status.string = `pinch: ${zoom.toFixed(2)}`;
    });
    // The OpenAphid way to listen: one handler, in a slot.
    this.node.ontouchstart = ({ target }) => {
      if (target === this.node) this.status.string = 'ontouchstart: Tray';
    };
  }
}

export default function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const tray = addPanel(canvas, 'Tray', v3(-40, 80), 320, 240, SLATE);
  const status = addLabel(canvas, 'Drag a disc', v3(0, -100), 20, WHITE);
  tray.addComponent(Zoomable).status = status;

  const frame = drawDisc(160);
  const discs = [
    { name: 'Coral', color: CORAL, position: v3(-85, 50) },
    { name: 'Amber', color: AMBER, position: v3(40, 35) },
    { name: 'Blue', color: BLUE, position: v3(215, -40) },
  ];
  for (const { name, color, position } of discs) {
    const sprite = addNode(tray, name, position).addComponent(Sprite);
    sprite.spriteFrame = frame;
    sprite.color = color;
    sprite.getComponent(UITransform)!.setContentSize(90, 90);
    sprite.addComponent(Draggable)!.status = status;
  }

  function addSetting(text: string, at: Vec3, w: number, on: boolean, set: (on: boolean) => void) {
    const node = addSwitch(canvas, text, at, w, on);
    node.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => set(toggle.isChecked));
  }
  addSetting('visible', v3(-187, -156), 78, true, (on) => (tray.visible = on));
  addSetting('touchEnabled', v3(-72, -156), 138, true, (on) => (tray.touchEnabled = on));
  addSetting('userInteractionEnabled', v3(115, -156), 222, true, (on) => {
    tray.userInteractionEnabled = on;
  });
  addSetting('multipleTouchEnabled', v3(-114, -203), 223, true, (on) => {
    director.multipleTouchEnabled = on;
  });
  addSetting('W3C touch model', v3(115, -203), 222, false, (on) => {
    input.touchModel = on ? 'w3c' : 'cocos';
  });
}

/** Makes a picture of a white disc, for sprites to tint. A game would load an image instead. */
function drawDisc(size: number): SpriteFrame {
  const pixels = new Uint8Array(size * size * 4).fill(255);
  const radius = (size - 1) / 2;
  for (let i = 0; i < size * size; i++) {
    const distance = Math.hypot((i % size) - radius, Math.floor(i / size) - radius);
    pixels[i * 4 + 3] = 255 * math.clamp01((radius - distance) / 2);
  }
  return SpriteFrame.createWithImage({ _data: pixels, width: size, height: size });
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
