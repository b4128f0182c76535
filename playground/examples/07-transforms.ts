/** Local and world transforms
 *
 * Move, turn and scale the parent: the child's world values change, and its local ones stay. Then
 * detach the child. */
import { _decorator, Camera, Canvas, Color, Component, Graphics } from 'cc';
import { Label, MeshRenderer, Node, primitives, screen, Toggle } from 'cc';
import { tween, UITransform, utils, v3, view } from 'cc';
import type { GameOptions, Mesh, Scene, Vec3 } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const STEEL = new Color('#3b4a68');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');
const CUBE = utils.createMesh(primitives.box());

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  physics: false,
};

/** Changes its own node's transform, and no other's. */
@ccclass('Animator')
class Animator extends Component {
  @property move = false;
  @property turn = true;
  @property scale = false;
  private moved = 0;
  private turned = 0;
  private scaled = 0;

  update(dt: number) {
    if (this.move) this.node.setPosition(Math.sin((this.moved += dt)) * 1.5, 0, 0);
    if (this.turn) this.node.setRotationFromEuler(0, (this.turned += dt) * 40, 0);
    if (this.scale) {
      const size = 1 - Math.sin((this.scaled += dt) * 2) * 0.3;
      this.node.setScale(size, size, size);
    }
  }
}

/** Shows a node's position in both spaces. */
@ccclass('Readout')
class Readout extends Component {
  @property(Label) label!: Label;

  lateUpdate() {
    const format = ({ x, y, z }: Vec3) => [x, y, z].map((n) => n.toFixed(2).padStart(6)).join('');
    const { position, worldPosition } = this.node;
    this.label.string = `Child local ${format(position)}\nChild world ${format(worldPosition)}`;
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 5, 11), v3(0, -1.1, 0));
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const disc = utils.createMesh(primitives.cylinder(3.6, 3.6, 0.2, { radialSegments: 64 }));
  addMesh(scene, 'Floor', v3(0, -0.8, 0), disc, STEEL);

  const parent = addAxes(addMesh(scene, 'Parent', v3(), CUBE, WHITE));
  const child = addAxes(addMesh(parent, 'Child', v3(2.5, 0.5, 0), CUBE, AMBER));
  child.setScale(0.7, 0.7, 0.7);
  child.setRotationFromEuler(0, 0, 20);
  const readout = child.addComponent(Readout);
  readout.label = addLabel(canvas, '', v3(0, 204), 19, WHITE);
  readout.label.fontFamily = 'monospace';

  // These fire on the node that changed, and not on the descendants that it carries along.
  const changes = ['position-changed', 'rotation-changed', 'scale-changed'];
  [...changes, 'transform-changed', 'child-added', 'child-removed'].forEach((type, i) => {
    parent.on(type, addLamp(canvas, type, v3(((i % 3) - 1) * 152, i < 3 ? -124 : -154)));
  });

  const animator = parent.addComponent(Animator);
  (['move', 'turn', 'scale'] as const).forEach((key, i) => {
    const node = addSwitch(canvas, key, v3(-169 + i * 112.5, -204), 104, animator[key]);
    node.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => (animator[key] = toggle.isChecked));
  });
  const attached = addSwitch(canvas, 'attached', v3(169, -204), 104, true);
  attached.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
    // `true` keeps the world transform, so the local one changes instead.
    child.setParent(toggle.isChecked ? parent : scene, true);
  });
}

/** Gives a node rods along its own x (red), y (green) and z (blue). */
function addAxes(node: Node): Node {
  addMesh(node, 'X', v3(0.8, 0, 0), CUBE, CORAL).setScale(1.6, 0.09, 0.09);
  addMesh(node, 'Y', v3(0, 0.8, 0), CUBE, TEAL).setScale(0.09, 1.6, 0.09);
  addMesh(node, 'Z', v3(0, 0, 0.8), CUBE, BLUE).setScale(0.09, 0.09, 1.6);
  return node;
}

function addCamera(scene: Scene, position: Vec3, target: Vec3): Camera {
  const camera = addNode(scene, 'Camera', position).addComponent(Camera);
  camera.node.lookAt(target);
  camera.clearColor = NIGHT;
  // The field of view spans the screen's shorter side, so that a phone shows as much as a desktop.
  const fit = () => {
    const { width, height } = screen.windowSize;
    camera.fovAxis = width < height ? Camera.FOVAxis.HORIZONTAL : Camera.FOVAxis.VERTICAL;
  };
  view.on('canvas-resize', fit);
  fit();
  return camera;
}

function addMesh(parent: Node, name: string, position: Vec3, mesh: Mesh, color: Color): Node {
  const renderer = addNode(parent, name, position).addComponent(MeshRenderer);
  renderer.mesh = mesh;
  renderer.material!.setProperty('mainColor', color);
  return renderer.node;
}

/** Returns a function that makes the lamp flash. */
function addLamp(parent: Node, text: string, position: Vec3): () => void {
  const label = addLabel(parent, `● ${text}`, position, 16, GREY);
  const fade = tween(label).set({ color: AMBER }).to(0.7, { color: GREY }, { easing: 'quadIn' });
  return () => fade.stop().start();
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
