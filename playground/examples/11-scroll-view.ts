/** Buttons in a ScrollView
 *
 * Tap a button, then drag from one. The list captures the touch, and the button's press is
 * cancelled. */
import { _decorator, Button, Canvas, Color, Component, Graphics, Label } from 'cc';
import { Layout, Mask, Node, ScrollView, tween, UITransform, v3 } from 'cc';
import type { GameOptions, Scene, Vec3 } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const STEEL = new Color('#3b4a68');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const AMBER = new Color('#ffc15e');
const FRUITS = `🥥 Coconut, 🍍 Pineapple, 🥭 Mango, 🍌 Banana, 🍋 Lemon, 🍊 Orange, 🍉 Watermelon,
  🍇 Grapes, 🍓 Strawberry, 🍒 Cherries, 🍑 Peach, 🍐 Pear, 🍎 Apple, 🥝 Kiwi`.split(/,\s+/);

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: NIGHT },
  physics: false,
};

@ccclass('Row')
class Row extends Component {
  @property(Label) status!: Label;
  private count = 0;

  start() {
    const { name } = this.node;
    addLabel(this.node, name, v3(-180, 0), 19, WHITE).getComponent(UITransform)!.anchorX = 0;
    const amount = addLabel(this.node, '', v3(60, 0), 19, AMBER);

    const button = addPanel(this.node, 'Add', v3(144, 0), 88, 40, TEAL).addComponent(Button);
    addLabel(button.node, 'Add', v3(), 18, NIGHT);
    button.transition = Button.Transition.SCALE;
    button.zoomScale = 0.9;
    button.node.on(Button.EventType.CLICK, () => {
      amount.string = `× ${++this.count}`;
      this.status.string = `click: ${name}`;
    });
    button.node.on(Node.EventType.TOUCH_CANCEL, () => {
      this.status.string = `touchcancel: ${name}`;
    });
  }
}

export default function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const status = addLabel(canvas, 'Fill your basket', v3(0, 208), 20, WHITE);

  const list = addPanel(canvas, 'List', v3(0, 0), 420, 352, SLATE).addComponent(ScrollView);
  const viewport = addNode(list.node, 'View');
  viewport.addComponent(UITransform).setContentSize(420, 352);
  viewport.addComponent(Mask);

  const content = addNode(viewport, 'Content', v3(0, 176));
  content.addComponent(UITransform).anchorY = 1;
  const layout = content.addComponent(Layout);
  layout.type = Layout.Type.VERTICAL;
  layout.resizeMode = Layout.ResizeMode.CONTAINER;
  layout.spacingY = 8;
  layout.paddingTop = layout.paddingBottom = 10;
  for (const fruit of FRUITS) {
    addPanel(content, fruit, v3(), 400, 56, STEEL).addComponent(Row).status = status;
  }
  list.content = content;
  list.horizontal = false;

  const { SCROLL_BEGAN, SCROLLING, SCROLL_ENDED } = ScrollView.EventType;
  [SCROLL_BEGAN, SCROLLING, SCROLL_ENDED].forEach((type, i) => {
    list.node.on(type, addLamp(canvas, type, v3((i - 1) * 143, -208)));
  });
}

/** Returns a function that makes the lamp flash. */
function addLamp(parent: Node, text: string, position: Vec3): () => void {
  const label = addLabel(parent, `● ${text}`, position, 16, GREY);
  const fade = tween(label).set({ color: AMBER }).to(0.7, { color: GREY }, { easing: 'quadIn' });
  return () => fade.stop().start();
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
