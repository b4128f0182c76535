/** CCD on and off
 *
 * The dots mark where a ball was at each frame. Without continuous collision detection, a fast one
 * skips the thin wall. Try the other speeds. */
import { _decorator, BoxCollider, Camera, Canvas, Color, Component } from 'cc';
import { Graphics, Label, math, MeshRenderer, Node } from 'cc';
import { primitives, RigidBody, screen, SphereCollider, Toggle, ToggleContainer } from 'cc';
import { tween, UITransform, utils, v3, Vec3, view } from 'cc';
import type { GameOptions, Mesh, Scene } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');
const BALL = utils.createMesh(primitives.sphere(0.16));
const CUBE = utils.createMesh(primitives.box());
const BARREL = utils.createMesh(primitives.cylinder(0.3, 0.45, 1));
const WALL_HEIGHT = 0.6;

export const options: GameOptions = { designResolution: { width: 480, height: 480 } };

/** Ends with one of two events: a collision with the wall, or its own `through`. */
@ccclass('Bullet')
class Bullet extends Component {
  private readonly origin = v3();

  start() {
    this.origin.set(this.node.position);
    this.getComponent(SphereCollider)!.once('onCollisionEnter', () => this.finish('stopped'));
    this.node.once('through', () => this.finish('through'));
  }

  update() {
    fadeOut(addMesh(this.node.parent!, 'Dot', this.node.position, BALL, WHITE), Vec3.ZERO);
    if (this.node.position.y > WALL_HEIGHT + 1.4) this.node.emit('through');
  }

  finish(result: 'stopped' | 'through') {
    this.getComponent(SphereCollider)!.off('onCollisionEnter');
    this.node.off('through');
    const middle = this.origin.clone().lerp(this.node.position, 0.5);
    const length = Vec3.distance(this.origin, this.node.position);
    const color = result === 'stopped' ? TEAL : CORAL;
    const trail = addMesh(this.node.parent!, 'Trail', middle, CUBE, color);
    trail.lookAt(this.node.worldPosition);
    trail.setScale(0.1, 0.1, length);
    fadeOut(trail, v3(0, 0, length));
    this.node.parent!.getComponent(Cannon)!.count(result);
    this.node.destroy();
  }
}

@ccclass('Cannon')
class Cannon extends Component {
  @property useCCD = false;
  /** In metres per second. */
  @property speed = 100;
  @property(Label) label!: Label;
  private tally = { stopped: 0, through: 0 };

  start() {
    this.fire();
    this.schedule(this.fire, 0.5);
  }

  fire() {
    const bullet = addMesh(this.node, 'Bullet', v3(0, math.randomRange(-3.6, -2.6)), BALL, AMBER);
    const body = bullet.addComponent(RigidBody);
    bullet.addComponent(SphereCollider).radius = 0.16;
    bullet.addComponent(Bullet);
    body.useCCD = this.useCCD;
    body.useGravity = false;
    const aim = v3(math.randomRange(-0.3, 0.3), 1, 0).normalize();
    body.setLinearVelocity(aim.multiplyScalar(this.speed));
  }

  count(result: 'stopped' | 'through') {
    this.tally[result]++;
    this.label.string = `${this.tally.stopped} stopped, ${this.tally.through} through`;
  }

  setSpeed(speed: number) {
    this.speed = speed;
    this.tally = { stopped: 0, through: 0 };
    this.label.string = '';
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 2.5, 13.3), v3());
  scene.globals.shadows.enabled = false;
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;

  const cannons = [false, true].map((useCCD) => {
    const [side, color] = useCCD ? [1, TEAL] : [-1, CORAL];
    const name = useCCD ? 'With CCD' : 'Without CCD';
    const cannon = addNode(scene, name, v3(side * 2.55, 0)).addComponent(Cannon);
    cannon.useCCD = useCCD;
    cannon.label = addLabel(canvas, '', v3(side * 112, 180), 17, GREY);
    addLabel(canvas, `useCCD = ${useCCD}`, v3(side * 112, 208), 20, color);
    addMesh(cannon.node, 'Barrel', v3(0, -3.2), BARREL, BLUE);

    const wall = addMesh(cannon.node, 'Wall', v3(0, WALL_HEIGHT), CUBE, GREY);
    wall.setScale(4, 0.06, 1);
    wall.addComponent(BoxCollider);
    return cannon;
  });

  const speeds = addNode(canvas, 'Speeds', v3(0, -204));
  Object.entries({ Slow: 10, Fast: 40, Fastest: 100 }).forEach(([name, speed], i) => {
    const node = addSwitch(speeds, `${speed} m/s`, v3((i - 1) * 112, 0), 104, speed === 100);
    node.name = name;
    node.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
      if (toggle.isChecked) for (const cannon of cannons) cannon.setSpeed(speed);
    });
  });
  speeds.addComponent(ToggleContainer);
}

function fadeOut(node: Node, scale: Vec3) {
  tween(node).to(1.4, { scale }, { easing: 'cubicIn' }).destroySelf().start();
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
