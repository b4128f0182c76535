import fc from 'fast-check';
import {
  _decorator,
  BitMask,
  CCInteger,
  Component,
  director,
  Enum,
  EventHandler,
  getClassMetadata,
  instantiate,
  js,
  Node,
  NodePool,
  Prefab,
  v3,
} from '@copra/core';
import { useRunningScene } from './running-scene';

const { ccclass, disallowMultiple, menu, property, requireComponent, type } = _decorator;
const world = useRunningScene();

describe('adding', () => {
  test.each([
    [class Plain {}, /needs a class that extends Component, but got Plain/],
    [Node, /needs a class that extends Component, but got Node/],
    [undefined, /import cycle/],
    ['Nope', /no class is registered as 'Nope'/],
  ])('something that is no component is refused (%#)', (given, message) => {
    const node = world.add();
    expect(() => node.addComponent(given)).toThrow(message);
    expect(node.components).toEqual([]);
  });

  test('disallowMultiple covers subclasses, and a refusal adds no required component', () => {
    class Helper extends Component {}
    @disallowMultiple
    class Engine extends Component {}
    @requireComponent(Helper)
    class Turbo extends Engine {}
    const node = world.add();
    const engine = node.addComponent(Engine);
    expect(() => node.addComponent(Turbo)).toThrow(/only one Engine/);
    expect(node.components).toEqual([engine]);
  });

  test('registering a name again replaces the class', () => {
    const define = () => {
      @ccclass('Live')
      class Live extends Component {}
      return Live;
    };
    define();
    const second = define();
    expect(world.add().addComponent('Live')).toBeInstanceOf(second);
    expect(js.getClassByName('Live')).toBe(second);
  });
});

describe('lifecycle', () => {
  test('an exception is reported with its path, and the others still run', () => {
    class Broken extends Component {
      update() {
        throw new Error('oops');
      }
    }
    let updates = 0;
    class Sound extends Component {
      update() {
        updates++;
      }
    }
    world.add('Coin').addComponent(Broken);
    world.add().addComponent(Sound);
    world.step(2);
    expect(updates).toBe(2);
    expect(world.errors.map(([, context]) => context)).toEqual(
      Array(2).fill('main/Coin: Broken.update'),
    );
  });

  test('callbacks keep their grammar whatever scripts do from inside them', () => {
    const action = fc.tuple(
      fc.constantFrom('on', 'off', 'enable', 'disable', 'move', 'destroy', 'frame', 'frame'),
      fc.nat(5),
      fc.nat(5),
    );
    const actions = fc.array(action, { maxLength: 40, size: 'max' });
    const property = fc.property(actions, actions, (script, reactions) => {
      const pending = [...reactions];
      const act = ([what, which, other]) => {
        const [node, parent] = [nodes[which], nodes[other]];
        if (what === 'on' || what === 'off') node.active = what === 'on';
        if (what === 'enable' || what === 'disable') scripts[which].enabled = what === 'enable';
        if (what === 'destroy' && other === 0) node.destroy();
        const movable =
          [node, parent].every((each) => !leaving.has(each)) && !parent.isChildOf(node);
        if (what === 'move' && movable) node.parent = parent;
      };
      class Script extends Component {
        log = '';
      }
      const letters = {
        onLoad: 'L',
        onEnable: 'E',
        start: 'S',
        update: 'U',
        onDisable: 'D',
        onDestroy: 'X',
      };
      for (const [hook, letter] of Object.entries(letters)) {
        Script.prototype[hook] = function () {
          this.log += letter;
          if (pending.length > 0) act(pending.pop());
        };
      }
      const root = new Node();
      const nodes = Array.from({ length: 6 }, () => world.add('node', root));
      const leaving = new Set();
      for (const node of nodes) node.on('node-destroyed', () => leaving.add(node));
      const scripts = nodes.map((node) => node.addComponent(Script));
      world.scene.addChild(root);
      for (const each of script)
        if (each[0] === 'frame') world.step();
        else act(each);
      pending.length = 0;
      for (const { log, enabledInHierarchy, isValid } of scripts) {
        if (isValid) expect(/E[SU]*$/.test(log)).toBe(enabledInHierarchy);
      }
      root.destroy();
      world.step();
      for (const { log } of scripts) expect(log).toMatch(/^(L(ED)*(ESU*D(EU*D)*)?X)?$/);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
    expect(world.errors).toEqual([]);
  });
});

describe('timers', () => {
  test('scheduleOnce from inside its own callback runs again', () => {
    const script = world.add().addComponent(Component);
    let calls = 0;
    const again = () => ++calls < 3 && script.scheduleOnce(again, 0.1);
    script.scheduleOnce(again, 0.1);
    world.step(60);
    expect(calls).toBe(3);
  });

  test('a timer set on a disabled component waits', () => {
    const script = world.add().addComponent(Component);
    let calls = 0;
    script.enabled = false;
    script.scheduleOnce(() => calls++);
    world.step(10);
    expect(calls).toBe(0);
    script.enabled = true;
    world.step(2);
    expect(calls).toBe(1);
  });

  test('a bad callback or interval is refused', () => {
    const script = world.add('Coin').addComponent(Component);
    expect(() => script.schedule(undefined)).toThrow(/main\/Coin: a timer's callback/);
    expect(() => script.schedule(() => {}, -1)).toThrow(/interval must be/);
    expect(() => script.scheduleOnce(() => {}, NaN)).toThrow(/delay must be/);
  });

  test("the scheduler's time scale speeds timers up", () => {
    let calls = 0;
    director.getScheduler().setTimeScale(2);
    world
      .add()
      .addComponent(Component)
      .schedule(() => calls++, 0.19);
    world.step(61);
    expect(calls).toBe(10);
  });
});

describe('decorators', () => {
  test('every form of property, and the editor hints, are kept as metadata', () => {
    const Speed = Enum({ Slow: -1, Fast: -1 });
    class Base extends Component {
      @property plain = 1;
    }
    @menu('Tools/Forms')
    class Forms extends Base {
      @property() called = 1;
      @property(CCInteger) whole = 1;
      @property([Node]) list = [];
      @property(Speed) speed = Speed.Fast;
      @property({ type: Node, tooltip: 'The goal' }) goal = null;
      @type(Node) typed = null;
      @property get derived() {
        return 1;
      }
    }
    const metadata = getClassMetadata(Forms);
    expect(metadata.menu).toBe('Tools/Forms');
    expect(Object.fromEntries(metadata.properties)).toEqual({
      plain: { serializable: true },
      called: { serializable: true },
      whole: { serializable: true, type: CCInteger },
      list: { serializable: true, type: [Node] },
      speed: { serializable: true, type: Speed },
      goal: { serializable: true, type: Node, tooltip: 'The goal' },
      typed: { serializable: true, type: Node },
      derived: { serializable: false },
    });
  });

  test('Enum and BitMask number the members that are -1', () => {
    const Kind = Enum({ A: -1, B: 5, C: -1 });
    expect([{ ...Kind }, Kind[6]]).toEqual([{ A: 0, B: 5, C: 6 }, 'C']);
    expect({ ...BitMask({ A: -1, B: -1, C: -1 }) }).toEqual({ A: 1, B: 2, C: 4 });
  });
});

describe('copies', () => {
  test('a prefab keeps the node as it was, with nested data and handlers remapped', () => {
    @ccclass('Wave')
    class Wave {
      @property size = 1;
    }
    class Spawner extends Component {
      @property([Wave]) waves = [];
      @property settings = { origin: v3() };
      @property([EventHandler]) handlers = [];
      @property({ serializable: false }) spawned = 0;
    }
    const source = world.add('source');
    source.setContentSize(30, 40);
    source.visible = false;
    const spawner = source.addComponent(Spawner);
    spawner.waves = [Object.assign(new Wave(), { size: 9 })];
    spawner.handlers = [Object.assign(new EventHandler(), { target: source })];
    spawner.settings.origin.x = spawner.spawned = 3;
    const prefab = Prefab.fromNode(source);
    spawner.waves[0].size = spawner.settings.origin.x = source.width = 0;

    const node = instantiate(prefab);
    const copy = node.getComponent(Spawner);
    expect([node.width, node.visible, copy.spawned]).toEqual([30, false, 0]);
    expect([copy.waves[0].size, copy.settings.origin.x]).toEqual([9, 3]);
    expect(copy.handlers[0].target).toBe(node);
  });

  test('instantiate says what it cannot copy', () => {
    expect(() => instantiate(null)).toThrow(/but got null/);
    expect(() => instantiate(new Prefab())).toThrow(/a prefab without data/);
  });

  test('a pool tells its handler, holds a node once, and skips destroyed ones', () => {
    const log = [];
    class Bullet extends Component {
      unuse = () => log.push('unuse');
      reuse = (args) => log.push(args);
    }
    const pool = new NodePool(Bullet);
    const [kept, lost] = [world.add(), world.add()];
    kept.addComponent(Bullet);
    for (const node of [kept, kept, lost]) pool.put(node);
    expect([pool.size(), kept.parent]).toEqual([2, null]);
    lost.destroy();
    world.step();
    expect(pool.get(1, 2)).toBe(kept);
    expect([pool.get(), log]).toEqual([null, ['unuse', [1, 2]]]);
  });
});
