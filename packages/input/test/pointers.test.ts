import {
  Component,
  director,
  Event,
  EventMouse,
  EventTouch,
  game,
  input,
  Node,
  Scene,
  Touch,
  v2,
} from 'cc';
import fc from 'fast-check';
import { box, finger, HOVER, TOUCH, useStage } from './stage';

const stage = useStage();
const { watch, heard } = stage;

const WAYS_TO_GO = {
  deactivated: (node) => (node.active = false),
  destroyed: (node) => node.destroy(),
  removed: (node) => node.removeFromParent(),
  hidden: (node) => (node.visible = false),
  paused: (node) => node.pauseSystemEvents(false),
  'closed to interaction': (node) => (node.userInteractionEnabled = false),
  'deactivated with its parent': (node) => (node.parent.active = false),
  'destroyed with its parent': (node) => node.parent.destroy(),
};

describe.each(Object.entries(WAYS_TO_GO))('a node that is %s', (_, go) => {
  let a;
  beforeEach(() => {
    a = box(box(stage.canvas, 'holder'), 'A');
    watch(TOUCH, box(stage.canvas, 'B', 200, 0));
  });

  test('while pressed hears one cancel, and the next tap works', async () => {
    watch(TOUCH, a);
    await stage.touch('start', finger());
    go(a);
    stage.step();
    expect(heard()).toEqual(['A touchstart', 'A touchcancel']);
    await stage.touch('end', finger());
    await stage.tap(600, 300);
    expect(heard()).toEqual(['B touchstart', 'B touchend']);
  });

  test('inside its touchstart hears the cancel after all its listeners heard the start', async () => {
    a.on('touchstart', () => go(a));
    watch(TOUCH, a);
    await stage.tap(400, 300);
    await stage.tap(600, 300);
    expect(heard()).toEqual(['A touchstart', 'A touchcancel', 'B touchstart', 'B touchend']);
  });

  test('while pressed leaves no ancestor waiting for an end', async () => {
    a.on('touchstart', () => {});
    const ends = [];
    stage.canvas.on('touchcancel', (event) => ends.push(event.target));
    await stage.touch('start', finger());
    go(a);
    await stage.touch('end', finger());
    expect(ends).toEqual([a]);
  });

  test('while hovered gets its leave by the end of the frame', async () => {
    watch(HOVER, a);
    await stage.mouse('move', 400, 300);
    go(a);
    stage.step();
    expect(heard()).toEqual(['A mouseenter', 'A mouseleave']);
    await stage.mouse('move', 10, 10);
    expect(heard()).toEqual([]);
  });
});

describe('the end of a touch', () => {
  test('comes before onDisable, so a component that stops listening there hears it', async () => {
    const node = box(stage.canvas, 'node');
    node.addComponent(
      class extends Component {
        onEnable() {
          this.node.on('touchcancel', this.cancelled, this);
        }
        onDisable() {
          this.node.targetOff(this);
          stage.log.push('onDisable');
        }
        cancelled() {
          stage.log.push('cancel');
        }
      },
    );
    await stage.touch('start', finger());
    node.active = false;
    expect(heard()).toEqual(['cancel', 'onDisable']);
  });

  test.each([
    ['replaces the scene', () => director.runSceneImmediate(new Scene('next'))],
    ['ends the game', () => game.end()],
  ])('reaches a node whose touchstart %s', async (_, act) => {
    const node = box(stage.canvas, 'node');
    watch(TOUCH, node);
    node.on('touchstart', act);
    await stage.touch('start', finger());
    expect(heard()).toEqual(['node touchstart', 'node touchcancel']);
  });

  test('is a touchend on a node that was covered meanwhile', async () => {
    watch(TOUCH, box(stage.canvas, 'node'));
    await stage.touch('start', finger());
    watch(TOUCH, box(stage.canvas, 'cover'));
    await stage.touch('end', finger());
    expect(heard()).toEqual(['node touchstart', 'node touchend']);
  });

  test('comes although a listener threw, which the test game rethrows', async () => {
    const node = box(stage.canvas, 'node');
    node.on('touchstart', () => {
      throw new Error('broken');
    });
    watch(TOUCH, node);
    await expect(stage.touch('start', finger())).rejects.toThrow('broken');
    await stage.touch('end', finger());
    expect(heard()).toEqual(['node touchstart', 'node touchend']);
  });

  test.each([
    ['the window loses the focus', () => stage.blur()],
    ['the page is hidden', () => stage.setHidden(true)],
  ])('is a cancel for every finger when %s', async (_, lose) => {
    watch(['touchend', 'touchcancel'], box(stage.canvas, 'node'));
    await stage.touch('start', finger(), finger(410, 300, 1));
    await lose();
    expect(heard()).toEqual(['node touchcancel', 'node touchcancel']);
    await stage.touch('end', finger(), finger(410, 300, 1));
    expect(heard()).toEqual([]);
  });

  test('is made up for when the same id starts again', async () => {
    watch(TOUCH, box(stage.canvas, 'node'));
    await stage.touch('start', finger());
    await stage.tap(400, 300);
    expect(heard()).toEqual(['start', 'cancel', 'start', 'end'].map((s) => `node touch${s}`));
  });

  test('is judged for each finger alone', async () => {
    const node = box(stage.canvas, 'node');
    for (const type of TOUCH.slice(2)) node.on(type, (e) => stage.log.push([type, e.getID()]));
    await stage.touch('start', finger(400, 300, 1), finger(410, 300, 2));
    await stage.touch('end', finger(700, 300, 1), finger(410, 300, 2));
    expect(heard()).toEqual([
      ['touchcancel', 1],
      ['touchend', 2],
    ]);
  });

  test('counts as delivered when a capturing ancestor stops it', async () => {
    const node = box(stage.canvas, 'node');
    watch(TOUCH, node);
    stage.canvas.on('touchend', (event) => event.stopPropagation(), undefined, true);
    await stage.tap(400, 300);
    node.active = false;
    expect(heard()).toEqual(['node touchstart']);
  });

  test('reaches the lower node and input although only the start was let through', async () => {
    const [below, glass] = [box(stage.canvas, 'below'), box(stage.canvas, 'glass')];
    watch(TOUCH, below, glass);
    for (const node of [below, glass]) node.on('touchstart', (e) => (e.preventSwallow = true));
    input.on('touchend', () => stage.log.push('input touchend'));
    await stage.touch('start', finger());
    heard();
    await stage.touch('move', finger(410));
    await stage.touch('end', finger(410));
    expect(heard()).toEqual([
      'glass touchmove',
      'glass touchend',
      'below touchend',
      'input touchend',
    ]);
  });

  test('is not made by a mouse-up without a down', async () => {
    watch([...TOUCH, 'mouseup'], box(stage.canvas, 'node'));
    await stage.mouse('up', 400, 300);
    expect(heard()).toEqual(['node mouseup']);
  });
});

describe('input.cancelTouch', () => {
  let list, row, icon;
  beforeEach(() => {
    list = box(stage.canvas, 'list', 0, 0, 300);
    row = box(list, 'row');
    icon = box(row, 'icon');
    watch(TOUCH, list, row, icon);
  });

  test('ends the touch for the nodes below the keeper, which goes on with it', async () => {
    const results = [];
    const take = (event) =>
      results.push(input.cancelTouch(event.target, event.touch, { keeper: list }));
    list.on('touchmove', take, undefined, true);
    icon.on('touchcancel', (event) => results.push(`simulate ${event.simulate}`));
    await stage.touch('start', finger());
    heard();
    await stage.touch('move', finger(410));
    await stage.touch('move', finger(420));
    await stage.touch('end', finger(420));
    expect(heard()).toEqual([
      'icon touchcancel',
      'row touchcancel',
      'list touchmove',
      'list touchmove',
      'list touchend',
    ]);
    expect(results).toEqual(['simulate true', true, false]);
  });

  test('leaves the touch with the parent by default, also once the node is destroyed', async () => {
    await stage.touch('start', finger());
    heard();
    input.cancelTouch(icon, 0);
    icon.destroy();
    stage.step();
    await stage.touch('end', finger());
    expect(heard()).toEqual(['icon touchcancel', 'row touchend', 'list touchend']);
  });

  test('called while the start is captured, lets the start arrive first', async () => {
    list.on('touchstart', (event) => input.cancelTouch(icon, event.touch), undefined, true);
    await stage.touch('start', finger());
    expect(heard()).toEqual([
      'icon touchstart',
      'row touchstart',
      'list touchstart',
      'icon touchcancel',
    ]);
  });

  test('refuses a keeper that is not above the node, and ignores an unknown touch', async () => {
    await stage.touch('start', finger());
    expect(() => input.cancelTouch(row, 0, { keeper: icon })).toThrow(/list\/row: the keeper/);
    expect(() => input.cancelTouch(null, 0)).toThrow('needs a Node');
    expect(() => input.cancelTouch(row, null)).toThrow('needs a Touch');
    expect(input.cancelTouch(icon, 5)).toBe(false);
  });
});

describe('the mouse', () => {
  test('leaves a node that moves away, and enters only when it moves itself', async () => {
    const node = box(stage.canvas, 'node');
    watch(HOVER, node);
    await stage.mouse('move', 400, 300);
    node.x = 300;
    stage.step();
    node.x = 0;
    stage.step();
    await stage.mouse('down', 400, 300);
    expect(heard()).toEqual(['node mouseenter', 'node mouseleave']);
    await stage.mouse('move', 401, 300);
    expect(heard()).toEqual(['node mouseenter']);
  });

  test('leaves its node, and tells input, when it leaves the canvas', async () => {
    watch(HOVER, box(stage.canvas, 'node'));
    for (const type of ['mouse-enter-window', 'mouse-leave-window'])
      input.on(type, () => stage.log.push(type));
    await stage.mouse('move', 400, 300);
    await stage.mouse('leave', 400, 300);
    expect(heard()).toEqual([
      'mouse-enter-window',
      'node mouseenter',
      'node mouseleave',
      'mouse-leave-window',
    ]);
  });

  test('passes an event down with preventSwallow, but hovers one node', async () => {
    const [below, glass] = [box(stage.canvas, 'below'), box(stage.canvas, 'glass')];
    watch([...HOVER, 'mousemove'], below, glass);
    glass.on('mousemove', (event) => (event.preventSwallow = true));
    await stage.mouse('move', 400, 300);
    expect(heard()).toEqual(['glass mouseenter', 'glass mousemove', 'below mousemove']);
  });

  test('makes one touch, however many buttons are pressed', async () => {
    watch(TOUCH, box(stage.canvas, 'node'));
    await stage.mouse('down', 400, 300, 0);
    await stage.mouse('down', 400, 300, 2);
    await stage.mouse('up', 400, 300, 2);
    expect(heard()).toEqual(['node touchstart']);
    await stage.mouse('up', 400, 300, 0);
    expect(heard()).toEqual(['node touchend']);
  });

  test('does not share an id with finger 0, nor end its touch', async () => {
    await stage.touch('start', finger());
    await stage.mouse('down', 100, 100);
    expect(new Set(input.getAllTouches().map((touch) => touch.getID())).size).toBe(2);
    await stage.mouse('up', 100, 100);
    expect(input.getTouch(0).getLocationX()).toBe(400);
  });

  test('tells input once of each button that a blur lets go', async () => {
    input.on('mouseup', (event) => stage.log.push(event.getButton()));
    await stage.mouse('down', 10, 10, 2);
    await stage.blur();
    await stage.blur();
    expect(heard()).toEqual([2]);
  });
});

describe('pointer events', () => {
  test('are delivered while the director is paused', async () => {
    watch(TOUCH, box(stage.canvas, 'node'));
    director.pause();
    await stage.tap(400, 300);
    expect(heard()).toEqual(['node touchstart', 'node touchend']);
  });

  test('pass a paused ancestor by, in both phases', async () => {
    const parent = box(stage.canvas, 'parent');
    watch(['touchstart'], parent, box(parent, 'child'), stage.canvas);
    parent.on('touchstart', () => stage.log.push('captured'), undefined, true);
    parent.pauseSystemEvents(false);
    await stage.tap(400, 300);
    expect(heard()).toEqual(['child touchstart', 'Canvas touchstart']);
  });

  test('can be kept: later ones do not change them', async () => {
    const node = box(stage.canvas, 'node');
    const kept = [];
    for (const type of ['touchmove', 'mousemove']) node.on(type, (event) => kept.push(event));
    await stage.mouse('down', 400, 300);
    for (const x of [410, 430]) await stage.mouse('move', x, 300);
    await stage.mouse('up', 440, 300);
    expect(
      kept.map((e) => [e.type, e.getLocationX(), e.getDeltaX(), Math.round(e.hit.point.x)]),
    ).toEqual([
      ['touchmove', 410, 10, 410],
      ['mousemove', 410, 10, 410],
      ['touchmove', 430, 20, 430],
      ['mousemove', 430, 20, 430],
    ]);
  });

  test('tell UI locations in design units, on a letterboxed canvas of ratio 2', async () => {
    await stage.restart({
      designResolution: { width: 200, height: 100 },
      screen: { width: 400, height: 300, pixelRatio: 2 },
    });
    const node = box(stage.canvas, 'node');
    const events = [];
    for (const type of ['touchmove', 'mousemove']) node.on(type, (event) => events.push(event));
    await stage.mouse('down', 400, 300);
    await stage.mouse('move', 440, 320);
    for (const source of [events[0].touch, events[1]]) {
      expect(source.getUILocation()).toEqual(v2(110, 55));
      expect([source.getUILocationX(), source.getUILocationY()]).toEqual([110, 55]);
      expect(source.getUIPreviousLocation()).toEqual(v2(100, 50));
      expect(source.getUIDelta()).toEqual(v2(10, 5));
      expect(source.getLocationInView()).toEqual(v2(440, 280));
    }
    expect(events[0].getUIStartLocation()).toEqual(v2(100, 50));
    expect([events[1].movementX, events[1].movementY]).toEqual([20, -10]);
  });

  test('can be made by a script and dispatched', () => {
    const node = box(stage.canvas, 'node');
    const touch = new Touch(1, 2, 7);
    touch.setTouchInfo(7, 4, 6);
    node.on('touchmove', (event) =>
      stage.log.push(event.getID(), event.getDelta(), event.getStartLocation()),
    );
    node.dispatchEvent(new EventTouch([touch.clone()], true, 'touch-move'));
    expect(heard()).toEqual([7, v2(3, 4), v2(1, 2)]);
    const mouse = new Event.EventMouse(Node.EventType.MOUSE_MOVE, true, v2(1, 1));
    mouse.setLocation(3, 5);
    expect(mouse).toBeInstanceOf(EventMouse);
    expect(mouse).toBeInstanceOf(Event);
    expect(mouse.getDelta()).toEqual(v2(2, 4));
  });

  test('are shown to an observer until it stops', async () => {
    const node = box(stage.canvas, 'node');
    node.on('touchstart', () => {});
    const stop = input.observe(({ type, target }) => stage.log.push(type, target.name));
    await stage.touch('start', finger());
    stop();
    await stage.touch('end', finger());
    expect(heard()).toEqual(['touchstart', 'node']);
  });
});

test('a pressed node that moves to another parent keeps its touch', async () => {
  const [hand, table] = [box(stage.canvas, 'hand'), box(stage.canvas, 'table')];
  const card = box(hand, 'card');
  stage.watch(TOUCH, card);
  card.on('touchstart', () => (card.parent = table));
  await stage.touch('start', finger());
  await stage.touch('move', finger(410));
  await stage.touch('end', finger(410));
  expect(heard()).toEqual(['card touchstart', 'card touchmove', 'card touchend']);
});

describe.each(['cocos', 'w3c'])('under the %s model', (model) => {
  test.each([
    ['hidden', (node) => (node.visible = false)],
    ['deactivated', (node) => (node.active = false)],
    ['deactivated by a move', (node) => node.once('touchmove', () => (node.active = false))],
  ])('a node that is %s under two fingers has them in targetTouches no more', async (_, lose) => {
    input.touchModel = model;
    const node = box(stage.canvas, 'node');
    for (const type of ['touchcancel', 'touchend']) {
      node.on(type, (event) =>
        stage.log.push([event.changedTouches.length, event.targetTouches.length]),
      );
    }
    await stage.touch('start', finger(400, 300, 1), finger(410, 300, 2));
    lose(node);
    await stage.touch('move', finger(401, 300, 1), finger(411, 300, 2));
    expect(heard().join(' ')).toBe(model === 'w3c' ? '2,0' : '1,1 1,0');
    node.visible = node.active = true;
    await stage.tap(400, 300);
    expect(heard()).toEqual([[1, 0]]);
  });

  const leavers = {
    'ends the game': () => game.end(),
    'runs another scene': () => director.runSceneImmediate(new Scene('next')),
  };
  const cases = Object.keys(leavers).flatMap((deed) =>
    ['touchstart', 'touchmove', 'touchend', 'mouseenter', 'mousedown', 'gesture-pinch'].map(
      (type) => [type, deed],
    ),
  );

  test.each(cases)('a %s listener that %s leaves no start or enter open', async (type, deed) => {
    input.touchModel = model;
    const open = new Set();
    for (const node of [box(stage.canvas, 'A'), box(stage.canvas, 'B', 200)]) {
      const ids = (event) =>
        (model === 'w3c' ? event.changedTouches : [event.touch]).map((touch) => touch.getID());
      const close = (key) => expect(open.delete(key)).toBe(true);
      node.on('touchstart', (event) => ids(event).forEach((id) => open.add(id)));
      node.on('touchend', (event) => ids(event).forEach(close));
      node.on('touchcancel', (event) => ids(event).forEach(close));
      node.on('mouseenter', () => open.add(node));
      node.on('mouseleave', () => close(node));
      node.once(type, () => stage.log.push('left') === 1 && leavers[deed]());
    }
    const fingers = (spread) => [
      finger(400 - spread, 300, 1),
      finger(400, 300, 2),
      finger(600, 300, 3),
    ];
    input.emitter.mouse('move', 400, 300);
    input.emitter.touch('start', ...fingers(10));
    input.emitter.mouse('down', 400, 300);
    input.emitter.touch('move', ...fingers(40));
    input.emitter.touch('end', ...fingers(40));
    input.server.pump();
    if (game.inited) stage.step();
    expect([heard()[0], open.size]).toEqual(['left', 0]);
  });
});

test('under any mix of fingers, mouse, tree edits and throwing listeners, each start ends once and each enter leaves', async () => {
  const NODES = 6;
  const index = fc.nat(NODES - 1);
  const place = fc.record({
    x: fc.integer({ min: 320, max: 480 }),
    y: fc.integer({ min: 270, max: 330 }),
  });
  const edits = {
    toggle: (node) => (node.active = !node.active),
    show: (node) => (node.visible = !node.visible),
    enable: (node) => (node.touchEnabled = !node.touchEnabled),
    pause: (node) => node.pauseSystemEvents(true),
    resume: (node) => node.resumeSystemEvents(true),
    move: (node) => (node.x = -node.x + 30),
    raise: (node) => node.setSiblingIndex(-1),
    remove: (node) => node.removeFromParent(),
    restore: (node) => node.setParent(stage.canvas),
    adopt: (node, other) =>
      other.isValid && other !== node && !other.isChildOf(node) && node.setParent(other),
    destroy: (node) => node.destroy(),
    cancel: (node) => input.getAllTouches().forEach((touch) => input.cancelTouch(node, touch)),
    model: () => (input.touchModel = input.touchModel === 'w3c' ? 'cocos' : 'w3c'),
    blur: () => input.emitter.blur(),
    pass: (_, __, event) => event && (event.preventSwallow = true),
    stop: (_, __, event) => event?.stopPropagation(),
    fail: (_, __, event) => {
      if (event) throw new Error('on purpose');
    },
  };
  const edit = fc.tuple(
    fc.constantFrom(...Object.keys(edits), 'pass', 'pass', 'toggle', 'cancel'),
    index,
    index,
  );
  const types = [
    ...TOUCH,
    ...HOVER,
    'mousemove',
    'mousedown',
    'gesture-pan',
    'gesture-tap',
    'gesture-pinch',
  ];
  const step = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(
        fc.constant('touch'),
        fc.constantFrom('start', 'start', 'move', 'move', 'end', 'cancel'),
        fc.array(fc.tuple(fc.nat(2), place), { minLength: 1, maxLength: 3 }),
      ),
    },
    {
      weight: 4,
      arbitrary: fc.tuple(
        fc.constant('mouse'),
        fc.constantFrom('down', 'move', 'move', 'move', 'up', 'leave'),
        place,
        fc.nat(1),
      ),
    },
    { weight: 2, arbitrary: fc.tuple(fc.constant('edit'), edit) },
    fc.tuple(fc.constant('frame')),
  );
  const reactions = fc.array(fc.tuple(index, fc.constantFrom(...types), edit), { maxLength: 12 });
  let begun = 0;

  const holds = async (parents, scripted, steps) => {
    const faults = [];
    await stage.restart({
      onError: (error) => error.message === 'on purpose' || faults.push(error),
    });
    const nodes = [];
    const open = new Set();
    const pair = (key, begins) => {
      if (open.has(key) === begins)
        faults.push(`${key} ${begins ? 'began twice' : 'ended unbegun'}`);
      if (begins) begun += open.add(key).size > 0;
      else open.delete(key);
    };
    const apply = ([name, a, b], event) =>
      nodes[a].isValid && edits[name](nodes[a], nodes[b], event);
    for (const [i, parent] of parents.entries()) {
      const node = box(nodes[parent] ?? stage.canvas, `n${i}`, 20 * (i % 3) - 20);
      nodes.push(node);
      // These capture at the target, so that they run before any scripted listener of the node.
      const hear = (type, listener) =>
        node.on(type, (e) => e.target === node && listener(e), undefined, true);
      const touched = new Set();
      const idsOf = (e) =>
        (input.touchModel === 'w3c' ? e.changedTouches : [e.touch]).map((t) => t.getID());
      hear('touchstart', (e) =>
        idsOf(e).forEach((id) => (touched.add(id), pair(`${i} touch ${id}`, true))),
      );
      for (const type of ['touchend', 'touchcancel']) {
        // An ancestor that was left with a touch becomes its target, without having been the start's.
        hear(type, (e) =>
          idsOf(e).forEach(
            (id) => (touched.delete(id) || !handsOver) && pair(`${i} touch ${id}`, false),
          ),
        );
      }
      hear(
        'touchmove',
        (e) => handsOver || open.has(`${i} touch ${e.getID()}`) || faults.push('stray move'),
      );
      hear('mouseenter', () => pair('hover', true));
      hear('mouseleave', () => pair('hover', false));
    }
    const handsOver = JSON.stringify([scripted, steps]).includes('["cancel",');
    for (const [at, type, reaction] of scripted) {
      let left = 3;
      nodes[at].on(type, (event) => left-- > 0 && apply(reaction, event));
    }
    // These run after the scripted listeners, and must not hear a beginning after its end.
    for (const [i, node] of nodes.entries()) {
      const late = (key) => open.has(key) || faults.push(`${key} began after its end`);
      node.on('touchstart', (e) => e.target === node && late(`${i} touch ${e.getID()}`));
      node.on('mouseenter', () => late('hover'));
    }
    for (const [kind, action, where, button] of steps) {
      if (kind === 'touch')
        input.emitter.touch(action, ...where.map(([id, at]) => ({ id, ...at })));
      if (kind === 'mouse') input.emitter.mouse(action, where.x, where.y, button);
      if (kind === 'edit') apply(action);
      if (kind === 'frame') stage.step();
      input.server.pump();
    }
    await stage.touch('end', ...[0, 1, 2].map((id) => finger(400, 300, id)));
    for (const button of [0, 1]) await stage.mouse('up', 400, 300, button);
    await stage.mouse('move', 1, 1);
    expect([faults, [...open], input.getTouchCount()]).toEqual([[], [], 0]);
  };
  const parents = fc.array(fc.nat(NODES + 2), { minLength: NODES, maxLength: NODES });
  const script = fc.array(step, { minLength: 15, maxLength: 50 });
  await fc.assert(fc.asyncProperty(parents, reactions, script, holds), { seed: 4, numRuns: 200 });
  expect(begun).toBeGreaterThan(500);
});
