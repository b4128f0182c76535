/** Keys, motion and gamepad
 *
 * Roll the ball with the arrow keys, a gamepad's left stick, or by tilting (on a desktop, with the
 * Tilt pad). Space, the south button or a tap makes it hop. */
import { _decorator, BoxCollider, Camera, Canvas, Color, Component } from 'cc';
import { ERigidBodyType, Graphics, input, Input, KeyCode, Label } from 'cc';
import { math, MeshRenderer, Node, primitives, RigidBody, screen } from 'cc';
import { SphereCollider, UITransform, utils, v3, Vec2, view } from 'cc';
import type { EventAcceleration, EventGamepad, EventKeyboard, GameOptions } from 'cc';
import type { Mesh, Scene, Vec3 } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const STEEL = new Color('#3b4a68');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const VIOLET = new Color('#a78bfa');
const AMBER = new Color('#ffc15e');
const CUBE = utils.createMesh(primitives.box());

export const options: GameOptions = { designResolution: { width: 480, height: 480 } };

/** Leans its node, wherever the three devices together point. */
@ccclass('Board')
class Board extends Component {
  @property(RigidBody) ball!: RigidBody;
  @property(Label) keyLabel!: Label;
  @property(Label) motionLabel!: Label;
  @property(Label) gamepadLabel!: Label;
  private readonly held = new Set<KeyCode>();
  private readonly tilt = new Vec2();
  private readonly stick = new Vec2();
  private readonly lean = new Vec2();

  onLoad() {
    input.on(Input.EventType.KEY_DOWN, this.onKeyDown, this);
    input.on(Input.EventType.KEY_UP, this.onKeyUp, this);
    input.setAccelerometerEnabled(true);
    input.setAccelerometerInterval(30);
    input.on(Input.EventType.DEVICEMOTION, this.onMotion, this);
    input.on(Input.EventType.GAMEPAD_CHANGE, this.onGamepad, this);
    input.on(Input.EventType.GAMEPAD_INPUT, this.onGamepad, this);
    input.on(Input.EventType.TOUCH_START, this.hop, this);
  }

  onKeyDown({ keyCode }: EventKeyboard) {
    this.held.add(keyCode);
    this.keyLabel.string = `↓ ${KeyCode[keyCode]}`;
    if (keyCode === KeyCode.SPACE) this.hop();
  }

  onKeyUp({ keyCode }: EventKeyboard) {
    this.held.delete(keyCode);
    this.keyLabel.string = `↑ ${KeyCode[keyCode]}`;
  }

  onMotion({ acc }: EventAcceleration) {
    this.tilt.set(acc.x * 2, acc.y * 2);
    this.motionLabel.string = `x ${acc.x.toFixed(2)}, y ${acc.y.toFixed(2)}`;
  }

  onGamepad({ gamepad }: EventGamepad) {
    const { x, y } = this.stick.set(gamepad.connected ? gamepad.leftStick.getValue() : Vec2.ZERO);
    this.gamepadLabel.string = gamepad.connected
      ? `x ${x.toFixed(2)}, y ${y.toFixed(2)}`
      : 'unplugged';
    if (gamepad.buttonSouth.getValue() > 0) this.hop();
  }

  hop() {
    const { y } = this.node.inverseTransformPoint(v3(), this.ball.node.worldPosition);
    const velocity = v3();
    this.ball.getLinearVelocity(velocity);
    if (y < 0.7) this.ball.setLinearVelocity(velocity.set(velocity.x, 5, velocity.z));
  }

  update(dt: number) {
    const key = (code: KeyCode) => Number(this.held.has(code));
    const x = key(KeyCode.ARROW_RIGHT) - key(KeyCode.ARROW_LEFT) + this.tilt.x + this.stick.x;
    const y = key(KeyCode.ARROW_UP) - key(KeyCode.ARROW_DOWN) + this.tilt.y + this.stick.y;
    this.lean.lerp(new Vec2(math.clamp(x, -1, 1), math.clamp(y, -1, 1)), Math.min(1, dt * 5));
    this.node.setRotationFromEuler(this.lean.y * -14, 0, this.lean.x * -14);

    if (this.ball.node.position.y < -6) {
      this.ball.node.setPosition(0, 3, 0);
      this.ball.clearState();
    }
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(0, 9, 9), v3(0, -0.8, 0.4));
  const board = addNode(scene, 'Board').addComponent(Board);
  board.node.addComponent(RigidBody).type = ERigidBodyType.KINEMATIC;
  function addPart(name: string, position: Vec3, size: Vec3, color: Color) {
    addMesh(board.node, name, position, CUBE, color).setScale(size);
    const collider = board.node.addComponent(BoxCollider);
    collider.center = position;
    collider.size = size;
  }
  addPart('Floor', v3(0, -0.15, 0), v3(6.6, 0.3, 6.6), STEEL);
  for (const side of [-1, 1]) {
    addPart('Rim', v3(side * 3.15, 0.3, 0), v3(0.3, 0.6, 6.6), BLUE);
    addPart('Rim', v3(0, 0.3, side * 3.15), v3(6, 0.6, 0.3), BLUE);
    addPart('Block', v3(side * 1.5, 0.25, side * 1.3), v3(1.4, 0.5, 0.4), VIOLET);
  }

  const ball = addMesh(scene, 'Ball', v3(0, 3, 0), utils.createMesh(primitives.sphere()), AMBER);
  board.ball = ball.addComponent(RigidBody);
  board.ball.allowSleep = false;
  ball.addComponent(SphereCollider);

  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  function addReadout(title: string, x: number): Label {
    const panel = addPanel(canvas, title, v3(x, -192), 148, 68, SLATE);
    addLabel(panel, title, v3(0, 13), 17, TEAL);
    return addLabel(panel, 'nothing yet', v3(0, -13), 15, WHITE);
  }
  board.keyLabel = addReadout('Keyboard', -156);
  board.motionLabel = addReadout('Motion', 0);
  board.gamepadLabel = addReadout('Gamepad', 156);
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
