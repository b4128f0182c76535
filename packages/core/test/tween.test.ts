import { jest } from '@jest/globals';
import fc from 'fast-check';
import {
  color,
  Component,
  director,
  easing,
  game,
  math,
  Node,
  Quat,
  quat,
  Scene,
  Tween,
  tween,
  tweenProgress,
  v3,
  Vec3,
} from '@copra/core';
import { check, expectClose, number } from './arbitraries';

let scene: Scene;
let errors: string[];

async function startGame(): Promise<void> {
  errors = [];
  await game.init({
    onError: (error, context) => errors.push(`${context}: ${(error as Error).message}`),
  });
  director.runSceneImmediate((scene = new Scene('main')));
}

beforeEach(startGame);
afterEach(() => {
  game.end();
  jest.restoreAllMocks();
  expect(errors).toEqual([]);
});

/** Starts a tween, and plays its first frame, which shows time 0. */
function begin<T extends Tween>(moving: T): T {
  moving.start();
  director.tick(1 / 60);
  return moving;
}

/** Plays frames of the given lengths, and reads a value after each. */
function watch<T>(read: () => T, ...frames: number[]): T[] {
  return frames.map((dt) => (director.tick(dt), read()));
}

function addNode(name: string, parent: Node = scene): Node {
  const node = new Node(name);
  parent.addChild(node);
  return node;
}

describe('time', () => {
  test('call().repeat(3) calls three times', () => {
    const callback = jest.fn();
    begin(tween({}).call(callback).repeat(3));
    director.tick(1);
    expect(callback).toHaveBeenCalledTimes(3);
  });

  test('repeats carry leftover time into the next lap', () => {
    const [some, endless] = [{ x: 0 }, { x: 0 }];
    tween(some).by(0.3, { x: 3 }).repeat(5).start();
    begin(tween(endless).by(0.3, { x: 3 }).repeatForever());
    expectClose(watch(() => [some.x, endless.x], 0.4, 0.7, 1).flat(), [4, 4, 11, 11, 15, 21]);
  });

  test('however time is cut into frames, nested steps reach the same values and calls', () => {
    const play = (frames: number[]) => {
      const state = { x: 0, y: 0, calls: 0 };
      const across = tween()
        .by(0.2503, { x: 1 }, { easing: 'quadIn' })
        .delay(0.1)
        .union()
        .repeat(2);
      const up = tween().to(0.8101, { y: 5 }).set({ y: 1 }).timeScale(2);
      const moving = begin(
        tween(state)
          .parallel(across, up)
          .call(() => state.calls++)
          .union()
          .repeatForever(),
      );
      for (const dt of frames) director.tick(dt);
      moving.stop();
      return state;
    };
    check([fc.array(number(0, 0.9), { maxLength: 12 })], (frames) => {
      expectClose(play(frames), play([frames.reduce((a, b) => a + b, 0)]));
    });
  });

  test('a step ends on the frame that its duration says, exactly at its goal', () => {
    const point = { x: 0.1 };
    const moving = begin(tween(point).to(1, { x: 0.3 }));
    expect(watch(() => moving.running, ...Array(10).fill(0.1)).indexOf(false)).toBe(9);
    expect(point.x).toBe(0.3);
  });

  test('endless laps that take no time run once a frame, and a tween that restarts itself does not hang', () => {
    const [lap, restart] = [jest.fn(), jest.fn(() => again.start())];
    const again: Tween = tween({}).call(restart).start();
    tween({}).delay(1e-12).repeatForever().start();
    begin(tween({}).call(lap).repeatForever());
    director.tick(1);
    expect([lap.mock.calls.length, restart.mock.calls.length]).toEqual([2, 4]);
  });

  test('a tween started by a callback has its first frame at once', () => {
    const point = { x: 0 };
    begin(tween({}).call(() => tween(point).to(1, { x: 10 }).start()));
    expect(watch(() => point.x, 0.5)).toEqual([5]);
  });

  test('timeScale changes the speed while it plays, and start can skip ahead', () => {
    const point = { x: 0 };
    const moving = tween(point).to(10, { x: 10 }).start(2);
    expect(watch(() => point.x, 1, 1)).toEqual([2, 3]);
    moving.timeScale(2);
    expect(watch(() => point.x, 1)).toEqual([5]);
    expect([moving.getTimeScale(), moving.duration]).toEqual([2, 10]);
  });

  test('update gets the ratio, and updateUntil the frame time until it says so', () => {
    const log: unknown[] = [];
    begin(
      tween({})
        .update(1, (_, ratio, tag) => log.push(tag + ratio), 'r')
        .updateUntil((_, dt) => log.push(dt) > 5)
        .call(() => log.push('end')),
    );
    watch(() => 0, 0.5, 0.75, 1, 2, 3);
    expect(log).toEqual(['r0', 'r0.5', 'r1', 0.25, 1, 2, 'end']);
  });
});

describe('values', () => {
  test('a tweened rotation stays normalised, even from q to -q', () => {
    const [door, plain] = [addNode('door'), { q: quat() }];
    tween(plain)
      .to(1, { q: quat(0, 0, 0, -1) })
      .start();
    begin(tween(door).to(1, { rotation: Quat.fromEuler(quat(), 0, 170, 0) }));
    expectClose(
      watch(() => [door.rotation.length(), plain.q.length()], 0.25, 0.25).flat(),
      [1, 1, 1, 1],
    );
  });

  test('by turns a rotation further, and its reverse turns it back', () => {
    const door = addNode('door');
    door.angle = 20;
    begin(
      tween(door)
        .by(1, { rotation: Quat.fromAngleZ(quat(), 30) })
        .id(1)
        .reverse(1),
    );
    expectClose(
      watch(() => door.eulerAngles.z, 1, 1),
      [50, 20],
    );
  });

  test('colours, strings and arrays move too, and the old value is never written to', () => {
    const look = {
      tint: Object.freeze(color(0, 0, 0, 0)),
      text: '10',
      price: '$1.00',
      list: [0, 10],
    };
    const price = { value: 2, toFixed: 2, convert: (text: string) => text.slice(1) };
    begin(tween(look).to(1, { tint: color(100, 200, 0, 50), text: 21, price, list: [2, 0] }));
    director.tick(0.5);
    expect(look).toEqual({ tint: color(50, 100, 0, 25), text: '16', price: '1.50', list: [1, 5] });
  });

  test('tweens of different parts of one vector do not undo each other', () => {
    const node = addNode('ball');
    tween(node)
      .to(1, { position: { x: 10 } as Vec3 })
      .start();
    begin(tween(node).to(1, { position: { y: 20 } as Vec3 }));
    director.tick(0.5);
    expectClose(node.position, v3(5, 10, 0));
  });

  test('a goal may be a function, or have its own easing, progress and callbacks', () => {
    const point = { x: 0, y: 0, z: 0 };
    const log: unknown[] = [];
    const y = {
      value: 8,
      easing: 'quadIn' as const,
      onStart: (start: unknown) => log.push(start),
      onComplete: () => log.push('complete'),
      onStop: () => log.push('stop'),
    };
    const moving = begin(
      tween(point).to(1, { x: () => 4, y, z: { value: 1, progress: (_, end) => end * 7 } }),
    );
    director.tick(0.5);
    moving.stop();
    expect(point).toEqual({ x: 2, y: 2, z: 7 });
    expect(log).toEqual([{ relative: false, reversed: false, start: 0, end: 8 }, 'stop']);
  });

  test('tweenProgress follows a Bézier curve or goes through knots, and back when reversed', () => {
    const [a, b] = [{ p: v3() }, { p: v3(1, 0, 0) }];
    tween(a)
      .to(1, { p: tweenProgress.bezier(v3(0, 8, 0), v3(8, 8, 0), v3(8, 0, 0)) })
      .start();
    begin(
      tween(b)
        .by(1, { p: tweenProgress.catmullRom(v3(0, 5, 0), v3(3, 0, 0)) })
        .id(1)
        .reverse(1),
    );
    director.tick(0.5);
    expectClose(a.p, v3(4, 6, 0));
    expect(watch(() => b.p.clone(), 0, 0.5, 0.5, 0.5)).toEqual([
      v3(1, 5, 0),
      v3(4, 0, 0),
      v3(1, 5, 0),
      v3(1, 0, 0),
    ]);
  });

  test('every easing runs from 0 to 1 without a jump', () => {
    const { constant, ...curves } = easing;
    expect([constant(), Object.keys(curves).length]).toEqual([0, 43]);
    for (const curve of Object.values(curves)) {
      const values = Array.from({ length: 1001 }, (_, i) => curve(i / 1000));
      expectClose([values[0], values[1000]], [0, 1], 1e-12);
      expect(
        Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i]))),
      ).toBeLessThan(0.05);
    }
    expect(easing.quadOutIn(0.25)).toBe(0.375);
  });
});

describe('composing', () => {
  test('embedded tweens keep their own targets, and a clone plays on another', () => {
    const [a, b, c] = [{ x: 0 }, { x: 0 }, { x: 0 }];
    const both = tween(a).parallel(tween(a).by(1, { x: 1 }), tween(b).by(1, { x: 10 }));
    begin(both.clone(c));
    director.tick(1);
    expect([a.x, b.x, c.x]).toEqual([0, 10, 1]);
  });

  test('reverse undoes the steps in the opposite order, and parallel ones end together', () => {
    const point = { x: 0, y: 0 };
    begin(
      tween(point)
        .by(1, { x: 1 })
        .parallel(tween().by(2, { x: 4 }), tween().by(1, { y: 8 }))
        .reverse(),
    );
    expect(watch(() => [point.x, point.y], 1, 1, 1)).toEqual([
      [-2, 0],
      [-4, -8],
      [-5, -8],
    ]);
  });

  test('reverseTime jumps to the end and plays back to the start', () => {
    const point = { x: 0 };
    begin(tween(point).to(1, { x: 10 }).by(1, { x: 2 }).repeat(2).union().reverseTime());
    expect(watch(() => point.x, 0, 0.5, 1, 1, 1)).toEqual([14, 13, 11, 5, 0]);
  });

  test('union can join only the steps from an id on', () => {
    const log: string[] = [];
    const say = (word: string) => () => log.push(word);
    begin(tween({}).call(say('a')).call(say('b')).id(7).call(say('c')).union(7).repeat(2));
    expect(log.join('')).toBe('abcbc');
  });

  test('a node can be hidden, shown, removed and destroyed', () => {
    const node = addNode('ghost');
    begin(tween(node).hide().delay(1).show().delay(1).removeSelf().destroySelf());
    expect(watch(() => node.isValid && node.visible, 0.5, 1)).toEqual([false, true]);
    director.tick(1);
    expect([node.isValid, scene.children]).toEqual([false, []]);
  });
});

describe('stopping', () => {
  test('a callback that stops or pauses its tween holds back the steps after it', () => {
    const after = jest.fn();
    const stopped: Tween = tween({})
      .parallel(
        tween().call(() => stopped.stop()),
        tween().call(after),
      )
      .call(after)
      .start();
    const paused: Tween = tween({})
      .call(() => paused.pause())
      .call(after);
    begin(paused);
    expect([after.mock.calls.length, paused.running]).toEqual([0, false]);
    paused.resume();
    expect(watch(() => after.mock.calls.length, 1, 1)).toEqual([1, 1]);
  });

  test('pausing a target and pausing a tween are undone separately', () => {
    const point = { x: 0, y: 0 };
    tween(point).to(4, { x: 4 }).start();
    begin(tween(point).to(4, { y: 4 })).pause();
    Tween.pauseAllByTarget(point);
    director.tick(1);
    Tween.resumeAllByTarget(point);
    director.tick(1);
    expect(point).toEqual({ x: 1, y: 0 });
  });

  test('a tween ends when its target is destroyed, be that a component or an embedded target', () => {
    class Meter extends Component {
      level = 0;
    }
    const meter = addNode('meter').addComponent(Meter);
    const other = addNode('other');
    const after = jest.fn();
    tween({})
      .then(tween(other).to(2, { angle: 90 }))
      .call(after)
      .start();
    const moving = begin(tween(meter).to(2, { level: 2 }));
    meter.node.destroy();
    other.destroy();
    expect(watch(() => meter.level, 1, 1)).toEqual([1, 1]);
    expect([moving.running, after.mock.calls.length]).toEqual([false, 1]);
  });

  test('deactivating a parent pauses the tween, but one started on an inactive node plays', () => {
    const child = addNode('child', addNode('parent'));
    begin(tween(child).to(4, { angle: 4 }));
    child.parent!.active = false;
    begin(
      tween(child)
        .delay(1)
        .call(() => (child.parent!.active = true)),
    );
    expect(watch(() => child.angle, 1, 1)).toEqual([0, 1]);
  });

  test('100,000 tweens stop one by one, by tag, or all at once', () => {
    const [shared, callback] = [{}, jest.fn()];
    const tweens = Array.from({ length: 100_000 }, (_, i) =>
      tween(shared).tag(i).call(callback).start(),
    );
    for (let i = 0; i < 40_000; i++) {
      tweens[i].stop();
      Tween.stopAllByTag(i + 40_000);
    }
    expect(Tween.getRunningCount(shared)).toBe(20_000);
    Tween.stopAll();
    director.tick(1);
    expect(callback).not.toHaveBeenCalled();
  });

  test('ending the game ends its tweens and forgets its random generator', async () => {
    const point = { x: 0 };
    const moving = begin(tween(point).to(1, { x: 1 }));
    math.setRandGenerator(() => 1.5);
    expect(math.randomRangeInt(0, 10)).toBe(15);
    game.end();
    await startGame();
    director.tick(1);
    expect([moving.running, point.x, math.random() < 1]).toEqual([false, 0, true]);
    begin(moving);
    expect(watch(() => point.x, 1)).toEqual([1]);
  });
});

describe('failure', () => {
  test('a callback that throws is reported with the node, and the tween carries on', () => {
    const coin = addNode('coin');
    begin(
      tween(coin)
        .call(() => {
          throw new Error('oops');
        })
        .set({ angle: 5 }),
    );
    expect([errors.pop(), coin.angle]).toEqual(["main/coin: A tween's callback: oops", 5]);
  });

  test('a goal that is not finite is reported once, and changes nothing', () => {
    const coin = addNode('coin');
    const moving = begin(tween(coin).to(1, { angle: 9, position: v3(1, NaN, 0) }));
    director.tick(1);
    expect(errors.pop()).toMatch(/^main\/coin.*position\.y must go between finite numbers/);
    expect([moving.running, coin.angle, coin.position.x]).toEqual([false, 0, 0]);
  });

  test('bad arguments are refused where they are passed, and add no step', () => {
    const moving = tween(addNode('coin')).delay(1);
    expect(() => moving.delay(NaN)).toThrow('main/coin: The time for delay() must be');
    expect(() => moving.to(1, {}, { easing: 'toString' as never })).toThrow("no easing 'toString'");
    expect(() => moving.repeat(-1)).toThrow('repeat()');
    expect(() => moving.timeScale(-1)).toThrow('timeScale');
    expect(() => moving.call('open' as never)).toThrow('a function');
    expect(() => moving.union(3)).toThrow('union()');
    expect(() => moving.reverse(3)).toThrow('reverse()');
    expect(() => moving.reverseTime(tween().delay(1).repeatForever())).toThrow('finite');
    expect(() => tween({}).hide()).toThrow('a Node');
    expect(() => tween({}).repeat(2)).toThrow('steps before repeat()');
    expect(moving.duration).toBe(1);
  });

  test('awaiting a tween rejects instead of hanging', async () => {
    await expect(Promise.resolve(tween({}))).rejects.toThrow('cannot be awaited');
  });

  test('a missing property, a missing target and a reversed to() each give a warning', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    begin(tween(addNode('coin')).to(1, { opacity: 0 } as never));
    tween().start();
    tween({ x: 0 }).to(1, { x: 1 }).reverse();
    expect(warn.mock.calls.join('\n')).toMatch(
      /main\/coin.*'opacity'.*\n.*without a target.*\n.*Use by\(\)/,
    );
  });
});
