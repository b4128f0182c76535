/** Triggers and collisions
 *
 * Each ball meets a block, and the cell lights up from Enter to Exit. Only two static bodies stay
 * silent. Make the blocks triggers. */
import { _decorator, BoxCollider, Camera, Canvas, Color, Component, ERigidBodyType } from 'cc';
import { Graphics, Label, MeshRenderer, Node, primitives, RigidBody, screen } from 'cc';
import { SphereCollider, Toggle, UITransform, utils, v3, Vec3, view } from 'cc';
import type { GameOptions, ICollisionEvent, ITriggerEvent, Mesh, Scene } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const STEEL = new Color('#3b4a68');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const VIOLET = new Color('#a78bfa');
const AMBER = new Color('#ffc15e');
const BALL = utils.createMesh(primitives.sphere(0.4));
const CUBE = utils.createMesh(primitives.box({ width: 0.8, height: 0.8, length: 0.8 }));
const TILE = utils.createMesh(primitives.box({ width: 2.85, height: 2.55, length: 0.1 }));
const TYPES = ['STATIC', 'KINEMATIC', 'DYNAMIC'] as const;
/** Design units to a metre, from where the camera stands. */
const ZOOM = 40;

export const options: GameOptions = { designResolution: { width: 480, height: 480 } };

/** Swings along x. A dynamic body is steered by its velocity, so that others can push it aside. */
@ccclass('Mover')
class Mover extends Component {
  @property from = 0;
  @property reach = 0;
  private time = 0;
  private readonly velocity = v3();

  update(dt: number) {
    const x = this.from + (this.reach * (1 - Math.cos((this.time += dt) * 2))) / 2;
    const body = this.getComponent(RigidBody)!;
    if (body.isDynamic)
      body.setLinearVelocity(this.velocity.set((x - this.node.position.x) * 10, 0, 0));
    else this.node.setPosition(x, 0, 0);
  }
}

@ccclass('Cell')
class Cell extends Component {
  @property(BoxCollider) block!: BoxCollider;
  @property(MeshRenderer) tile!: MeshRenderer;
  @property(Label) label!: Label;

  start() {
    this.block.on('onCollisionEnter', (event: ICollisionEvent) => this.show(event.type, TEAL));
    this.block.on('onCollisionExit', (event: ICollisionEvent) => this.show(event.type, STEEL));
    this.block.on('onTriggerEnter', (event: ITriggerEvent) => this.show(event.type, VIOLET));
    this.block.on('onTriggerExit', (event: ITriggerEvent) => this.show(event.type, STEEL));
  }

  show(text: string, color: Color) {
    this.label.string = text;
    this.label.color = color === STEEL ? WHITE : NIGHT;
    this.tile.material!.setProperty('mainColor', color);
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 0, 34), v3()).fov = 20;
  scene.globals.shadows.enabled = false;
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const triggers = addSwitch(canvas, 'isTrigger', v3(42, -192), 160, false);

  TYPES.forEach((ballType, row) => {
    const y = 3.1 - row * 2.7;
    addLabel(canvas, ballType.toLowerCase(), v3(-186, y * ZOOM), 17, AMBER);
    addLabel(canvas, ballType.toLowerCase(), v3((row * 3 - 1.95) * ZOOM, 196), 17, BLUE);

    TYPES.forEach((blockType, column) => {
      const x = column * 3 - 1.95;
      const cell = addNode(scene, `${ballType} on ${blockType}`, v3(x, y + 0.3)).addComponent(Cell);
      const tile = addMesh(cell.node, 'Tile', v3(0, -0.3, -0.5), TILE, STEEL);
      cell.tile = tile.getComponent(MeshRenderer)!;
      cell.label = addLabel(canvas, 'no event', v3(x * ZOOM, y * ZOOM - 30), 14, WHITE);

      const ball = addMesh(cell.node, 'Ball', v3(-0.85, 0), BALL, AMBER);
      addBody(ball, ERigidBodyType[ballType]).reach = 0.75;
      ball.addComponent(SphereCollider).radius = 0.4;

      const block = addMesh(cell.node, 'Block', v3(0.35, 0), CUBE, BLUE);
      addBody(block, ERigidBodyType[blockType]);
      cell.block = block.addComponent(BoxCollider);
      cell.block.size = v3(0.8, 0.8, 0.8);
      triggers.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
        cell.block.isTrigger = toggle.isChecked;
      });
    });
  });
}

function addBody(node: Node, type: ERigidBodyType): Mover {
  const body = node.addComponent(RigidBody);
  body.type = type;
  body.useGravity = false;
  body.linearFactor = v3(1, 0, 0);
  body.angularFactor = Vec3.ZERO;
  const mover = node.addComponent(Mover);
  mover.from = node.position.x;
  return mover;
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
