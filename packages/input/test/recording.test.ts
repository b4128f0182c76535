import { readFileSync } from 'node:fs';
import {
  Component,
  director,
  Game,
  game,
  Input,
  input,
  Node,
  parseRecording,
  recordInput,
  replayInput,
  screen,
  view,
} from 'cc';
import { box, finger, HOVER, TOUCH, useStage } from './stage';

const stage = useStage();
const { heard, log } = stage;
const text = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8');

/** A node that can be dragged and drifts by itself, and a log of everything. */
function build() {
  const node = box(stage.canvas, 'node');
  node.addComponent(
    class extends Component {
      update(dt) {
        this.node.angle += dt;
      }
    },
  );
  node.on('touchmove', (event) => (node.x += event.getUIDelta().x));
  const firstFrame = director.getTotalFrames();
  const note = (event) =>
    log.push(
      [director.getTotalFrames() - firstFrame, event.type, event.getUILocation?.().x]
        .join(' ')
        .trim(),
    );
  for (const type of [...TOUCH, ...HOVER, 'mousewheel', Node.EventType.LONG_PRESS])
    node.on(type, note);
  for (const type of Object.values(Input.EventType)) input.on(type, note);
  input.server.addListener('char', (event) => log.push(event.text));
  game.on(Game.EVENT_HIDE, () => log.push('hide'));
  input.setAccelerometerEnabled(true);
  return node;
}

const VERSION_1 = [
  '0 touchstart 400',
  '1 touchend 410.5',
  '3 mouse-enter-window 420',
  '3 mouseenter 420',
  '3 mousewheel 420',
  '3 keydown',
  'é',
  '3 devicemotion-permission',
  '3 devicemotion',
  '3 gamepad-change',
  '3 gamepad-input',
  '3 gamepad-input',
  '4 keyup',
  '4 mouseleave 1680',
  '4 mouse-leave-window 1680',
  'hide',
];

test('a replay gives the same events, in the same frames, and the same node state', async () => {
  const original = build();
  const recorder = recordInput();
  await stage.mouse('move', 410, 300);
  await stage.touch('start', finger(), finger(50, 50, 1));
  stage.step(7, 0.1);
  await stage.touch('move', finger(433.3));
  stage.resize(500, 400, 2);
  await stage.key('down', 'KeyW');
  input.emitter.gamepad(0, { axes: [0.5, 0] });
  stage.step(3, 1 / 144);
  await stage.motion(1, 2, 3);
  stage.setHidden(true);
  const saved = JSON.stringify(recorder.stop());
  const expected = [heard(), original.x, original.angle, view.getVisibleSize()];
  expect(expected[0]).toContain('6 gesture-long-press 400');

  await stage.restart();
  const copy = build();
  stage.replay(saved);
  expect([heard(), copy.x, copy.angle, view.getVisibleSize()]).toEqual(expected);
});

test('input that a script makes is recorded, and not doubled by the replay', async () => {
  const addPad = () => {
    box(stage.canvas, 'pad').on('touchstart', () => input.emitter.key('down', 'Space'));
    input.on('keydown', () => log.push('jump'));
  };
  addPad();
  const recorder = recordInput();
  await stage.tap(400, 300);
  const recording = recorder.stop();
  await stage.restart();
  addPad();
  stage.replay(recording);
  expect(heard()).toEqual(['jump']);
  await stage.key('down', 'KeyA');
  expect(heard()).toEqual(['jump']);
});

test('a script that answers a resize with a design resolution keeps it in the replay', async () => {
  const respond = () => view.on('canvas-resize', () => view.setDesignResolutionSize(100, 200));
  const recorder = recordInput();
  respond();
  stage.resize(300, 600);
  const recording = recorder.stop();
  await stage.restart();
  respond();
  stage.replay(recording);
  expect(view.getDesignResolutionSize().width).toBe(100);
});

test.each([
  ['as it is', text],
  ['with a byte order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['as data', JSON.parse(text)],
])('a recording of version 1 plays %s', (_, recording) => {
  const node = build();
  stage.replay(recording);
  expect(heard()).toEqual(VERSION_1);
  expect([node.angle, screen.windowSize.width]).toEqual([expect.closeTo(0.302), 200]);
});

test('a replay can be stepped and stopped, and shuts other devices out meanwhile', () => {
  build();
  const replay = replayInput(text);
  expect([replay.nextDt, replay.step(), replay.frame, input.isReplaying]).toEqual([
    0.016,
    true,
    1,
    true,
  ]);
  expect(() => replayInput(text)).toThrow('being replayed already');
  input.emitter.key('down', 'KeyZ');
  input.server.pump();
  replay.stop();
  expect([replay.step(), input.isReplaying]).toEqual([false, false]);
  expect(heard()).toEqual(['0 touchstart 400', '1 touchcancel 400']);
});

test('stopping a replay lets go of the keys and gamepads that it has left down', async () => {
  const recorder = recordInput();
  await stage.key('down', 'KeyW');
  await stage.gamepad(0, { buttons: { 0: 1 } });
  const recording = recorder.stop();
  await stage.restart();
  const replay = replayInput(recording);
  while (replay.step());
  const [pad] = input.getGamepads();
  input.on('keyup', ({ keyCode }) => log.push(keyCode));
  expect(pad.buttonSouth.getValue()).toBe(1);
  replay.stop();
  expect([heard(), pad.buttonSouth.getValue(), input.getGamepads()]).toEqual([[87], 0, []]);
});

test('a recording outlives a game that its last input ended', async () => {
  const addQuit = () => box(stage.canvas, 'quit').on('touchend', () => game.end());
  addQuit();
  const recorder = recordInput();
  await stage.tap(400, 300);
  const recording = recorder.stop();
  await stage.restart();
  addQuit();
  stage.replay(recording);
  expect(game.inited).toBe(false);
});

test('a replay in a test throws what a script threw, at that frame', () => {
  build().on('touchend', () => {
    throw new Error('the bug');
  });
  expect(() => stage.replay(text)).toThrow('the bug');
  expect([heard(), input.isReplaying]).toEqual([VERSION_1.slice(0, 2), false]);
});

const changed = (change) => {
  const recording = JSON.parse(text);
  change(recording);
  return recording;
};

test.each([
  ['that is cut short', () => text.slice(0, 300), 'it is not JSON'],
  ['that is empty', () => '', 'it is not JSON'],
  ['saved as UTF-16', () => Buffer.from(text, 'utf16le').toString(), 'Save it as UTF-8'],
  ['read as bytes', () => Buffer.from(text), "Read the file as 'utf8'"],
  ['that is null', () => null, 'format must be "copra-recording"'],
  ['from a newer Copra', () => changed((r) => (r.version = 2)), 'version, 2, is newer'],
  ['without a version', () => changed((r) => delete r.version), 'version must be 1'],
  ['without a screen', () => changed((r) => delete r.screen), 'screen.width must be'],
  ['with a negative time', () => changed((r) => (r.frames[2].dt = -1)), 'frames[2].dt must be'],
  ['with a null frame', () => changed((r) => r.frames.push(null)), 'frames[4].dt must be'],
  [
    'with a bad last event',
    () => changed((r) => (r.after[3].hidden = 1)),
    'after[3].hidden must be',
  ],
  [
    'with text for a number',
    () => changed((r) => (r.frames[3].before[0].x = '1')),
    'frames[3].before[0].x must be a finite number, but got "1"',
  ],
  [
    'with an unknown event',
    () => changed((r) => (r.frames[3].during[1].type = 'constructor')),
    'frames[3].during[1].type must be',
  ],
  [
    'with too many frames',
    () => changed((r) => (r.frames = Array(500_001).fill({ dt: 0 }))),
    'the limit is 500000',
  ],
  ['of too many characters', () => ' '.repeat(2 ** 27 + 1), 'too large'],
])('a recording %s is refused with the cause, before anything is played', (_, make, cause) => {
  const node = build();
  expect(() => parseRecording(make())).toThrow(cause);
  expect(() => stage.replay(make())).toThrow(cause);
  expect([heard(), node.angle, screen.devicePixelRatio, input.isReplaying]).toEqual([
    [],
    0,
    1,
    false,
  ]);
});

test('recorders that overlap each keep their own frames', () => {
  const first = recordInput();
  stage.step(2);
  const second = recordInput();
  stage.step(1);
  first.stop();
  stage.step(4);
  expect([first, second].map((recorder) => recorder.stop().frames.length)).toEqual([3, 5]);
});
