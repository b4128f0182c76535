// NeL's page on its event system, one statement a test. None of this needs a game.
import { jest } from '@jest/globals';
import { KeyCode } from '@copra/core';
import { EventListenerAsync, EventServer, VirtualEmitter } from '@copra/input';

const { ESCAPE, KEY_A } = KeyCode;
let server;
let log;
beforeEach(() => {
  server = new EventServer();
  log = [];
});
afterEach(() => jest.restoreAllMocks());

const emitterOf = (...names) => ({
  submitEvents: (to) => names.forEach((name) => to.postEvent({ type: 'note', name })),
});
const noteName = (event) => log.push(event.name);

describe('events', () => {
  test('are told apart by a unique id, their type', () => {
    server.addListener('note', noteName);
    server.postEvent({ type: 'other', name: 'unheard' });
    server.postEvent({ type: 'note', name: 'heard' });
    server.pump();
    expect(log).toEqual(['heard']);
  });

  test('of your own are any class with a type', () => {
    class Scored {
      type = 'scored';
      points = 5;
    }
    const event = new Scored();
    server.addListener('scored', (heard) => log.push(heard === event));
    server.postEvent(event);
    server.pump();
    expect(log).toEqual([true]);
  });

  test('are predefined for the keyboard, mouse, touch, motion, focus and game devices', () => {
    const devices = new VirtualEmitter();
    server.addEmitter(devices);
    server.addListener('*', (event) => log.push(event.type));
    devices.key('down', 'KeyA');
    devices.text('a');
    devices.mouse('move', 1, 2);
    devices.wheel(1, 2, 3);
    devices.touch('start', { id: 0, x: 1, y: 2 });
    devices.motion(1, 2, 3);
    devices.gamepad(0, { connected: true, buttons: { 0: 1 }, axes: [0, 1] });
    devices.blur();
    server.pump();
    expect(log.join(' ')).toBe(
      'keydown char mouse wheel touch motion gamepad-connection gamepad-button gamepad-axes keyup focus',
    );
  });

  test('without a type, or with a bad field, are refused', () => {
    expect(() => server.postEvent('note')).toThrow('an object whose type is a string');
    expect(() => server.postEvent({ type: 'char', text: 5 })).toThrow(
      "A 'char' event's text must be a string, but got 5.",
    );
  });
});

describe('listeners', () => {
  test('a callback that is added for the char event prints each character', () => {
    server.addListener('char', (event) => log.push(event.text));
    for (const text of 'hi') server.postEvent({ type: 'char', text });
    server.pump();
    expect(log.join('')).toBe('hi');
  });

  test('are stored as pairs of type and listener, so several handle one event and one several types', () => {
    const both = (event) => log.push(`both ${event.type}`);
    for (const type of ['a', 'b', 'b']) server.addListener(type, both);
    server.addListener('a', () => log.push('second'));
    for (const type of 'ab') server.postEvent({ type });
    server.pump();
    server.removeListener('a', both);
    for (const type of 'ab') server.postEvent({ type });
    server.pump();
    expect(log).toEqual(['both a', 'second', 'both b', 'second', 'both b']);
  });

  test('may come and go during a pump: a removed one is not called, an added one hears the next event', () => {
    const added = (event) => log.push(`added ${event.name}`);
    server.addListener('note', () => {
      server.removeListener('note', noteName);
      server.addListener('note', added);
    });
    server.addListener('note', noteName);
    server.addEmitter(emitterOf(1, 2));
    server.pump();
    expect(log).toEqual(['added 2']);
  });

  test('that throw are reported, and cost no other its event', () => {
    const report = jest.spyOn(console, 'error').mockImplementation(() => {});
    server.addListener('note', () => {
      throw new Error('broken');
    });
    server.addListener('note', noteName);
    server.addEmitter(emitterOf(1, 2));
    server.pump();
    expect([log, report.mock.calls.length]).toEqual([[1, 2], 2]);
  });

  test('must be functions, and emitters must have submitEvents', () => {
    expect(() => server.addListener('note', {})).toThrow('must be a function');
    expect(() => server.addEmitter({})).toThrow('submitEvents must be a function');
  });
});

describe('the server', () => {
  beforeEach(() => server.addListener('note', noteName));

  test('keeps events until it is pumped', () => {
    server.postEvent({ type: 'note', name: 1 });
    expect(log).toEqual([]);
    server.pump();
    server.pump();
    expect(log).toEqual([1]);
  });

  test('asks every emitter in order, stacks up their events, and then applies the callbacks', () => {
    server.addEmitter(emitterOf(1, 2));
    server.addEmitter({ submitEvents: () => log.push('asked') });
    server.addEmitter(emitterOf(3));
    server.pump();
    expect(log).toEqual(['asked', 1, 2, 3]);
  });

  test('lets emitters come and go, also during a pump', () => {
    const [leaving, coming] = [emitterOf('leaving'), emitterOf('coming')];
    server.addEmitter({
      submitEvents() {
        server.removeEmitter(leaving);
        server.addEmitter(coming);
      },
    });
    server.addEmitter(leaving);
    server.pump();
    server.pump();
    expect(log).toEqual(['coming']);
  });

  test('delivers what is posted during a pump in that pump, and ignores a pump inside it', () => {
    server.addListener('note', ({ name }) => {
      if (name !== 1) return;
      server.postEvent({ type: 'note', name: 3 });
      server.pump();
      log.push('returned');
    });
    server.addEmitter(emitterOf(1, 2));
    server.pump();
    expect(log).toEqual([1, 'returned', 2, 3]);
  });

  test('turns an endless loop into an error, and works afterwards', () => {
    server.addListener('echo', (event) => server.postEvent(event));
    server.postEvent({ type: 'echo' });
    expect(() => server.pump()).toThrow(/more than 100000 events in one pump, the last a 'echo'/);
    server.postEvent({ type: 'note', name: 1 });
    server.pump();
    expect(log).toEqual([1]);
  });
});

describe('the asynchronous listener', () => {
  let keys;
  let keyboard;
  beforeEach(() => {
    keys = new EventListenerAsync();
    keys.addToServer(server);
    server.addEmitter((keyboard = new VirtualEmitter()));
  });
  const escape = (...actions) => {
    for (const action of actions) keyboard.key(action, 'Escape');
    server.pump();
  };

  test('addToServer listens for key down and key up, and isKeyDown tells which keys are down', () => {
    escape('down');
    expect([keys.isKeyDown(ESCAPE), keys.isKeyDown(KEY_A)]).toEqual([true, false]);
    escape('up');
    expect(keys.isKeyDown(ESCAPE)).toBe(false);
  });

  test('removeFromServer stops listening for both', () => {
    escape('down');
    keys.removeFromServer(server);
    keyboard.key('down', 'KeyA');
    escape('up');
    expect([keys.isKeyDown(ESCAPE), keys.isKeyDown(KEY_A)]).toEqual([true, false]);
  });

  test('isKeyPushed is by default true once, for a key that was pushed and released', () => {
    escape('down', 'repeat');
    expect(keys.isKeyPushed(ESCAPE)).toBe(false);
    escape('up');
    expect([keys.isKeyPushed(ESCAPE), keys.isKeyPushed(ESCAPE)]).toEqual([true, false]);
  });

  test('isKeyPushed(key, false) is true once, from the moment it went down', () => {
    escape('down');
    expect(keys.isKeyPushed(ESCAPE, false)).toBe(true);
    escape('repeat');
    expect(keys.isKeyPushed(ESCAPE, false)).toBe(false);
    escape('up');
    expect(keys.isKeyPushed(ESCAPE)).toBe(false);
  });

  test.each([true, false])('presses between two polls are kept (released: %s)', (released) => {
    escape('down', 'up', 'down', 'up');
    expect([1, 2, 3].map(() => keys.isKeyPushed(ESCAPE, released))).toEqual([true, true, false]);
  });

  test('needs no more of a key event than its keyCode', () => {
    const own = new EventListenerAsync();
    own.addToServer(server);
    server.postEvent({ type: 'keydown', keyCode: KeyCode.SPACE });
    server.postEvent({ type: 'keyup', keyCode: KeyCode.SPACE });
    server.pump();
    expect(own.isKeyPushed(KeyCode.SPACE)).toBe(true);
  });

  test('reset forgets the down states', () => {
    escape('down', 'up', 'down');
    keys.reset();
    expect([keys.isKeyDown(ESCAPE), keys.isKeyPushed(ESCAPE, false)]).toEqual([false, false]);
  });

  test('a main loop pumps until Escape is pushed', () => {
    let laps = 0;
    do {
      server.pump();
      if (++laps === 3) keyboard.key('down', 'Escape');
      if (laps === 5) keyboard.key('up', 'Escape');
    } while (!keys.isKeyPushed(ESCAPE) && laps < 100);
    keys.removeFromServer(server);
    expect(laps).toBe(6);
  });
});
