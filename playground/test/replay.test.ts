import * as cc from 'cc';
import { createTestGame } from 'cc/testing';
import { findDifference } from '../src/sandbox/difference';
import { describeNodes, GameTimers, launch } from '../src/sandbox/repeatable';

let host;
beforeEach(async () => (host = await createTestGame({ physics: false })));
afterEach(() => host.end());

const outcome = (error = null) => ({ error, events: [], nodes: describeNodes() });

function add(type) {
  const node = new cc.Node('Thing');
  cc.director.getScene().addChild(node);
  return node.addComponent(type);
}

test('a replay that throws has not matched', () => {
  expect(findDifference(outcome(), outcome())).toBeNull();
  expect(findDifference(outcome('Error: tap'), outcome())).toContain('threw “Error: tap”');
});

test.each([
  ['a text', cc.Label, (it) => (it.string = '-500'), 'text "-500"'],
  ['a colour', cc.Sprite, (it) => (it.color = cc.Color.RED), '#ff0000ff'],
  ['an opacity', cc.UIOpacity, (it) => (it.opacity = 7), 'opacity 7'],
  ['a toggle', cc.Toggle, (it) => (it.isChecked = false), 'unchecked'],
  ['a progress', cc.ProgressBar, (it) => (it.progress = 0.75), '0.75'],
  ['a disabled component', cc.Label, (it) => (it.enabled = false), 'nothing to show'],
  ['a hidden node', cc.Label, (it) => (it.node.visible = false), 'visible = false'],
  ['a fill', cc.Sprite, (it) => Object.assign(it, { type: 3, fillRange: 0.25 }), 'range 0.25'],
  ['a position', cc.Label, (it) => (it.node.x = 1), 'position'],
])('a replay differs in %s', (_, type, change, message) => {
  const component = add(type);
  const recorded = outcome();
  change(component);
  expect(findDifference(outcome(), recorded)).toContain(message);
});

test('a label is compared among thousands of nodes too', () => {
  for (let i = 0; i < 3001; i++) host.scene.addChild(new cc.Node());
  add(cc.Label).string = 'score';
  expect(describeNodes().filter(({ shows }) => shows.includes('score'))).toHaveLength(1);
});

test('timers work while the scene is built, and then follow the frames', async () => {
  const timers = new GameTimers();
  const { setTimeout, setInterval, clearInterval } = timers.functions;
  await launch(() => new Promise((resolve) => setTimeout(resolve, 20)), timers);
  const calls = [];
  const interval = setInterval(() => calls.push('interval'), 200);
  setTimeout((text) => calls.push(text), 300, 'timeout');
  host.step(4, 0.125);
  clearInterval(interval);
  host.step(4, 0.125);
  expect(calls).toEqual(['interval', 'timeout', 'interval']);
});

test('in a replay, a listener that awaits goes on before the next frame', async () => {
  const recorder = cc.recordInput();
  await host.key('down', 'KeyA');
  const recording = recorder.stop();
  const frames = [];
  cc.input.on(cc.Input.EventType.KEY_DOWN, async () => {
    frames.push(cc.director.getTotalFrames());
    await Promise.resolve();
    frames.push(cc.director.getTotalFrames());
  });
  await host.replayAsync(recording);
  expect(frames).toEqual([frames[0], frames[0]]);
});
