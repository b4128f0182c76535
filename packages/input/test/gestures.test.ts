import { EventPan, input, Node, v2 } from 'cc';
import { box, finger, useStage } from './stage';

const stage = useStage();
const { heard } = stage;
const { TAP, DOUBLE_TAP, LONG_PRESS, PAN, SWIPE, PINCH, ROTATE } = Node.EventType;
const ALL = [TAP, DOUBLE_TAP, LONG_PRESS, PAN, SWIPE, PINCH, ROTATE];

let pad;
let events;
beforeEach(() => {
  pad = box(stage.canvas, 'pad', 0, 0, 500);
  events = [];
});

function listen(types, node = pad) {
  for (const type of types) {
    node.on(type, (event) => {
      events.push(event);
      stage.log.push([type.replace('gesture-', ''), event.phase].join(' ').trim());
    });
  }
}

/** Puts a finger down in the middle, and moves it by (dx, dy) in each of some frames. */
async function stroke(dx, dy, frames, lift = true) {
  await stage.touch('start', finger());
  for (let i = 1; i <= frames; i++) await stage.touch('move', finger(400 + dx * i, 300 + dy * i));
  if (lift) await stage.touch('end', finger(400 + dx * frames, 300 + dy * frames));
}

describe('taps', () => {
  test('a tap comes as the finger lifts, tells where, and bubbles from the touched node', async () => {
    const child = box(pad, 'child');
    child.on('touchstart', () => {});
    listen([TAP]);
    await stroke(3, 0, 2);
    expect(heard()).toEqual(['tap']);
    expect([events[0].target, events[0].getUILocation()]).toEqual([child, v2(406, 300)]);
  });

  test('the mouse taps too', async () => {
    listen([TAP]);
    await stage.mouse('down', 400, 300);
    await stage.mouse('up', 400, 300);
    expect(heard()).toEqual(['tap']);
  });

  test('a double tap replaces both taps, and a single one waits to be sure', async () => {
    listen(ALL);
    await stage.tap(400, 300);
    await stage.tap(410, 300);
    stage.step(60);
    expect(heard()).toEqual(['double-tap']);
    await stage.tap(400, 300);
    stage.step(17);
    expect(heard()).toEqual([]);
    stage.step();
    expect(heard()).toEqual(['tap']);
  });

  test('two taps that are far apart are two taps', async () => {
    listen(ALL);
    await stage.tap(400, 300);
    await stage.tap(500, 300);
    stage.step(30);
    expect(heard()).toEqual(['tap', 'tap']);
  });

  test('a tap that a drag follows is still a tap', async () => {
    listen([TAP, DOUBLE_TAP, PAN]);
    await stage.tap(400, 300);
    await stroke(20, 0, 1);
    expect(heard()).toEqual(['tap', 'pan start', 'pan end']);
  });

  test('a long press comes after half a second of game time, and is neither a tap nor a pan', async () => {
    listen(ALL);
    await stage.touch('start', finger());
    stage.step(28);
    expect(heard()).toEqual([]);
    stage.step();
    await stage.touch('move', finger(500));
    await stage.touch('end', finger(500));
    stage.step(30);
    expect(heard()).toEqual(['long-press']);
  });

  test('a cancelled touch is no tap', async () => {
    listen(ALL);
    await stage.touch('start', finger());
    await stage.touch('cancel', finger());
    await stage.touch('start', finger());
    input.cancelTouch(pad, 0);
    await stage.touch('end', finger());
    stage.step(60);
    expect(heard()).toEqual([]);
  });

  test('two fingers on two buttons tap both', async () => {
    for (const x of [-100, 100]) listen([TAP], box(pad, 'button', x));
    await stage.touch('start', finger(300), finger(500, 300, 1));
    await stage.touch('end', finger(300), finger(500, 300, 1));
    expect(heard()).toEqual(['tap', 'tap']);
  });
});

describe('strokes', () => {
  test('a slow drag is a pan whose deltas add up, and no tap or swipe', async () => {
    listen(ALL);
    await stroke(2, 0, 40);
    stage.step(30);
    expect([...new Set(heard())]).toEqual(['pan start', 'pan move', 'pan end']);
    const last = events.at(-1);
    expect(last).toBeInstanceOf(EventPan);
    expect(last.translation).toEqual(v2(80, 0));
    expect(events.reduce((sum, { delta }) => sum + delta.x, 0)).toBe(80);
    expect(last.velocity.x).toBeCloseTo(120, 0);
  });

  test('a drag that returns to its start is no tap', async () => {
    listen([TAP]);
    await stroke(30, 0, 1, false);
    await stage.touch('end', finger());
    expect(heard()).toEqual([]);
  });

  test.each([
    ['right', 20, 3],
    ['left', -20, 3],
    ['up', 3, 20],
    ['down', 3, -20],
  ])('a flick %s is a swipe and no pan', async (direction, dx, dy) => {
    listen(ALL);
    await stroke(dx, dy, 4);
    expect(heard()).toEqual(['swipe']);
    expect(events[0].direction).toBe(direction);
    expect(events[0].velocity.x).toBeCloseTo(dx * 60);
  });

  test('a flick is a pan at once where nobody listens for swipes', async () => {
    listen([PAN]);
    await stroke(20, 0, 2);
    expect(heard()).toEqual(['pan start', 'pan move', 'pan end']);
  });

  test('a pan is cancelled when its node is deactivated', async () => {
    listen([PAN]);
    await stroke(20, 0, 1, false);
    pad.active = false;
    expect(heard()).toEqual(['pan start', 'pan cancel']);
  });
});

describe('two fingers', () => {
  const pair = (radius, degrees) => {
    const [x, y] = [Math.cos, Math.sin].map((f) => radius * f((degrees * Math.PI) / 180));
    return [finger(400 - x, 300 - y, 1), finger(400 + x, 300 + y, 2)];
  };

  test('moving apart pinch, and neither rotate, pan nor tap', async () => {
    listen(ALL);
    await stage.touch('start', ...pair(50, 0));
    for (const radius of [52, 75, 150]) await stage.touch('move', ...pair(radius, 0));
    await stage.touch('end', ...pair(150, 0));
    stage.step(60);
    expect(heard()).toEqual(['pinch start', 'pinch move', 'pinch end']);
    expect(events.map((e) => [e.scale, e.deltaScale])).toEqual([
      [1.5, 1.5],
      [3, 2],
      [3, 1],
    ]);
    expect(events[1].getLocation()).toEqual(v2(400, 300));
  });

  test('turning rotate, anticlockwise and on past a half turn', async () => {
    listen(ALL);
    await stage.touch('start', ...pair(80, 90));
    for (const degrees of [95, 170, 250, 330]) await stage.touch('move', ...pair(80, degrees));
    await stage.blur();
    expect(heard()).toEqual(['rotate start', 'rotate move', 'rotate move', 'rotate cancel']);
    expect(events.map((e) => Math.round(e.angle))).toEqual([80, 160, 240, 240]);
    expect(events[2].deltaAngle).toBeCloseTo(80);
  });

  test('on two children pinch the ancestor that listens', async () => {
    for (const x of [-100, 100]) listen([TAP], box(pad, 'child', x));
    listen([PINCH]);
    await stage.touch('start', ...pair(100, 0));
    await stage.touch('end', ...pair(130, 0));
    expect(heard()).toEqual(['pinch start', 'pinch end']);
    expect(events[0].target).toBe(pad);
  });

  test('pinch anew when one lifts and comes down again, and make no tap or pan in between', async () => {
    listen(ALL);
    await stage.touch('start', ...pair(50, 0));
    await stage.touch('move', ...pair(100, 0));
    await stage.touch('end', finger(300, 300, 1));
    await stage.touch('move', finger(450, 300, 2));
    stage.step(60);
    await stage.touch('start', finger(400, 300, 1));
    await stage.touch('move', finger(300, 300, 1));
    await stage.touch('end', finger(300, 300, 1));
    await stage.touch('end', finger(450, 300, 2));
    stage.step(60);
    expect(heard()).toEqual(['pinch start', 'pinch end', 'pinch start', 'pinch end']);
    expect(events.map((e) => e.deltaScale)).toEqual([2, 1, 3, 1]);
  });

  test('end a pan when the second comes down', async () => {
    listen([PAN, PINCH]);
    await stroke(20, 0, 1, false);
    await stage.touch('start', finger(300, 300, 1));
    await stage.touch('move', finger(500));
    expect(heard()).toEqual(['pan start', 'pan end', 'pinch start']);
  });
});

test.each([
  ['closed to touches', (node) => (node.touchEnabled = false)],
  ['paused', (node) => node.pauseSystemEvents(false)],
])('an ancestor that is %s takes no gesture from its child', async (_, deafen) => {
  listen([DOUBLE_TAP, SWIPE, PINCH]);
  deafen(pad);
  listen([TAP, PAN], box(pad, 'child'));
  await stage.tap(400, 300);
  await stage.tap(400, 300);
  await stroke(40, 0, 2);
  expect(heard()).toEqual(['tap', 'tap', 'pan start', 'pan move', 'pan end']);
});

describe('thresholds', () => {
  test('can be set, refuse bad values, and are reset with the game', async () => {
    listen([TAP, PAN]);
    input.gestures.slop = 50;
    expect(() => (input.gestures.slop = NaN)).toThrow('input.gestures.slop must be finite');
    await stroke(40, 0, 1);
    expect(heard()).toEqual(['tap']);
    await stage.restart();
    expect(input.gestures.slop).toBe(10);
  });

  test('are CSS pixels, whatever the pixel ratio', async () => {
    await stage.restart({ screen: { width: 400, height: 300, pixelRatio: 2 } });
    listen([TAP, PAN], box(stage.canvas, 'pad'));
    await stroke(18, 0, 1);
    expect(heard()).toEqual(['tap']);
  });
});
