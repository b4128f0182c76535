// OpenAphid's note on touch handling, one statement a test.
import { Color, director, input, macro, Size, Vec2 } from 'cc';
import { box, finger, TOUCH, useStage } from '../../packages/input/test/stage';

const stage = useStage();
const { watch, heard, log } = stage;
const top = (x = 400, y = 300) => input.pick(x, y)?.node.name;
const ids = (touches) => touches.map((touch) => touch.identifier);

let parent;
let child;
function family() {
  parent = box(stage.canvas, 'parent', 0, 0, 200);
  child = box(parent, 'child');
  watch(['touchstart'], parent, child);
}

describe.each(['cocos', 'w3c'])('in the %s touch model', (model) => {
  beforeEach(() => {
    input.touchModel = model;
    family();
  });

  test('multipleTouchEnabled is on by default, is macro.ENABLE_MULTI_TOUCH, and off lets one finger in', async () => {
    expect(director.multipleTouchEnabled).toBe(true);
    director.multipleTouchEnabled = false;
    await stage.touch('start', finger(), finger(410, 300, 1));
    expect([macro.ENABLE_MULTI_TOUCH, input.getTouchCount()]).toEqual([false, 1]);
  });

  test('any node can be the target: with a listener, a handler, or touchEnabled alone', () => {
    const node = box(stage.canvas, 'node');
    expect([node.touchEnabled, top()]).toEqual([false, 'child']);
    node.ontouchend = () => {};
    expect([node.touchEnabled, top()]).toEqual([true, 'node']);
    node.ontouchend = null;
    expect([node.touchEnabled, top()]).toEqual([false, 'child']);
    node.touchEnabled = true;
    expect(top()).toBe('node');
  });

  test('hit-testing goes down the whole tree', () => {
    let node = child;
    for (let depth = 1; depth <= 20; depth++) node = box(node, `depth ${depth}`);
    node.touchEnabled = true;
    expect(top()).toBe('depth 20');
  });

  test.each(['userInteractionEnabled', 'visible'])(
    'with %s false, neither a node nor its children are hit',
    (flag) => {
      parent[flag] = false;
      expect([top(), top(480)]).toEqual([undefined, undefined]);
      parent[flag] = true;
      expect([top(), top(480)]).toEqual(['child', 'parent']);
    },
  );

  test('with touchEnabled false, a node is not hit but its children are', () => {
    parent.touchEnabled = false;
    expect([top(), top(480)]).toEqual(['child', undefined]);
  });

  test('touchEnabled false leaves the mouse alone', async () => {
    child.touchEnabled = parent.touchEnabled = false;
    watch(['mousedown'], child);
    await stage.mouse('down', 400, 300);
    expect(heard()).toEqual(['child mousedown']);
  });

  test('a node whose contentSize is zero is no target, and leaves the test to its children', () => {
    parent.contentSize = new Size(0, 0);
    expect(top()).toBe('child');
    child.active = false;
    expect(top()).toBeUndefined();
  });

  test('a node is the target when the touch is inside it and on none of its children', () => {
    expect([top(440), top(460), top(510)]).toEqual(['child', 'parent', undefined]);
  });

  test('the event goes to the target, and bubbles to the ancestors whose touchEnabled is true', async () => {
    watch(['touchstart'], stage.canvas);
    parent.on('touchstart', () => log.push('captured'), undefined, true);
    parent.touchEnabled = false;
    await stage.tap(400, 300);
    expect(heard()).toEqual(['child touchstart', 'Canvas touchstart']);
  });

  test('stopPropagation stops the bubbling', async () => {
    child.ontouchstart = (event) => event.stopPropagation();
    await stage.tap(400, 300);
    expect(heard()).toEqual(['child touchstart']);
  });

  test('ontouchstart, ontouchmove, ontouchend and ontouchcancel each hold one handler', async () => {
    const node = box(stage.canvas, 'node');
    for (const type of TOUCH) {
      node[`on${type}`] = () => log.push('replaced');
      node[`on${type}`] = (event) => log.push(event.type);
    }
    for (const action of ['start', 'move', 'end', 'start', 'cancel'])
      await stage.touch(action, finger());
    expect(heard().join()).toBe('touchstart,touchmove,touchend,touchstart,touchcancel');
  });

  test('in ontouchend the lifted finger is in changedTouches, and not in touches or targetTouches', async () => {
    child.ontouchend = (event) => {
      log.push(ids(event.touches), ids(event.targetTouches), ids(event.changedTouches));
      log.push(event.touches.map((touch) => touch.target.name));
    };
    await stage.touch('start', finger(390, 300, 1), finger(410, 300, 2), finger(480, 300, 3));
    heard();
    await stage.touch('end', finger(390, 300, 1));
    expect(heard()).toEqual([[2, 3], [2], [1], ['child', 'parent']]);
  });
});

describe.each([
  [
    'cocos',
    'child',
    'touchcancel',
    [
      [1, 2, 3],
      [1, 2, 3],
    ],
  ],
  ['w3c', undefined, 'touchend', [[1, 3]]],
])('where the models differ, %s', (model, outside, lifted, changed) => {
  beforeEach(() => {
    input.touchModel = model;
    family();
  });

  test(`a child outside its parent is ${outside ? '' : 'not '}hit, whatever the parent's touchEnabled`, () => {
    child.x = 120;
    expect([top(490), top(510)]).toEqual(['child', outside]);
    parent.touchEnabled = false;
    expect([top(490), top(510)]).toEqual(['child', outside]);
  });

  test(`a finger that lifts outside its node gives ${lifted}`, async () => {
    await stage.touch('start', finger());
    watch(TOUCH, child);
    heard();
    await stage.touch('end', finger(700));
    expect(heard()).toEqual([`child ${lifted}`]);
  });

  test.each(['start', 'move', 'end'])(
    `two fingers that %s together on a node give ${changed.length} event(s)`,
    async (action) => {
      const lists = [];
      child.on(`touch${action}`, (event) => lists.push(ids(event.changedTouches)));
      for (const each of ['start', 'move', 'end']) {
        await stage.touch(each, finger(390, 300, 1), finger(480, 300, 2), finger(410, 300, 3));
      }
      expect(lists).toEqual(changed);
    },
  );
});

describe('the three demos', () => {
  beforeEach(() => void (input.touchModel = 'w3c'));

  function draggable(x) {
    const sprite = box(stage.canvas, 'sprite', x);
    sprite.ontouchmove = ({ targetTouches: [touch] }) => (sprite.x += touch.getUIDelta().x);
    return sprite;
  }

  test('one finger drags a sprite', async () => {
    const sprite = draggable(0);
    await stage.touch('start', finger());
    for (const x of [450, 600]) await stage.touch('move', finger(x));
    expect(sprite.x).toBe(200);
  });

  test('several fingers move several sprites', async () => {
    const sprites = [draggable(-200), draggable(200)];
    await stage.touch('start', finger(200, 300, 1), finger(600, 300, 2));
    await stage.touch('move', finger(170, 300, 1), finger(650, 300, 2));
    expect(sprites.map(({ x }) => x)).toEqual([-230, 250]);
  });

  test('two fingers pinch to zoom a sprite', async () => {
    const sprite = box(stage.canvas, 'sprite');
    sprite.ontouchmove = ({ targetTouches: [a, b] }) => {
      const now = Vec2.distance(a.getLocation(), b.getLocation());
      const zoom = now / Vec2.distance(a.getStartLocation(), b.getStartLocation());
      sprite.setScale(zoom, zoom);
    };
    await stage.touch('start', finger(380, 300, 1), finger(420, 300, 2));
    await stage.touch('move', finger(340, 300, 1), finger(460, 300, 2));
    expect(sprite.scale.x).toBe(3);
  });
});

test('new Color(color, alpha) copies a colour, with or without a new alpha', () => {
  const orange = new Color(255, 128, 0, 200);
  expect(
    [new Color(orange), new Color(orange, 50), new Color('#ff8000', 50)].map(({ r, g, b, a }) => [
      r,
      g,
      b,
      a,
    ]),
  ).toEqual([
    [255, 128, 0, 200],
    [255, 128, 0, 50],
    [255, 128, 0, 50],
  ]);
});
