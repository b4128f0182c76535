/** Ten thousand nodes
 *
 * Each cube is a node that moves every frame and has listeners of its own. Point at them to paint,
 * and tap one to start a ripple. The draw calls are counted above. */
import { _decorator, Camera, Canvas, Color, Component, Graphics } from 'cc';
import { Label, MeshRenderer, Node, primitives, screen } from 'cc';
import { tween, UITransform, utils, v3, view } from 'cc';
import type { EventMouse, EventTouch, GameOptions, Mesh, Scene, Vec3 } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const VIOLET = new Color('#a78bfa');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');
const CUBE = utils.createMesh(primitives.box({ width: 0.8, height: 0.8, length: 0.8 }));
const SIDE = 100;

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  physics: false,
};

@ccclass('Sea')
class Sea extends Component {
  @property(Label) label!: Label;
  private time = 0;
  private readonly ripple = { x: 0, z: 0, radius: 0 };

  start() {
    const color = new Color();
    for (let i = 0; i < SIDE * SIDE; i++) {
      const [column, row] = [i % SIDE, Math.floor(i / SIDE)];
      Color.lerp(color, VIOLET, TEAL, (column + row) / (2 * SIDE));
      const position = v3(column - SIDE / 2, 0, row - SIDE / 2);
      const cube = addMesh(this.node, `Cube ${i}`, position, CUBE, color);
      cube.on(Node.EventType.MOUSE_ENTER, this.onMouseEnter, this);
      cube.on(Node.EventType.TOUCH_START, this.onTouchStart, this);
    }
  }

  onMouseEnter(event: EventMouse) {
    const cube: Node = event.target;
    cube.getComponent(MeshRenderer)!.material!.setProperty('mainColor', AMBER);
  }

  onTouchStart(event: EventTouch) {
    const cube: Node = event.target;
    cube.getComponent(MeshRenderer)!.material!.setProperty('mainColor', CORAL);
    tween(cube)
      .to(0.4, { scale: v3(3, 6, 3) }, { easing: 'backOut' })
      .start();
    Object.assign(this.ripple, { x: cube.position.x, z: cube.position.z, radius: 0 });
    this.label.string = `touchstart: ${cube.name}`;
  }

  update(dt: number) {
    const { ripple } = this;
    this.time += dt;
    ripple.radius += dt * 25;
    for (const cube of this.node.children) {
      const { x, z } = cube.position;
      const swell = Math.sin(x * 0.12 + this.time) + Math.cos(z * 0.15 + this.time * 0.8);
      const gap = Math.sqrt((x - ripple.x) ** 2 + (z - ripple.z) ** 2) - ripple.radius;
      cube.setPosition(x, swell * 1.8 + 50 / (10 + gap * gap), z);
    }
  }
}

export default function (scene: Scene) {
  addCamera(scene, v3(50, 52, 68), v3(4, -8, 6));
  scene.globals.shadows.enabled = false;
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const panel = addPanel(canvas, 'Status', v3(0, -192), 320, 68, NIGHT);

  const sea = addNode(scene, 'Sea').addComponent(Sea);
  sea.label = addLabel(panel, 'Tap a cube', v3(0, 12), 18, WHITE);
  addLabel(panel, `${SIDE * SIDE} nodes`, v3(0, -13), 16, GREY);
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
