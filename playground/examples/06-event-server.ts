/** The event server
 *
 * A metronome posts events of its own to the server that all input passes through. Hold ↑ or ↓ for
 * the tempo, press Space to unplug it, and type anything. */
import { _decorator, Canvas, Color, Component, EventListenerAsync, Graphics } from 'cc';
import { input, KeyCode, Label, math, Node, Toggle } from 'cc';
import { tween, Tween, UITransform, v3 } from 'cc';
import type { EventServer, GameOptions, Scene, ServerEmitter, Vec3 } from 'cc';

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
const STEPS = 12;

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: NIGHT },
  physics: false,
};

/** An event is any object with a `type`. */
interface Beat {
  type: 'beat';
  step: number;
}

/** An emitter is asked for its events at every pump. */
@ccclass('Metronome')
class Metronome extends Component implements ServerEmitter {
  /** In beats per minute. */
  @property tempo = 240;
  private due = 0;
  private posted = 0;

  onEnable() {
    input.server.addEmitter(this);
  }

  onDisable() {
    input.server.removeEmitter(this);
  }

  update(dt: number) {
    this.due += (dt * this.tempo) / 60;
  }

  submitEvents(server: EventServer) {
    while (this.posted < this.due) {
      server.postEvent<Beat>({ type: 'beat', step: this.posted++ % STEPS });
    }
  }
}

/** Asks about the keys once a frame, instead of listening for them. */
@ccclass('Conductor')
class Conductor extends Component {
  @property(Metronome) metronome!: Metronome;
  @property(Toggle) plug!: Toggle;
  @property(Label) label!: Label;
  private readonly keys = new EventListenerAsync();

  onEnable() {
    this.keys.addToServer(input.server);
  }

  onDisable() {
    this.keys.removeFromServer(input.server);
  }

  update(dt: number) {
    const { keys, metronome } = this;
    const way =
      Number(keys.isKeyDown(KeyCode.ARROW_UP)) - Number(keys.isKeyDown(KeyCode.ARROW_DOWN));
    metronome.tempo = math.clamp(metronome.tempo + way * 240 * dt, 30, 960);
    this.label.string = metronome.tempo.toFixed(0);
    if (keys.isKeyPushed(KeyCode.SPACE)) this.plug.isChecked = !this.plug.isChecked;
  }
}

export default function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const dial = addNode(canvas, 'Dial', v3(0, 62));
  const pads = Array.from({ length: STEPS }, (_, step) => {
    const angle = (step / STEPS) * Math.PI * 2;
    const position = v3(Math.sin(angle), Math.cos(angle)).multiplyScalar(130);
    const color = [TEAL, BLUE, VIOLET, CORAL][Math.floor(step / 3)];
    const pad = addPanel(dial, `Pad ${step}`, position, 52, 52, color);
    pad.angle = -math.toDegree(angle);
    pad.setScale(0.4, 0.4);
    return pad;
  });
  input.server.addListener<Beat>('beat', ({ step }) => {
    Tween.stopAllByTarget(pads[step]);
    tween(pads[step])
      .set({ scale: v3(1.1, 1.1, 1) })
      .to(1.6, { scale: v3(0.4, 0.4, 1) })
      .start();
  });

  let typed = '';
  const typing = addLabel(canvas, 'Type something', v3(0, -134), 20, GREY);
  input.server.addListener('char', ({ text }) => {
    typed = [...(typed + text)].slice(-24).join('');
    typing.string = `char: ${typed}`;
  });

  const conductor = dial.addComponent(Conductor);
  conductor.metronome = dial.addComponent(Metronome);
  conductor.label = addLabel(dial, '', v3(0, 12), 48, WHITE);
  addLabel(dial, 'beats per minute', v3(0, -28), 17, GREY);
  conductor.plug = addSwitch(canvas, 'plugged in', v3(0, -196), 160, true).getComponent(Toggle)!;
  conductor.plug.node.on(Toggle.EventType.TOGGLE, (toggle: Toggle) => {
    conductor.metronome.enabled = toggle.isChecked;
  });

  // Keys on the screen. What a virtual device posts is the same to the server as a real one's.
  for (const [text, code, x] of [
    ['↓', 'ArrowDown', -130],
    ['↑', 'ArrowUp', 130],
  ] as const) {
    const key = addPanel(canvas, code, v3(x, -196), 80, 40, STEEL);
    addLabel(key, text, v3(), 20, WHITE);
    key.on(Node.EventType.TOUCH_START, () => input.emitter.key('down', code));
    key.on(Node.EventType.TOUCH_END, () => input.emitter.key('up', code));
    key.on(Node.EventType.TOUCH_CANCEL, () => input.emitter.key('up', code));
  }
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
