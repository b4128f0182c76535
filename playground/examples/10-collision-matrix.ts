/** The collision matrix
 *
 * Each ball and shelf belongs to the group of its colour. Edit the matrix to choose which groups
 * collide. Each shelf counts its collisions. */
import { _decorator, BoxCollider, Camera, Canvas, Color, Component } from 'cc';
import { ERigidBodyType, Graphics, Label, math, MeshRenderer, Node } from 'cc';
import { PhysicsSystem, primitives, RigidBody, screen, SphereCollider, Toggle } from 'cc';
import { UITransform, utils, v3, view } from 'cc';
import type { GameOptions, Mesh, Scene, Vec3 } from 'cc';

const { ccclass } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const GREY = new Color('#9aa8c2');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');
const BALL = utils.createMesh(primitives.sphere(0.28));
const CUBE = utils.createMesh(primitives.box());
const GROUPS = [
  { name: 'Coral', bit: 1 << 1, color: CORAL },
  { name: 'Amber', bit: 1 << 2, color: AMBER },
  { name: 'Blue', bit: 1 << 3, color: BLUE },
];

export const options: GameOptions = { designResolution: { width: 480, height: 480 } };

@ccclass('Rain')
class Rain extends Component {
  private count = 0;

  start() {
    for (let i = 0; i < 18; i++) this.drop(math.randomRange(0, 6));
    this.schedule(() => this.drop(8), 0.15);
  }

  drop(height: number) {
    const { name, bit, color } = GROUPS[this.count++ % GROUPS.length];
    const position = v3(math.randomRange(-2.5, 2.5), height);
    const ball = addMesh(this.node, `${name} ball`, position, BALL, color);
    const body = ball.addComponent(RigidBody);
    body.group = bit;
    body.setMask(PhysicsSystem.instance.collisionMatrix[bit]);
    body.linearFactor = v3(1, 1, 0);
    ball.addComponent(SphereCollider).radius = 0.28;
  }

  update() {
    for (const ball of this.node.children) if (ball.position.y < -1.6) ball.destroy();
  }
}

function setColliding(scene: Scene, a: number, b: number, collide: boolean) {
  const matrix = PhysicsSystem.instance.collisionMatrix;
  matrix[a] = collide ? matrix[a] | b : matrix[a] & ~b;
  matrix[b] = collide ? matrix[b] | a : matrix[b] & ~a;
  // A body copies its mask from the matrix when it loads, so existing bodies need the new mask.
  for (const body of scene.getComponentsInChildren(RigidBody)) body.setMask(matrix[body.group]);
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 5, 14.5), v3());
  scene.globals.shadows.enabled = false;
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const table = addPanel(canvas, 'Matrix', v3(0, -144), 400, 176, NIGHT);

  GROUPS.forEach(({ name, bit, color }, row) => {
    PhysicsSystem.instance.collisionMatrix[bit] = bit;
    addLabel(table, name, v3(-150, 24 - row * 44), 18, color);
    addLabel(table, name, v3(-56 + row * 100, 62), 18, color);
    // Colliding is mutual, so half of the table says it all.
    GROUPS.slice(0, row + 1).forEach((other, column) => {
      const position = v3(-56 + column * 100, 24 - row * 44);
      const node = addSwitch(table, 'collide', position, 94, row === column);
      node.name = `${name} with ${other.name}`;
      node.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
        setColliding(scene, bit, other.bit, toggle.isChecked);
      });
    });

    const shelf = addMesh(scene, `${name} shelf`, v3(0, 3.8 - row * 2), CUBE, color);
    shelf.setScale(6 + row, 0.16, 1.4);
    shelf.angle = row % 2 ? 4 : -4;
    const body = shelf.addComponent(RigidBody);
    body.type = ERigidBodyType.STATIC;
    body.group = bit;
    const counter = addLabel(canvas, `${name} shelf: 0`, v3((row - 1) * 150, 218), 16, color);
    let hits = 0;
    shelf.addComponent(BoxCollider).on('onCollisionEnter', () => {
      counter.string = `${name} shelf: ${++hits}`;
    });
  });

  addNode(scene, 'Rain').addComponent(Rain);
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
