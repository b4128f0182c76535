// Cocos Creator's manual on the system events of nodes, one statement a test.
import { Event, macro, Node, SystemEvent, systemEvent, Touch, v2 } from 'cc';
import { box, finger, HOVER, TOUCH, useStage } from '../../packages/input/test/stage';

const stage = useStage();
const { watch, heard, log } = stage;
const { EventType } = Node;

describe('registering', () => {
  test('mouse and touch events go to nodes; keyboard and device motion go to systemEvent', async () => {
    const { KEY_DOWN, DEVICEMOTION } = SystemEvent.EventType;
    watch(['mousedown', 'touchend', KEY_DOWN, DEVICEMOTION], box(stage.canvas, 'node'));
    systemEvent.on(KEY_DOWN, (event) => log.push(event.keyCode));
    systemEvent.on(DEVICEMOTION, (event) => log.push(event.acc.z));
    systemEvent.setAccelerometerEnabled(true);
    await stage.mouse('down', 400, 300);
    await stage.mouse('up', 400, 300);
    await stage.key('down', 'KeyA');
    await stage.motion(0, 0, 10);
    expect(heard()).toEqual(['node mousedown', 'node touchend', macro.KEY.a, 1]);
  });

  test('the enumeration and the event name register alike, with a target as `this`', async () => {
    const node = box(stage.canvas, 'node');
    const script = {};
    for (const type of [EventType.MOUSE_DOWN, 'mousedown']) {
      node.on(
        type,
        function () {
          log.push(this === script);
        },
        script,
      );
    }
    await stage.mouse('down', 400, 300);
    expect(heard()).toEqual([true, true]);
  });

  test("the event names are the DOM's", () => {
    const mouse = ['DOWN', 'ENTER', 'MOVE', 'LEAVE', 'UP', 'WHEEL'].map(
      (name) => EventType[`MOUSE_${name}`],
    );
    const touch = ['START', 'MOVE', 'END', 'CANCEL'].map((name) => EventType[`TOUCH_${name}`]);
    expect(mouse).toEqual([
      'mousedown',
      'mouseenter',
      'mousemove',
      'mouseleave',
      'mouseup',
      'mousewheel',
    ]);
    expect(touch).toEqual(['touchstart', 'touchmove', 'touchend', 'touchcancel']);
  });
});

describe('mouse events', () => {
  let node;
  beforeEach(() => void (node = box(stage.canvas, 'node')));

  test('come from a mouse only, never from a finger', async () => {
    watch(['mousedown', 'mousemove', 'mouseup', ...HOVER], node);
    await stage.tap(400, 300);
    expect(heard()).toEqual([]);
  });

  test('mousedown comes once for a press, and mouseup once for its release', async () => {
    watch(['mousedown', 'mouseup'], node);
    await stage.mouse('down', 400, 300);
    stage.step(5);
    expect(heard()).toEqual(['node mousedown']);
    await stage.mouse('up', 400, 300);
    expect(heard()).toEqual(['node mouseup']);
  });

  test.each([true, false])(
    'mouseenter, mousemove and mouseleave come with a button held: %s',
    async (held) => {
      watch([...HOVER, 'mousemove'], node);
      if (held) await stage.mouse('down', 10, 10);
      for (const x of [100, 400, 700]) await stage.mouse('move', x, 300);
      expect(heard()).toEqual(['node mouseenter', 'node mousemove', 'node mouseleave']);
    },
  );

  test('mousewheel comes when the wheel rolls, and only then does getScrollY tell a distance', async () => {
    for (const type of ['mousewheel', 'mousemove'])
      node.on(type, (event) => log.push(event.getScrollY()));
    await stage.wheel(400, 300, -20);
    await stage.mouse('move', 400, 300);
    expect(heard()).toEqual([100, 0]);
  });

  test('getLocation, getLocationX and getLocationY tell where, and getDelta the way since the last event', async () => {
    await stage.mouse('move', 380, 330);
    node.on('mousemove', (e) =>
      log.push(
        e instanceof Event.EventMouse,
        e.getLocation(),
        e.getLocationX(),
        e.getLocationY(),
        e.getDelta(),
      ),
    );
    await stage.mouse('move', 410, 320);
    expect(heard()).toEqual([true, v2(410, 320), 410, 320, v2(30, -10)]);
  });

  test('getButton is BUTTON_LEFT, BUTTON_MIDDLE or BUTTON_RIGHT', async () => {
    node.on('mousedown', (event) => log.push(event.getButton()));
    for (const button of [0, 1, 2]) await stage.mouse('down', 400, 300, button);
    const { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } = Event.EventMouse;
    expect(heard()).toEqual([BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT]);
  });
});

describe('touch events', () => {
  let node;
  beforeEach(() => void (node = box(stage.canvas, 'node')));

  test('come from the mouse too, so one listener serves phone and desktop', async () => {
    watch(TOUCH, node);
    for (const action of ['down', 'move', 'up']) await stage.mouse(action, 400, 300);
    expect(heard()).toEqual(['node touchstart', 'node touchmove', 'node touchend']);
  });

  test.each([
    ['inside the node is touchend', 440, 'touchend'],
    ['outside the node is touchcancel', 460, 'touchcancel'],
  ])('a finger gives touchstart and touchmove, and lifting it %s', async (_, x, last) => {
    watch(TOUCH, node);
    await stage.touch('start', finger());
    await stage.touch('move', finger(x));
    await stage.touch('end', finger(x));
    expect(heard()).toEqual(['node touchstart', 'node touchmove', `node ${last}`]);
  });

  test('each of several fingers sends an event of its own, and getID follows it', async () => {
    for (const type of TOUCH) node.on(type, (event) => log.push(event.touch.getID()));
    await stage.touch('start', finger(390, 300, 4), finger(410, 300, 9));
    await stage.touch('end', finger(410, 300, 9));
    expect(heard()).toEqual([4, 9, 9]);
  });

  test('event.touch tells the location, delta, start and previous location', async () => {
    let event;
    node.on('touchmove', (moved) => (event = moved));
    await stage.touch('start', finger());
    await stage.touch('move', finger(405, 310));
    await stage.touch('move', finger(420, 305));
    const { touch } = event;
    expect([event instanceof Event.EventTouch, touch instanceof Touch]).toEqual([true, true]);
    expect([touch.getLocation(), touch.getLocationX(), touch.getLocationY()]).toEqual([
      v2(420, 305),
      420,
      305,
    ]);
    expect([touch.getDelta(), touch.getStartLocation(), touch.getPreviousLocation()]).toEqual([
      v2(15, -5),
      v2(400, 300),
      v2(405, 310),
    ]);
  });
});

describe('bubbling', () => {
  let b;
  beforeEach(() => {
    const a = box(stage.canvas, 'A', -300);
    b = box(a, 'B', 150);
    watch(['touchstart'], a, b, box(b, 'C', 150));
  });

  test('a touch on C goes on to B and A, with no hit test on them', async () => {
    await stage.tap(400, 300);
    expect(heard()).toEqual(['C touchstart', 'B touchstart', 'A touchstart']);
  });

  test('stopPropagation ends it', async () => {
    b.on('touchstart', (event) => event.stopPropagation());
    await stage.tap(400, 300);
    expect(heard()).toEqual(['C touchstart', 'B touchstart']);
  });
});

test('where C partly covers its sibling B, the touch belongs to C and bubbles to their parent', async () => {
  const parent = box(stage.canvas, 'parent', 0, 0, 0);
  watch(['touchstart'], parent, box(parent, 'B', -30), box(parent, 'C', 30));
  await stage.tap(400, 300);
  expect(heard()).toEqual(['C touchstart', 'parent touchstart']);
});

describe('capturing', () => {
  test.each(['touchstart', 'mousedown'])(
    'useCapture lets an ancestor hear %s before the target, and bubbling follows',
    async (type) => {
      const parent = box(stage.canvas, 'parent');
      watch([type], parent, box(parent, 'child'));
      parent.on(type, () => log.push('captured'), undefined, true);
      await stage.mouse('down', 400, 300);
      expect(heard()).toEqual(['captured', `child ${type}`, `parent ${type}`]);
    },
  );

  test('other events cannot be captured', () => {
    const parent = box(stage.canvas, 'parent');
    const child = box(parent, 'child');
    parent.on('news', () => log.push('parent'), undefined, true);
    watch(['news'], child);
    child.dispatchEvent(new Event('news', true));
    expect(heard()).toEqual(['child news', 'parent']);
  });
});

describe('the example of A, B, C and D', () => {
  test.each([
    ['where A overlaps B goes A, C, D', 400, false, 'ACD'],
    ['on B goes B, C, D', 340, false, 'BCD'],
    ['on C goes C, D', 270, false, 'CD'],
    ['on B, with C and D capturing, goes D, C, B', 340, true, 'DCB'],
  ])('a touch %s', async (_, x, capturing, order) => {
    const d = box(stage.canvas, 'D', 0, 0, 400);
    const c = box(d, 'C', 0, 0, 300);
    for (const node of [d, c, box(c, 'B', -30), box(c, 'A', 30)]) {
      node.on(
        'touchstart',
        () => log.push(node.name),
        undefined,
        capturing && (node === c || node === d),
      );
    }
    await stage.tap(x, 300);
    expect(heard().join('')).toBe(order);
  });
});

describe('the other events of a node', () => {
  const changes = {
    'position-changed': (node) => node.setPosition(1, 2),
    'rotation-changed': (node) => (node.angle = 30),
    'scale-changed': (node) => node.setScale(2, 2),
    'size-changed': (node) => node.setContentSize(5, 5),
    'anchor-changed': (node) => node.setAnchorPoint(0, 0),
  };

  test.each(Object.keys(changes))('%s comes when that property changes', (type) => {
    const node = box(stage.canvas, 'node');
    watch(Object.keys(changes), node);
    changes[type](node);
    changes[type](node);
    expect(heard()).toEqual([`node ${type}`]);
  });
});
