import { jest } from '@jest/globals';
import { Component, EventListenerAsync, Input, input, KeyCode, systemEvent, v2 } from 'cc';
import { box, finger, useStage } from './stage';

const stage = useStage();
const { heard, log } = stage;
const { KEY_DOWN, KEY_PRESSING, KEY_UP, DEVICEMOTION, GAMEPAD_CHANGE, GAMEPAD_INPUT } =
  Input.EventType;

afterEach(() => jest.restoreAllMocks());
const spyOnWarnings = () => jest.spyOn(console, 'warn').mockImplementation(() => {});

describe('the keyboard', () => {
  test.each([
    ['a blur', () => stage.blur()],
    ['hiding the page', () => stage.setHidden(true)],
  ])('%s lets go of a held key once, also for those who poll', async (_, lose) => {
    const keys = new EventListenerAsync();
    keys.addToServer(input.server);
    input.on(KEY_UP, (event) => log.push(event.keyCode));
    await stage.key('down', 'KeyW');
    await lose();
    expect([heard(), keys.isKeyDown(KeyCode.KEY_W)]).toEqual([[KeyCode.KEY_W], false]);
    await stage.key('up', 'KeyW');
    expect(heard()).toEqual([]);
  });

  test('a key that is still held when the focus returns goes down again', async () => {
    await stage.key('down', 'KeyW');
    await stage.blur();
    for (const type of [KEY_DOWN, KEY_PRESSING, KEY_UP]) input.on(type, (event) => log.push(event));
    for (const action of ['repeat', 'repeat', 'up']) await stage.key(action, 'KeyW');
    expect(heard().map((e) => [e.type, e.isPressed])).toEqual([
      [KEY_DOWN, true],
      [KEY_PRESSING, true],
      [KEY_UP, false],
    ]);
  });

  test('every KeyCode but the back button has a browser code', async () => {
    const series = (prefix, items) => [...items].map((item) => prefix + item);
    const codes = [
      ...series('Key', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'),
      ...series('Digit', '0123456789'),
      ...series('Numpad', [
        ...'0123456789',
        'Multiply',
        'Add',
        'Subtract',
        'Decimal',
        'Divide',
        'Enter',
      ]),
      ...series('F', [...'123456789', 10, 11, 12]),
      ...series('Arrow', ['Left', 'Right', 'Up', 'Down']),
      ...['Shift', 'Control', 'Alt', 'Bracket'].flatMap((key) => series(key, ['Left', 'Right'])),
      ...'Backspace Tab Enter Pause CapsLock Escape Space PageUp PageDown End Home Insert Delete'.split(
        ' ',
      ),
      ...'NumLock ScrollLock Semicolon Equal Comma Minus Period Slash Backquote Backslash Quote'.split(
        ' ',
      ),
    ];
    input.on(KEY_DOWN, (event) => log.push(KeyCode[event.keyCode]));
    for (const code of codes) input.emitter.key('down', code);
    stage.step();
    const names = Object.keys(KeyCode).filter((name) => isNaN(name));
    expect(names.filter((name) => !log.includes(name))).toEqual(['NONE', 'MOBILE_BACK']);
  });

  test('text reaches the server as a char event', async () => {
    input.server.addListener('char', ({ text }) => log.push(text));
    await stage.text('日本語');
    expect(heard()).toEqual(['日本語']);
  });
});

describe('the listeners of input and systemEvent', () => {
  test('go with the component that is their target', async () => {
    const script = box(stage.canvas, 'node').addComponent(class extends Component {});
    for (const source of [input, systemEvent]) source.on(KEY_DOWN, () => log.push('key'), script);
    await stage.key('down', 'KeyA');
    script.node.destroy();
    stage.step();
    await stage.key('down', 'KeyB');
    expect(heard()).toEqual(['key', 'key']);
  });

  test('go with the game, as do the settings', async () => {
    for (const source of [input, systemEvent]) source.on(KEY_DOWN, () => log.push('key'));
    input.server.addListener('keydown', () => log.push('raw'));
    Object.assign(input, { touchModel: 'w3c', gamepadDeadZone: 0.5 });
    await stage.touch('start', finger());
    await stage.restart();
    await stage.key('down', 'KeyA');
    expect([heard(), input.touchModel, input.gamepadDeadZone, input.getTouchCount()]).toEqual([
      [],
      'cocos',
      0.15,
      0,
    ]);
  });

  test('take either spelling of a pointer event', async () => {
    const listener = () => log.push('start');
    for (const source of [input, systemEvent]) source.on('touch-start', listener);
    await stage.tap(1, 1);
    for (const source of [input, systemEvent]) source.off('touchstart', listener);
    await stage.tap(1, 1);
    expect(heard()).toEqual(['start', 'start']);
  });

  test('of a type that never comes get a warning', () => {
    const warn = spyOnWarnings();
    input.on('key-down', () => {});
    expect(warn.mock.calls).toEqual([[expect.stringContaining("never emits 'key-down'")]]);
  });
});

describe('device motion', () => {
  test('that is listened to but not enabled gives one warning, which names the fix', () => {
    const warn = spyOnWarnings();
    systemEvent.on(DEVICEMOTION, () => {});
    stage.step(3);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('setAccelerometerEnabled(true)')]]);
  });

  test('comes no more often than the interval, and with no warning if enabled after listening', () => {
    const warn = spyOnWarnings();
    input.on(DEVICEMOTION, ({ acc }) => log.push(acc.timestamp));
    input.setAccelerometerEnabled(true);
    input.setAccelerometerInterval(50);
    for (let time = 0; time <= 120; time += 20) input.emitter.motion(0, 0, 9.8, time);
    stage.step();
    expect([heard(), warn.mock.calls]).toEqual([[0, 60, 120], []]);
  });
});

describe('gamepads', () => {
  beforeEach(() => {
    input.on(GAMEPAD_CHANGE, ({ gamepad }) => log.push(`${gamepad.deviceId} ${gamepad.connected}`));
    input.on(GAMEPAD_INPUT, () => log.push('input'));
  });

  test('report coming and going, and are at rest once gone', async () => {
    await stage.gamepad(1, { connected: true, buttons: { 0: 1 } });
    const [pad] = input.getGamepads();
    expect(pad.buttonSouth.getValue()).toBe(1);
    await stage.gamepad(1, { connected: false });
    expect([heard(), pad.buttonSouth.getValue(), input.getGamepads()]).toEqual([
      ['1 true', 'input', '1 false'],
      0,
      [],
    ]);
  });

  test('follow the standard layout', async () => {
    const names = 'South East West North L1 R1 L2 R2 Share Options L3 R3'.split(' ');
    const values = names.map((_, i) => 0.25 + i / 16);
    await stage.gamepad(0, { buttons: { ...values, 12: 1, 14: 1 }, axes: [1, 0, 0, -1] });
    const [pad] = input.getGamepads();
    expect(names.map((name) => pad[`button${name}`].getValue())).toEqual(values);
    expect([pad.dpad, pad.leftStick, pad.rightStick].map((each) => each.getValue())).toEqual([
      v2(-1, 1),
      v2(1, 0),
      v2(0, 1),
    ]);
    expect(['left', 'right', 'up', 'down'].map((way) => pad.dpad[way].getValue())).toEqual([
      1, 0, 1, 0,
    ]);
  });

  test('say nothing inside the round dead zone, and rise from 0 at its rim', async () => {
    input.gamepadDeadZone = 0.2;
    await stage.gamepad(0, { axes: [0.1, -0.15], buttons: { 6: 0.1 } });
    expect(heard()).toEqual(['0 true']);
    await stage.gamepad(0, { axes: [0.36, 0.48] });
    expect(heard()).toEqual(['input']);
    expect(input.getGamepads()[0].leftStick.getValue().equals(v2(0.3, -0.4))).toBe(true);
  });
});

test('bad values are refused with their cause, and nothing is delivered', async () => {
  input.server.addListener('*', (event) => log.push(event));
  await expect(stage.touch('start', finger(), finger(NaN, 1, 2))).rejects.toThrow(
    /points must be .* finite x and y/,
  );
  await expect(stage.touch('press', finger())).rejects.toThrow('one of start, move, end, cancel');
  await expect(stage.mouse('down', 1)).rejects.toThrow(
    'y must be a finite number, but got undefined',
  );
  await expect(stage.key('press', 'KeyA')).rejects.toThrow('one of down, repeat, up');
  expect(() => input.emitter.key('down', 65)).toThrow('code must be a string');
  await expect(stage.gamepad(0, { buttons: { 0: 1, 1: 2 } })).rejects.toThrow('from 0 to 1');
  expect(() => (input.touchModel = 'dom')).toThrow(`'cocos' or 'w3c', but got "dom"`);
  expect(() => (input.gamepadDeadZone = 1)).toThrow('below 1');
  expect(() => input.setAccelerometerInterval(-1)).toThrow('0 or more');
  await expect(input.requestPointerLock()).rejects.toThrow('without a canvas');
  stage.step();
  expect(heard()).toEqual([]);
});
