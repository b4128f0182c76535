/** A first scene
 *
 * Tap a box. The touch bubbles up to its parent, and the box flies through the ring: a trigger. */
import { _decorator, BoxCollider, Camera, Canvas, Color, Component, CylinderCollider } from 'cc';
import { Label, math, MeshRenderer, Node, PhysicsSystem, primitives, RigidBody } from 'cc';
import { screen, tween, utils, v3, Vec3, view } from 'cc';
import type { EventTouch, GameOptions, ITriggerEvent, Mesh, Scene } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const STEEL = new Color('#3b4a68');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const VIOLET = new Color('#a78bfa');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');
const CUBE = utils.createMesh(primitives.box());
const RING_POSITION = v3(0, 3, -3.5);
const FLIGHT = 0.6;

export const options: GameOptions = { designResolution: { width: 480, height: 480 } };

/** Floats down, and leaps when touched. */
@ccclass('Box')
class Box extends Component {
  private body!: RigidBody;

  onLoad() {
    this.addComponent(BoxCollider);
    this.body = this.addComponent(RigidBody)!;
    this.body.linearDamping = 0.98;
    const spin = Vec3.random(v3(), 1.5);
    this.body.setAngularVelocity(spin);

    const { TOUCH_START } = Node.EventType;
    this.node.on(TOUCH_START, this.leap, this);
    this.scheduleOnce(this.vanish, 10);
  }

  /** Reaches the ring in FLIGHT seconds. */
  leap() {
    const { gravity } = PhysicsSystem.instance;
    const velocity = RING_POSITION.clone();
    velocity.subtract(this.node.worldPosition);
    velocity.multiplyScalar(1 / FLIGHT);
    velocity.y -= (gravity.y * FLIGHT) / 2;
    this.body.linearDamping = 0;
    this.body.setLinearVelocity(velocity);
  }

  vanish() {
    tween(this.node).to(0.3, { scale: Vec3.ZERO }).destroySelf().start();
  }
}

/** The parent of every box, so it receives all their touches. */
@ccclass('Boxes')
class Boxes extends Component {
  @property(Label) label!: Label;
  private count = 0;

  start() {
    this.node.on(Node.EventType.TOUCH_START, (event: EventTouch) => {
      this.label.string = `touchstart: ${event.target.name} → ${this.node.name}`;
    });
    for (const height of [1, 2, 3, 4, 5]) this.drop(height);
    this.schedule(() => this.drop(8), 0.8);
  }

  drop(height: number) {
    const color = [CORAL, AMBER, BLUE, VIOLET][this.count++ % 4];
    const x = (this.count % 2 ? -1 : 1) * math.randomRange(1, 3.4);
    const position = v3(x, height, math.randomRange(-0.5, 1.5));
    addMesh(this.node, `Box ${this.count}`, position, CUBE, color).addComponent(Box);
  }
}

/** A trigger stops nothing. It only reports what enters and leaves it. */
@ccclass('Ring')
class Ring extends Component {
  @property(Label) label!: Label;
  private readonly lines: string[] = [];

  start() {
    const trigger = this.addComponent(CylinderCollider)!;
    trigger.radius = 1.8;
    trigger.height = 0.3;
    trigger.isTrigger = true;
    trigger.on('onTriggerEnter', (event: ITriggerEvent) => this.show(event, AMBER));
    trigger.on('onTriggerExit', (event: ITriggerEvent) => this.show(event, TEAL));
  }

  show(event: ITriggerEvent, color: Color) {
    this.lines.push(`${event.type}: ${event.otherCollider.node.name}`);
    if (this.lines.length > 2) this.lines.shift();
    this.label.string = this.lines.join('\n');
    this.getComponent(MeshRenderer)!.material!.setProperty('mainColor', color);
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 4.6, 12), v3(0, 0.9, 0));
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;

  const disc = utils.createMesh(primitives.cylinder(4.8, 4.8, 0.4, { radialSegments: 64 }));
  const floor = addMesh(scene, 'Floor', v3(0, -0.2, -1), disc, STEEL);
  const collider = floor.addComponent(CylinderCollider);
  collider.radius = 4.8;
  collider.height = 0.4;

  const torus = utils.createMesh(primitives.torus(2, 0.16, { tubularSegments: 64 }));
  const ring = addMesh(scene, 'Ring', RING_POSITION, torus, TEAL).addComponent(Ring);
  ring.node.setRotationFromEuler(90, 0, 0);
  ring.label = addLabel(canvas, '', v3(0, -206), 18, TEAL);

  const boxes = addNode(scene, 'Boxes').addComponent(Boxes);
  boxes.label = addLabel(canvas, 'Tap a box', v3(0, -164), 20, WHITE);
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
