import fc from 'fast-check';
import { Component, Event, Eventify, EventTarget, Node, observeEvents } from '@copra/core';
import { useRunningScene } from './running-scene';

const world = useRunningScene();

/** The rules of an emitter, written the slow and obvious way. */
class ModelEmitter {
  entries = [];
  on(type, callback, target, once = false) {
    const known = this.entries.some(
      (e) => e.type === type && e.callback === callback && e.target === target,
    );
    if (!known) this.entries.push({ type, callback, target, once });
  }
  once(type, callback, target) {
    this.on(type, callback, target, true);
  }
  off(type, callback, target) {
    const matches = (e) =>
      e.type === type && (!callback || (e.callback === callback && e.target === target));
    this.entries = this.entries.filter((e) => !matches(e));
  }
  targetOff(target) {
    this.entries = this.entries.filter((e) => e.target !== target);
  }
  emit(type) {
    for (const entry of this.entries.filter((e) => e.type === type)) {
      if (!this.entries.includes(entry)) continue;
      if (entry.once) this.off(type, entry.callback, entry.target);
      entry.callback.call(entry.target);
    }
  }
}

test.each([EventTarget, Node, Eventify(class {})])(
  'listeners follow a simple model under any on and off during an emit (%#)',
  (Emitter) => {
    const action = fc.record({
      method: fc.constantFrom(
        'on',
        'on',
        'on',
        'on',
        'once',
        'off',
        'off',
        'emit',
        'emit',
        'targetOff',
        'offType',
      ),
      type: fc.constantFrom('a', 'a', 'a', 'b'),
      callback: fc.nat(11),
      target: fc.nat(2),
    });
    const play = (emitter, script, reactions, crowded) => {
      const log = [];
      const targets = [{ id: 0 }, { id: 1 }, { id: 2 }];
      const act = ({ method, type, callback, target }) => {
        if (method === 'emit') return log.length < 400 && emitter.emit(type);
        if (method === 'offType') return emitter.off(type);
        if (method === 'targetOff') return emitter.targetOff(targets[target]);
        return emitter[method](type, callbacks[callback], targets[target]);
      };
      const callbacks = reactions.map(
        (reaction, i) =>
          function () {
            log.push(`${i}@${this.id}`);
            reaction.forEach(act);
          },
      );
      // Enough listeners for a list to be indexed.
      if (crowded)
        for (const callback of callbacks)
          for (const target of targets) emitter.on('a', callback, target);
      script.forEach(act);
      return log;
    };
    const reactions = fc.array(fc.array(action, { maxLength: 2 }), {
      minLength: 12,
      maxLength: 12,
    });
    const property = fc.property(
      fc.array(action, { maxLength: 50, size: 'max' }),
      reactions,
      fc.boolean(),
      (...input) => {
        expect(play(new Emitter(), ...input)).toEqual(play(new ModelEmitter(), ...input));
      },
    );
    fc.assert(property, { seed: 4, numRuns: 80 });
  },
);

test('off keeps the order of the rest', () => {
  const node = world.add();
  const log = [];
  const listeners = [1, 2, 3, 4].map((n) => node.on('ping', () => log.push(n)));
  node.off('ping', listeners[0]);
  node.emit('ping');
  expect(log).toEqual([2, 3, 4]);
});

test('once works for the changed events', () => {
  const node = world.add();
  const log = [];
  for (const type of ['position-changed', 'transform-changed', 'size-changed'])
    node.once(type, () => log.push(type));
  for (const n of [1, 2]) node.x = node.width = n;
  expect(log).toEqual(['size-changed', 'transform-changed', 'position-changed']);
});

test('stopping immediately skips later listeners and all bubbling', () => {
  const node = world.add('node', world.add('parent'));
  const log = [];
  node.on('ping', (event) => event.stopPropagationImmediate());
  for (const each of [node, node.parent]) each.on('ping', () => log.push(each.name));
  node.dispatchEvent(new Event('ping', true));
  expect(log).toEqual([]);
});

test('removeFromParent keeps listeners', () => {
  const node = world.add();
  node.on('touchstart', () => {});
  node.removeFromParent();
  expect(node.hasEventListener('touchstart')).toBe(true);
});

test('both spellings of a pointer event are one type', () => {
  const node = world.add();
  const log = [];
  const listener = node.on('touch-start', (event) => log.push(event?.type));
  node.dispatchEvent(new Event('touch-start'));
  node.emit('touch-start');
  expect(node.hasEventListener('touchstart')).toBe(true);
  node.off(Node.EventType.TOUCH_START, listener);
  expect([log, node.hasEventListener('touch-start')]).toEqual([['touchstart', undefined], false]);
});

test("emit and dispatchEvent pass a listener's exception to the caller, and stay usable", () => {
  const node = world.add('node', world.add('parent'));
  const log = [];
  const fail = () => {
    throw new Error('oops');
  };
  node.parent.once('ping', fail);
  node.parent.on('ping', () => log.push('heard'));
  expect(() => node.dispatchEvent(new Event('ping', true))).toThrow('oops');
  node.once('ping', fail);
  expect(() => node.emit('ping')).toThrow('oops');
  node.dispatchEvent(new Event('ping', true));
  expect([log, world.errors]).toEqual([['heard'], []]);
});

test('a listener that is no function is refused', () => {
  const node = world.add();
  expect(() => node.on('ping', undefined)).toThrow(/listener of 'ping' must be a function/);
  expect(() => node.on(undefined, () => {})).toThrow(/event type must be a string/);
  expect(node.hasEventListener('ping')).toBe(false);
});

test('a destroyed component leaves no listener behind on other nodes', () => {
  const [owner, other] = [world.add(), world.add()];
  other.on('touchend', () => {}, owner.addComponent(Component), true);
  expect(other.touchEnabled).toBe(true);
  owner.destroy();
  world.step();
  expect([other.hasEventListener('touchend'), other.touchEnabled]).toEqual([false, false]);
});

test('an observer sees each node that hears an event, until it is stopped', () => {
  const node = world.add('node', world.add('parent'));
  for (const each of [node, node.parent]) each.on('ping', () => {});
  const log = [];
  const stop = observeEvents((source, type, event) =>
    log.push([source.name, type, event.eventPhase]),
  );
  node.dispatchEvent(new Event('ping', true));
  stop();
  node.dispatchEvent(new Event('ping', true));
  expect(log).toEqual([
    ['node', 'ping', 2],
    ['parent', 'ping', 3],
  ]);
});

test('a capturing listener is heard whatever capturing listeners have come and gone elsewhere', () => {
  const types = ['touchstart', 'mousedown'];
  const edit = fc.tuple(
    fc.constantFrom('on', 'once', 'off', 'offAll', 'dispatch', 'destroy'),
    fc.constantFrom(...types),
  );
  fc.assert(
    fc.property(fc.array(edit), (edits) => {
      const [parent, child] = [new Node(), new Node()];
      child.parent = parent;
      const phases = [];
      parent.on('touchstart', (event) => phases.push(event.eventPhase), null, true);
      let other = new Node();
      const listener = () => {};
      for (const [action, type] of edits) {
        if (action === 'offAll') other.off(type);
        else if (action === 'dispatch') other.dispatchEvent(new Event(type));
        else if (action !== 'destroy') other[action](type, listener, null, true);
        else {
          other.destroy();
          world.step();
          other = new Node();
        }
      }
      child.dispatchEvent(new Event('touchstart', true));
      expect(phases).toEqual([Event.CAPTURING_PHASE]);
      for (const node of [parent, other]) for (const type of types) node.off(type);
    }),
    { seed: 3 },
  );
});
