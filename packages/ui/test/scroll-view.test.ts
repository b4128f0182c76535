import { Button, instantiate, Layout, ScrollBar, ScrollView, UIOpacity, Vec2, ViewGroup } from 'cc';
import fc from 'fast-check';
import { add, box, drag, handler, host, record, sprite, tap, touch, useGame } from './support';

useGame();

const MILESTONES = Object.values(ScrollView.EventType).filter(
  (type) => type && !/scrolling|threshold/.test(type),
);

/** A view over the pixels (300, 200) to (500, 400). */
function list(width, height, properties = {}) {
  const node = box(host.canvas, 200, 200);
  const content = box(box(node, 200, 200), width, height, -100, 100);
  content.setAnchorPoint(0, 1);
  return add(node, ScrollView, { content, ...properties });
}

const offsetOf = (scrollView) => scrollView.getScrollOffset().y;

/** 20 pixels a frame, upward. */
const fling = () => drag([400, 220], [400, 240], [400, 260], [400, 280], [400, 300]);

describe('inertia', () => {
  test('a fling glides on, slows and ends once', async () => {
    const view = list(200, 5000);
    const heard = record(view.node, ...MILESTONES);
    await fling();
    const offsets = [0, 1, 2].map(() => (host.step(20), offsetOf(view)));
    expect(offsets[0]).toBeGreaterThan(200);
    expect(offsets[2] - offsets[1]).toBeLessThan(offsets[1] - offsets[0]);
    expect([view.isScrolling(), view.isAutoScrolling()]).toEqual([false, true]);
    host.step(200);
    expect(heard).toEqual(['scroll-began', 'touch-up', 'scroll-ended']);
  });

  test('a fling goes as far at 20 frames a second as at 144', async () => {
    const view = list(200, 5000);
    const distances = [];
    for (const rate of [20, 144]) {
      view.scrollToTop();
      await fling();
      host.step(rate, 1 / rate);
      distances.push(offsetOf(view));
    }
    expect(distances[0]).toBeCloseTo(distances[1], 6);
  });

  test('a stronger brake stops it sooner: 1 at once, and 0 only at the edge', async () => {
    const view = list(200, 2200);
    const distances = [];
    for (const brake of [1, 0.8, 0.5, 0]) {
      view.brake = brake;
      view.scrollToTop();
      await fling();
      host.step(600);
      distances.push(offsetOf(view));
    }
    expect([distances[0], distances[3]]).toEqual([80, 2000]);
    expect(distances[1]).toBeGreaterThan(80);
    expect(distances[2]).toBeGreaterThan(distances[1]);
  });

  test('a finger that rests before it lifts does not fling', async () => {
    const view = list(200, 5000);
    await touch('start', 400, 220);
    await touch('move', 400, 320);
    host.step(10);
    await touch('end', 400, 320);
    host.step(60);
    expect(offsetOf(view)).toBe(100);
  });

  test.each([
    [true, ['scroll-to-bottom', 'bounce-bottom', 'scroll-ended']],
    [false, ['scroll-to-bottom', 'scroll-ended']],
  ])('a fling into the edge, with elastic %s, rests on it', async (elastic, events) => {
    const view = list(200, 350, { elastic });
    await fling();
    const heard = record(view.node, ...MILESTONES);
    const offsets = Array.from({ length: 120 }, () => (host.step(), offsetOf(view)));
    expect(Math.max(...offsets) > 150).toBe(elastic);
    expect([offsets.at(-1), heard]).toEqual([150, events]);
  });
});

describe('dragging', () => {
  test('past an edge the content follows by half, and comes back with the finger', async () => {
    const view = list(600, 200);
    const heard = record(view.node, ...MILESTONES);
    await touch('start', 350, 300);
    await touch('move', 450, 300);
    expect(view.getScrollOffset().x).toBe(50);
    await touch('move', 340, 300);
    expect(view.getScrollOffset().x).toBe(-10);
    expect(heard).toEqual(['scroll-began', 'scroll-to-left']);
  });

  test('the content stays under the finger in a scaled view', async () => {
    const view = list(200, 600, { inertia: false });
    view.node.setScale(2, 2);
    await drag([400, 250], [400, 350]);
    expect(offsetOf(view)).toBeCloseTo(50);
  });

  test('a second finger neither scrolls nor ends the scroll', async () => {
    const view = list(200, 600, { inertia: false });
    await touch('start', 400, 250, 0);
    await touch('move', 400, 280, 0);
    await touch('start', 350, 250, 1);
    await touch('move', 350, 390, 1);
    await touch('end', 350, 390, 1);
    expect([offsetOf(view), view.isScrolling()]).toEqual([30, true]);
  });

  test('a drag goes on after the item that it began on is recycled', async () => {
    const view = list(200, 600, { inertia: false });
    const item = add(box(view.content, 200, 200, 100, -100), Button).node;
    const heard = record(view.node, 'scroll-ended');
    await touch('start', 400, 250);
    await touch('move', 400, 280);
    item.removeFromParent();
    await touch('move', 400, 310);
    await touch('end', 400, 310);
    expect([offsetOf(view), view.isScrolling(), heard]).toEqual([60, false, ['scroll-ended']]);
  });

  test.each(['destroy', 'removeFromParent'])(
    'after a %s of the pressed item, before any drag, the view is let go',
    async (method) => {
      const view = list(200, 600);
      const item = add(box(view.content, 200, 200, 100, -100), Button).node;
      await touch('start', 400, 250);
      await touch('move', 400, 247);
      item[method]();
      host.step();
      await touch('end', 400, 247);
      host.step(120);
      expect([offsetOf(view), view.isScrolling()]).toEqual([0, false]);
    },
  );

  test('disabling it in mid-drag ends the scroll inside the edges', async () => {
    const view = list(200, 600);
    const heard = record(view.node, 'scroll-began', 'scroll-ended');
    await touch('start', 400, 350);
    await touch('move', 400, 250);
    view.enabled = false;
    await touch('end', 400, 250);
    expect([offsetOf(view), heard]).toEqual([0, ['scroll-began', 'scroll-ended']]);
  });

  test('a ViewGroup keeps the drags inside it from the view', async () => {
    const view = list(200, 600);
    const pad = add(box(view.content, 200, 200, 100, -100), ViewGroup).node;
    const heard = record(pad, 'touchmove', 'touchcancel');
    await drag([400, 250], [400, 300]);
    expect([offsetOf(view), heard]).toEqual([0, ['touchmove']]);
  });

  test('a scroll that a touch-up listener starts replaces the fling', async () => {
    const view = list(200, 5000);
    view.node.on('touch-up', () => view.scrollToOffset(new Vec2(0, 200), 0.3));
    await fling();
    host.step(120);
    expect(offsetOf(view)).toBe(200);
  });

  test('after any drags and wheels it rests inside its edges, each scroll having ended', async () => {
    const point = fc.tuple(fc.integer({ min: 250, max: 550 }), fc.integer({ min: 150, max: 450 }));
    const move = fc.oneof(
      fc.array(point, { minLength: 1, maxLength: 4 }),
      fc.integer({ min: -900, max: 900 }),
    );
    const check = async (moves, elastic) => {
      const view = list(500, 600, { elastic });
      const heard = record(view.node, 'scroll-began', 'scroll-ended');
      for (const each of moves) {
        await (Array.isArray(each) ? drag(...each) : host.wheel(400, 300, each));
      }
      host.step(50, 0.1);
      const { x, y } = view.getScrollOffset();
      expect(Math.max(x, -300 - x, -y, y - 400)).toBeLessThan(1e-3);
      expect([view.isScrolling(), view.isAutoScrolling()]).toEqual([false, false]);
      expect(heard.at(-1)).not.toBe('scroll-began');
      view.node.destroy();
    };
    const moves = fc.array(move, { maxLength: 5 });
    await fc.assert(fc.asyncProperty(moves, fc.boolean(), check), { seed: 1, numRuns: 60 });
  });
});

describe('the wheel', () => {
  test('it moves a horizontal view to the right, and overshoots by a little only', async () => {
    const view = list(600, 200);
    await host.wheel(400, 300, 100);
    expect(view.getScrollOffset().x).toBe(-50);
    await host.wheel(400, 300, 100000);
    expect(view.getScrollOffset().x).toBe(-450);
    host.step(120);
    expect(view.getScrollOffset().x).toBe(-400);
  });

  test('it works over a button in the list', async () => {
    const view = list(200, 600);
    add(box(view.content, 200, 200, 100, -100), Button);
    await host.wheel(400, 300, 100);
    expect(offsetOf(view)).toBe(50);
  });
});

describe('content', () => {
  test('a scroll view follows content that is assigned late', () => {
    const view = list(200, 600);
    const old = view.content;
    host.step();
    view.content = box(old.parent, 200, 1000);
    view.scrollToBottom();
    expect(offsetOf(view)).toBe(800);
    view.content.height = 300;
    expect(offsetOf(view)).toBe(100);
    expect(old.hasEventListener('size-changed')).toBe(false);
  });

  test('small content goes to the top, and stays centred on an axis that is off', () => {
    const node = box(host.canvas, 200, 200);
    const content = box(node, 100, 50);
    add(node, ScrollView, { content, horizontal: false });
    host.step();
    expect([content.x, content.y]).toEqual([0, 75]);
  });

  test('its length may come from a Layout', async () => {
    const view = list(200, 0);
    add(view.content, Layout, {
      type: Layout.Type.VERTICAL,
      resizeMode: Layout.ResizeMode.CONTAINER,
    });
    for (let i = 0; i < 10; i++) box(view.content, 200, 50);
    host.step();
    expect(view.getMaxScrollOffset()).toEqual(new Vec2(0, 300));
  });

  test('with none, or a destroyed one, it does nothing', async () => {
    const view = list(200, 600);
    view.scrollToBottom(1);
    view.content.destroy();
    host.step(2);
    await fling();
    view.content = null;
    await tap(400, 300);
    view.scrollToBottom();
    expect([view.view, view.getScrollOffset()]).toEqual([null, new Vec2()]);
  });

  test('a copy scrolls its own content', () => {
    const view = list(200, 600, { brake: 0.9 });
    const copy = instantiate(view.node).getComponent(ScrollView);
    copy.node.parent = host.canvas;
    copy.scrollToBottom();
    expect([offsetOf(copy), offsetOf(view), copy.brake]).toEqual([400, 0, 0.9]);
  });
});

describe('by code', () => {
  test.each([
    ['scrollToLeft', [], 0, 100],
    ['scrollToTopRight', [], -300, 0],
    ['scrollToBottomLeft', [], 0, 400],
    ['scrollToBottomRight', [], -300, 400],
    ['scrollToPercentHorizontal', [0.5], -150, 100],
    ['scrollTo', [new Vec2(0.1, 0.25)], -30, 300],
  ])('%s goes to its place', (method, args, x, y) => {
    const view = list(500, 600);
    view.scrollToOffset(new Vec2(100, 100));
    view[method](...args);
    expect(view.getScrollOffset()).toEqual(new Vec2(x, y));
  });

  test('scrollEvents hear a timed scroll by the numbers of Cocos', () => {
    const view = list(200, 600);
    const codes = [];
    view.scrollEvents.push(handler((sender, code) => codes.push(sender === view && code)));
    view.scrollToBottom(3 / 60, false);
    host.step(10);
    expect(codes).toEqual([4, 4, 11, 4, 9]);
  });

  test('stopAutoScroll halts it where it is', () => {
    const view = list(200, 600);
    view.scrollToBottom(1, false);
    host.step(30);
    view.stopAutoScroll();
    host.step(60);
    expect(offsetOf(view)).toBeCloseTo(200);
  });

  test('bad numbers are refused before anything moves', () => {
    const view = list(200, 600);
    expect(() => view.scrollToOffset(new Vec2(0, NaN))).toThrow('offset.y must be a finite number');
    expect(() => view.scrollToBottom(NaN)).toThrow('timeInSecond must be a finite number');
    expect(() => (view.brake = 2)).toThrow('main/Canvas/box: ScrollView.brake must be from 0 to 1');
    expect(offsetOf(view)).toBe(0);
  });
});

describe('ScrollBar', () => {
  function listWithBar(properties = {}) {
    const view = list(200, 800, { inertia: false });
    const track = box(view.node, 10, 200, 95);
    const bar = add(track, ScrollBar, { handle: sprite(track, 10, 10), ...properties });
    view.verticalScrollBar = bar;
    host.step();
    return { view, handle: bar.handle.node, fader: track.getComponent(UIOpacity) };
  }

  test('the handle shows the share and the place of what is in view', () => {
    const { view, handle, fader } = listWithBar();
    expect([handle.y, handle.height]).toEqual([75, 50]);
    view.scrollToBottom();
    expect([handle.y, handle.height]).toEqual([-75, 50]);
    view.content.height = 400;
    expect([handle.y, handle.height, fader.opacity]).toEqual([-50, 100, 255]);
    view.content.height = 150;
    expect(fader.opacity).toBe(0);
  });

  test('the handle shrinks while the content is pulled past an edge', async () => {
    const { handle } = listWithBar();
    await touch('start', 400, 350);
    await touch('move', 400, 270);
    expect(handle.height).toBe(25);
  });

  test('with auto-hide it shows during a drag and fades after it', async () => {
    const { fader } = listWithBar({ enableAutoHide: true, autoHideTime: 0.5 });
    expect(fader.opacity).toBe(0);
    await touch('start', 400, 250);
    await touch('move', 400, 300);
    host.step(60);
    expect(fader.opacity).toBe(255);
    await touch('end', 400, 300);
    host.step(14);
    expect(fader.opacity).toBeCloseTo(127.5, -0.5);
    host.step(16);
    expect(fader.opacity).toBe(0);
  });
});

test('content that shrinks to fit during a drag comes back when it is released', async () => {
  const view = list(200, 1000);
  view.node.on('touch-up', () => (view.content.height = 50));
  await fling();
  host.step(70);
  expect([offsetOf(view), view.isAutoScrolling()]).toEqual([0, false]);
});

test('a view that a touch-up listener switches off does not fling when it is back on', async () => {
  const view = list(200, 1000);
  view.node.on('touch-up', () => (view.enabled = false));
  await fling();
  view.enabled = true;
  host.step(30);
  expect(offsetOf(view)).toBe(80);
});

describe('taps and nested lists', () => {
  /** A long list that is one big button. */
  function listOfButtons() {
    const view = list(200, 5000);
    view.content.addComponent(Button);
    host.step();
    return { view, clicks: record(view.content, 'click') };
  }

  test('a tap that wobbles clicks, and does not fling the list', async () => {
    const { view, clicks } = listOfButtons();
    await drag([400, 300], [400, 305]);
    host.step(120);
    expect([clicks.length, offsetOf(view)]).toEqual([1, 5]);
  });

  test('a tap that stops a glide does not click, and the next tap does', async () => {
    const { view, clicks } = listOfButtons();
    await fling();
    host.step(5);
    await tap(400, 300);
    expect([clicks.length, view.isAutoScrolling()]).toEqual([0, false]);
    await tap(400, 300);
    expect(clicks).toHaveLength(1);
  });

  test('an outer list that scrolls along leaves the touch to the inner list, but not to its buttons', async () => {
    const outer = list(200, 1000);
    outer._hasNestedViewGroup = () => false;
    const inner = list(800, 200);
    inner.node.setParent(outer.content, true);
    const heard = record(inner.content.addComponent(Button).node, 'click', 'touchcancel');
    host.step();
    await touch('start', 480, 220);
    for (let i = 1; i <= 10; i++) await touch('move', 480 - 10 * i, 220 + 2 * i);
    expect([inner.getScrollOffset().x, offsetOf(outer), heard]).toEqual([
      -100,
      20,
      ['touchcancel'],
    ]);
  });

  test('scrolling by code counts rows that were just added, and the scale of the content', () => {
    const view = list(200, 0);
    add(view.content, Layout, {
      type: Layout.Type.VERTICAL,
      resizeMode: Layout.ResizeMode.CONTAINER,
    });
    host.step();
    box(view.content, 200, 500);
    view.scrollToBottom();
    expect(offsetOf(view)).toBe(300);
    view.content.setScale(2, 2);
    view.scrollToPercentVertical(0);
    expect(offsetOf(view)).toBe(800);
  });
});
