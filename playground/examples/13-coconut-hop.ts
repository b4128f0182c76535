/** Coconut Hop
 *
 * A whole game. Steer with ← and →, by dragging, or by tilting. Land on the white spots in a row to
 * multiply your score. */
import { _decorator, Button, Camera, Canvas, Color, Component, DirectionalLight } from 'cc';
import { Graphics, input, Input, KeyCode, Label, math, MeshRenderer } from 'cc';
import { Node, primitives, screen, SphereCollider, sys, tween, Tween } from 'cc';
import { UITransform, utils, v3, Vec3, view } from 'cc';
import type { GameOptions, ITriggerEvent, Mesh, Scene } from 'cc';

const { ccclass, property } = _decorator;

const NIGHT = new Color('#151b28');
const SLATE = new Color('#263147');
const STEEL = new Color('#3b4a68');
const GREY = new Color('#9aa8c2');
const WHITE = new Color('#f4f7fb');
const TEAL = new Color('#2cc5a3');
const BLUE = new Color('#5aa9ff');
const VIOLET = new Color('#a78bfa');
const CORAL = new Color('#ff7a6b');
const AMBER = new Color('#ffc15e');
const BALL = utils.createMesh(primitives.sphere(0.4));
const DISC = utils.createMesh(primitives.cylinder(1, 1, 0.3));
const ROCK = utils.createMesh(primitives.cylinder(0.95, 0.1, 1.2, { radialSegments: 7 }));
const GEM = utils.createMesh(primitives.sphere(0.4, { segments: 4 }));
/** Metres from one island to the next. */
const HOP = 4;
const HOP_HEIGHT = 2.2;
const COLORS = [TEAL, BLUE, VIOLET, CORAL];

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  physics: 'builtin',
};

/** Moves its node sideways, by keys, dragging and tilt. */
@ccclass('Steering')
class Steering extends Component {
  private readonly held = new Set<KeyCode>();
  private tilt = 0;
  private speed = 0;

  onLoad() {
    input.on(Input.EventType.KEY_DOWN, (event) => this.held.add(event.keyCode));
    input.on(Input.EventType.KEY_UP, (event) => this.held.delete(event.keyCode));
    input.on(Input.EventType.TOUCH_MOVE, (event) => this.slide(event.getUIDelta().x / 45));
    input.setAccelerometerEnabled(true);
    input.setAccelerometerInterval(16);
    input.on(Input.EventType.DEVICEMOTION, (event) => (this.tilt = event.acc.x * 2.5));
  }

  update(dt: number) {
    const right = this.held.has(KeyCode.ARROW_RIGHT) || this.held.has(KeyCode.KEY_D);
    const left = this.held.has(KeyCode.ARROW_LEFT) || this.held.has(KeyCode.KEY_A);
    const wanted = math.clamp(Number(right) - Number(left) + this.tilt, -1, 1) * 8;
    this.speed = math.lerp(this.speed, wanted, Math.min(1, dt * 20));
    this.slide(this.speed * dt);
  }

  slide(metres: number) {
    const { x, y, z } = this.node.position;
    if (this.enabled) this.node.setPosition(math.clamp(x + metres, -4, 4), y, z);
  }
}

/** An endless row of islands, which get smaller, further apart and restless. */
@ccclass('Islands')
class Islands extends Component {
  private count = 0;
  private x = 0;

  reset() {
    this.node.destroyAllChildren();
    this.count = this.x = 0;
    while (this.count < 11) this.extend();
  }

  extend() {
    const index = this.count++;
    const difficulty = Math.min(1, index / 80);
    const previous = this.x;
    const sidestep = index > 2 ? math.randomRange(-1, 1) * (2 + difficulty) : 0;
    this.x = math.clamp(this.x + sidestep, -2.6, 2.6);

    const color = COLORS[Math.floor(index / 10) % COLORS.length];
    const z = -index * HOP;
    const island = addMesh(this.node, `Island ${index}`, v3(this.x, -0.15, z), DISC, color);
    const radius = math.lerp(1.25, 0.75, difficulty);
    island.setScale(radius, 1, radius);
    addMesh(island, 'Rock', v3(0, -0.75, 0), ROCK, STEEL);
    addMesh(island, 'Spot', v3(0, 0.02, 0), DISC, WHITE).setScale(0.3, 1, 0.3);
    if (index > 15 && math.random() < 0.2 + difficulty / 3) {
      const sway = (x: number) => tween().by(1, { position: v3(x, 0, 0) }, { easing: 'sineInOut' });
      const way = this.x > 0 ? -1.2 : 1.2;
      tween(island).sequence(sway(way), sway(-way)).repeatForever().start();
    }

    if (index > 2 && math.random() < 0.35) {
      const x = (previous + this.x) / 2 + math.randomRange(-1, 1);
      const gem = addMesh(this.node, 'Gem', v3(x, HOP_HEIGHT + 0.4, z + HOP / 2), GEM, AMBER);
      gem.addComponent(SphereCollider).isTrigger = true;
      tween(gem)
        .by(2, { eulerAngles: v3(0, 360, 0) })
        .repeatForever()
        .start();
    }
    for (const side of [-1, 1]) {
      const position = v3(side * math.randomRange(6, 16), math.randomRange(-9, -4), z);
      addMesh(this.node, 'Scenery', position, ROCK, STEEL).setScale(1.5, 2, 1.5);
    }
    for (const old of this.node.children) if (old.position.z > z + 13 * HOP) old.destroy();
  }
}

@ccclass('HopGame')
class HopGame extends Component {
  @property(Node) coconut!: Node;
  @property(Node) camera!: Node;
  @property(Islands) islands!: Islands;
  @property(Node) menu!: Node;
  @property(Label) title!: Label;
  @property(Label) message!: Label;
  @property(Label) scoreLabel!: Label;
  @property(Label) comboLabel!: Label;

  private state: 'waiting' | 'playing' | 'falling' = 'waiting';
  /** How far the coconut has come. It lands at each whole number. */
  private hops = 0;
  private score = 0;
  private combo = 0;

  start() {
    this.islands.reset();
    this.coconut.getComponent(Steering)!.enabled = false;
    this.coconut.getComponent(SphereCollider)!.on('onTriggerEnter', this.collect, this);
    input.on(Input.EventType.KEY_DOWN, ({ keyCode }) => {
      if (keyCode === KeyCode.SPACE || keyCode === KeyCode.ENTER) this.play();
    });
  }

  play() {
    if (!this.menu.active) return;
    if (this.state === 'falling') this.islands.reset();
    this.state = 'playing';
    this.hops = this.score = this.combo = 0;
    this.menu.active = false;
    Tween.stopAllByTarget(this.coconut);
    this.coconut.setPosition(0, 0.4, 0);
    this.coconut.getComponent(Steering)!.enabled = true;
    this.award(0, '');
  }

  update(dt: number) {
    if (this.state === 'falling') return;
    const before = Math.floor(this.hops);
    this.hops += dt * (1.25 + (this.state === 'playing' ? Math.min(1, this.hops / 100) : 0));
    const arc = this.hops % 1;
    const { x } = this.coconut.position;
    const z = this.state === 'playing' ? -this.hops * HOP : 0;
    this.coconut.setPosition(x, 0.4 + 4 * HOP_HEIGHT * arc * (1 - arc), z);
    this.coconut.setRotationFromEuler(this.hops * -200, 0, 0);
    const cameraX = math.lerp(this.camera.position.x, x / 2, Math.min(1, dt * 5));
    this.camera.setPosition(cameraX, 7, z + 9);
    if (this.state === 'playing' && Math.floor(this.hops) > before) this.land(before + 1);
  }

  land(index: number) {
    const island = this.islands.node.getChildByName(`Island ${index}`)!;
    const miss = Math.abs(this.coconut.position.x - island.position.x);
    if (miss > island.scale.x + 0.15) {
      this.lose();
      return;
    }
    this.combo = miss < island.scale.x * 0.3 + 0.1 ? Math.min(this.combo + 1, 8) : 0;
    this.award(1 + this.combo, this.combo ? `Perfect × ${1 + this.combo}` : '');
    Tween.stopAllByTarget(island);
    tween(island)
      .by(0.8, { position: v3(0, -5, 0) }, { easing: 'quadIn' })
      .start();
    if (this.combo) this.burst();
    this.islands.extend();
  }

  collect(event: ITriggerEvent) {
    event.otherCollider.node.destroy();
    this.award(5, 'Gem + 5');
    this.burst();
  }

  award(points: number, praise: string) {
    this.score += points;
    this.scoreLabel.string = `${this.score}`;
    this.comboLabel.string = praise;
    tween(this.scoreLabel.node)
      .set({ scale: v3(1.3, 1.3, 1) })
      .to(0.2, { scale: Vec3.ONE })
      .start();
  }

  burst() {
    for (let i = 0; i < 10; i++) {
      const spark = addMesh(this.node, 'Spark', this.coconut.position, GEM, AMBER);
      const position = v3(Math.cos(i * 0.63) * 2, math.random() * 1.5, Math.sin(i * 0.63) * 2 - 1);
      spark.setScale(0.4, 0.4, 0.4);
      tween(spark)
        .by(0.5, { position, scale: v3(-0.4, -0.4, -0.4) }, { easing: 'quadOut' })
        .destroySelf()
        .start();
    }
  }

  lose() {
    const best = Math.max(this.score, Number(sys.localStorage.getItem('coconut-hop')) || 0);
    sys.localStorage.setItem('coconut-hop', `${best}`);
    this.state = 'falling';
    this.coconut.getComponent(Steering)!.enabled = false;
    this.comboLabel.string = '';
    this.title.string = 'Missed!';
    this.message.string = `You scored ${this.score}. Your best is ${best}.`;
    tween(this.coconut)
      .by(1.5, { position: v3(0, -30, -8) })
      .start();
    this.scheduleOnce(() => (this.menu.active = true), 0.6);
  }
}

export default function (scene: Scene) {
  const hop = addNode(scene, 'Game').addComponent(HopGame);
  hop.camera = addCamera(scene, v3(0, 7, 9), v3(0, 0, -1.6)).node;
  hop.islands = addNode(scene, 'Islands').addComponent(Islands);
  // From high above, so that the shadow shows where the coconut will land.
  addNode(scene, 'Sun').addComponent(DirectionalLight).node.setRotationFromEuler(-82, 0, 0);
  scene.globals.ambient.groundLightingColor = VIOLET;

  hop.coconut = addMesh(scene, 'Coconut', v3(0, 0.4, 0), BALL, new Color('#b5733f'));
  for (const eye of [v3(-0.12, 0.08, 0.33), v3(0.12, 0.08, 0.33), v3(0, -0.12, 0.34)]) {
    addMesh(hop.coconut, 'Eye', eye, BALL, NIGHT).setScale(0.18, 0.18, 0.18);
  }
  hop.coconut.addComponent(SphereCollider).radius = 0.4;
  hop.coconut.addComponent(Steering);

  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  hop.scoreLabel = addLabel(canvas, '', v3(-170, 200), 44, WHITE);
  hop.comboLabel = addLabel(canvas, '', v3(-170, 160), 18, AMBER);
  hop.menu = addPanel(canvas, 'Menu', v3(0, -162), 360, 140, SLATE);
  hop.title = addLabel(hop.menu, 'Coconut Hop', v3(0, 44), 28, WHITE);
  hop.message = addLabel(
    hop.menu,
    'Steer with ← →, by dragging or by tilting',
    v3(0, 12),
    17,
    GREY,
  );
  const button = addPanel(hop.menu, 'Play', v3(0, -34), 180, 46, TEAL).addComponent(Button);
  addLabel(button.node, 'Play (Space)', v3(), 19, NIGHT);
  button.transition = Button.Transition.SCALE;
  button.zoomScale = 0.95;
  button.node.on(Button.EventType.CLICK, hop.play, hop);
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
