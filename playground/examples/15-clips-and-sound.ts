/** Clips and sound
 *
 * A clip bounces the ball, and its frame event plays a note at each landing. Tap to switch the sound
 * on, and tap again to change the speed. */
import { _decorator, animation, Animation, AnimationClip, AudioSource, Canvas, Color } from 'cc';
import { Component, Graphics, input, Input, Label, loadAudio, Node } from 'cc';
import type { AudioClip, GameOptions, RealKeyframeValue, Scene } from 'cc';

const { ccclass } = _decorator;

const NIGHT = new Color('#151b28');
const WHITE = new Color('#f4f7fb');
const PAD_COLORS = ['#2cc5a3', '#5aa9ff', '#a78bfa', '#ff7a6b'];
const HERTZ = [262, 330, 392, 523];
/** The pads in the order in which the ball lands on them, one every half second. */
const TUNE = [0, 1, 2, 3, 2, 1, 0];
/** Numbers for a key's `easingMethod`. */
const [QUAD_IN, QUAD_OUT] = [2, 3];

type Key = [time: number, key: Partial<RealKeyframeValue>];

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: NIGHT },
  physics: false,
};

@ccclass('Xylophone')
class Xylophone extends Component {
  notes: AudioClip[] = [];
  isMuted = true;

  /** The frame events call this. Their parameters are text. */
  land(pad: string) {
    this.node.getChildByName(`Pad ${pad}`)!.getComponent(Animation)!.play();
    if (!this.isMuted) this.getComponent(AudioSource)!.playOneShot(this.notes[Number(pad)]);
  }
}

export default async function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas').addComponent(Canvas).node;
  const label = addNode(canvas, 'Hint', 0, 190).addComponent(Label);
  Object.assign(label, { string: 'Tap for sound', fontSize: 22, color: WHITE });

  const dip = clipOf('dip', 0.4, '', [], [key(0, -135, QUAD_OUT), key(0.4, -115)]);
  PAD_COLORS.forEach((color, index) => {
    const pad = addNode(canvas, `Pad ${index}`, padX(index), -115);
    const shape = Object.assign(pad.addComponent(Graphics), { fillColor: new Color(color) });
    shape.roundRect(-45, -15, 90, 30, 10);
    shape.fill();
    pad.addComponent(Animation).defaultClip = dip;
  });
  const ball = Object.assign(addNode(canvas, 'Ball').addComponent(Graphics), { fillColor: WHITE });
  ball.circle(0, 20, 20);
  ball.fill();

  const xs = TUNE.map((pad, i) => key(i / 2, padX(pad)));
  const ys = TUNE.flatMap((_, i) => [key(i / 2, -100, QUAD_OUT), key(i / 2 + 0.25, 90, QUAD_IN)]);
  const bounce = clipOf('bounce', 3, 'Ball', xs, ys);
  bounce.wrapMode = AnimationClip.WrapMode.Loop;
  bounce.events = TUNE.slice(0, -1).map((pad, i) => ({
    frame: i / 2,
    func: 'land',
    params: [`${pad}`],
  }));

  const notes = await Promise.all(HERTZ.map((hertz) => loadAudio(wavOf(hertz))));
  const xylophone = Object.assign(canvas.addComponent(Xylophone), { notes });
  canvas.addComponent(AudioSource).volume = 0.5;
  const player = canvas.addComponent(Animation);
  const state = player.addClip(bounce);
  player.play('bounce');

  input.on(Input.EventType.TOUCH_START, () => {
    if (!xylophone.isMuted) state.speed = state.speed === 2 ? 0.5 : state.speed * 2;
    xylophone.isMuted = false;
    label.string = `Speed × ${state.speed}`;
  });
}

/** A clip that moves the node at `path`. An axis without keys stays as it is. */
function clipOf(name: string, duration: number, path: string, ...axes: Key[][]): AnimationClip {
  const track = new animation.VectorTrack();
  track.path = new animation.TrackPath().toHierarchy(path).toProperty('position');
  axes.forEach((keys, axis) => track.channels()[axis].curve.assignSorted(keys));
  const clip = Object.assign(new AnimationClip(name), { duration });
  clip.addTrack(track);
  return clip;
}

function key(time: number, value: number, easingMethod = 0): Key {
  return [time, { value, easingMethod }];
}

function padX(index: number): number {
  return index * 110 - 165;
}

/** A WAV file of a fading note. A real game gives `loadAudio` the URL of a file. */
function wavOf(hertz: number, rate = 16000, count = 8000): Uint8Array {
  const file = new Uint8Array(44 + 2 * count);
  file.set(new TextEncoder().encode('RIFF....WAVEfmt ....................data'));
  const header = new Uint32Array(file.buffer, 0, 11);
  header.set([file.length - 8], 1);
  header.set([16, 0x10001, rate, 2 * rate, 0x100002], 4);
  header.set([2 * count], 10);
  const sampleAt = (i: number) => Math.sin((2 * Math.PI * hertz * i) / rate) * (1 - i / count) ** 3;
  new Int16Array(file.buffer, 44).set(Array.from({ length: count }, (_, i) => 30000 * sampleAt(i)));
  return file;
}

function addNode(parent: Node, name: string, x = 0, y = 0): Node {
  const node = new Node(name);
  node.setPosition(x, y);
  parent.addChild(node);
  return node;
}
