/** Mouse events
 *
 * Point at the cards and the meshes, press them, and roll the wheel. One script serves 2D and 3D. */
import { _decorator, Camera, Canvas, Color, Component, Graphics } from 'cc';
import { Label, MeshRenderer, Node, primitives, Quat, screen, tween } from 'cc';
import { Tween, UITransform, utils, v3, view } from 'cc';
import type { EventMouse, GameOptions, Mesh, Scene, Vec3 } from 'cc';

const { ccclass } = _decorator;

const NIGHT = new Color('#151b28');
const STEEL = new Color('#3b4a68');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const VIOLET = new Color('#a78bfa');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  physics: false,
};

const { MOUSE_ENTER, MOUSE_MOVE, MOUSE_LEAVE, MOUSE_DOWN, MOUSE_UP, MOUSE_WHEEL } = Node.EventType;

/** Grows under the pointer, shrinks while pressed, and turns with the wheel. */
@ccclass('Pointable')
class Pointable extends Component {
  onLoad() {
    this.node.on(MOUSE_ENTER, () => this.resize(1.15));
    this.node.on(MOUSE_LEAVE, () => this.resize(1));
    this.node.on(MOUSE_DOWN, () => this.resize(0.9));
    this.node.on(MOUSE_UP, () => this.resize(1.15));
    this.node.on(MOUSE_WHEEL, (event: EventMouse) => {
      // Setting `angle` would also set the x and y of the rotation to 0.
      const turn = Quat.fromAngleZ(new Quat(), Math.sign(event.getScrollY()) * 15);
      this.node.rotate(turn, Node.NodeSpace.WORLD);
    });
  }

  resize(size: number) {
    Tween.stopAllByTarget(this.node);
    tween(this.node)
      .to(0.2, { scale: v3(size, size, size) }, { easing: 'backOut' })
      .start();
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 4, 8.6), v3(0, -1.1, 0));
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const slab = utils.createMesh(primitives.box({ width: 6.4, height: 0.2, length: 2.6 }));
  addMesh(scene, 'Table', v3(), slab, STEEL);

  const cube = utils.createMesh(primitives.box({ width: 1.1, height: 1.1, length: 1.1 }));
  const torus = utils.createMesh(primitives.torus(0.6, 0.24));
  const cone = utils.createMesh(primitives.cone(0.7, 1.4));
  const targets = [
    addMesh(scene, 'Cube', v3(-2, 1.1, 0), cube, CORAL),
    addMesh(scene, 'Torus', v3(0, 1.1, 0), torus, AMBER),
    addMesh(scene, 'Cone', v3(2, 1.1, 0), cone, VIOLET),
    addPanel(canvas, 'Blue card', v3(-75, -54), 120, 70, BLUE),
    addPanel(canvas, 'Teal card', v3(75, -54), 120, 70, TEAL),
  ];
  targets[0].setRotationFromEuler(0, 40, 0);
  targets[1].setRotationFromEuler(60, 0, 0);
  for (const card of targets.slice(3)) addLabel(card, '2D', v3(), 22, NIGHT);
  for (const target of targets) target.addComponent(Pointable);

  const status = addLabel(canvas, 'Point at something', v3(0, -128), 19, WHITE);
  function describe(event: EventMouse) {
    const { x, y } = event.getUILocation();
    const where = `(${x.toFixed(0)}, ${y.toFixed(0)})`;
    // On a mesh, the event also says where the pointer's ray met the surface.
    const depth = event.target.getComponent(MeshRenderer) && event.hit?.distance.toFixed(2);
    status.string = `${event.target.name} at ${where}${depth ? `, ${depth} m away` : ''}`;
  }

  [MOUSE_ENTER, MOUSE_MOVE, MOUSE_LEAVE, MOUSE_DOWN, MOUSE_UP, MOUSE_WHEEL].forEach((type, i) => {
    const flash = addLamp(canvas, type, v3(((i % 3) - 1) * 140, i < 3 ? -174 : -204));
    for (const target of targets) target.on(type, flash);
  });
  for (const target of targets) {
    target.on(MOUSE_MOVE, describe);
    // A pressed mouse sends a touch and then `mousedown`. A finger sends the touch alone.
    target.on(MOUSE_DOWN, describe);
    target.on(Node.EventType.TOUCH_START, () => {
      status.string = `${target.name}: a finger sends no mouse events`;
    });
  }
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
