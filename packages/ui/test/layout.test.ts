import { jest } from '@jest/globals';
import { director, instantiate, Label, Layout, Node, Size, UITransform, Widget } from 'cc';
import fc from 'fast-check';
import { add, box, host, rectOf, useGame } from './support';

useGame();
afterEach(() => jest.restoreAllMocks());

const { ALWAYS, ONCE, ON_WINDOW_RESIZE } = Widget.AlignMode;
const { HORIZONTAL, VERTICAL, GRID } = Layout.Type;
const { CONTAINER, CHILDREN } = Layout.ResizeMode;
const FILL = { isAlignLeft: true, isAlignRight: true, isAlignTop: true, isAlignBottom: true };

const xs = (parent) => parent.children.map((child) => child.x);
const places = (parent) => parent.children.map((child) => [child.x, child.y]);

function fill(parent, count, width, height) {
  for (let i = 0; i < count; i++) box(parent, width, height);
  return parent;
}

describe('Widget', () => {
  test('a resize of the canvas realigns every mode but ONCE', () => {
    for (const alignMode of [ALWAYS, ON_WINDOW_RESIZE, ONCE]) {
      add(box(host.canvas, 20, 20), Widget, { alignMode, isAlignRight: true });
    }
    host.step();
    host.resize(1000, 600);
    host.step();
    expect(xs(host.canvas).slice(1)).toEqual([490, 490, 390]);
  });

  test('directly under the scene it aligns to the screen', () => {
    const { node } = add(box(host.scene, 1, 1), Widget, { ...FILL, left: 100 });
    host.step();
    expect(rectOf(node)).toEqual([450, 300, 700, 600]);
  });

  test('nested widgets settle in one frame, in whatever order they were added', () => {
    const nodes = [box(host.canvas, 1, 1)];
    for (let i = 1; i < 50; i++) nodes.push(box(nodes[i - 1], 1, 1));
    for (const node of nodes.slice().reverse()) add(node, Widget, { ...FILL, left: 2 });
    host.step();
    expect(nodes[49].width).toBe(700);
    nodes[0].getComponent(Widget).left = 102;
    host.step();
    expect(nodes[49].width).toBe(600);
  });

  test('updateAlignment aligns the ancestors first', () => {
    const panel = add(box(host.canvas, 1, 1), Widget, FILL).node;
    const widget = add(box(panel, 20, 20), Widget, { isAlignTop: true });
    widget.updateAlignment();
    expect(widget.node.y).toBe(290);
  });

  test('a ONCE widget aligns again when a property is assigned', () => {
    const widget = add(box(host.canvas, 20, 20), Widget, { alignMode: ONCE, isAlignLeft: true });
    host.step();
    widget.left = 10;
    host.step();
    expect(widget.node.x).toBe(-380);
  });

  test('only an ALWAYS widget puts back a node that a script moved', () => {
    const panel = box(host.canvas, 200, 200);
    for (const alignMode of [ALWAYS, ON_WINDOW_RESIZE]) {
      add(box(panel, 20, 20), Widget, { alignMode, isAlignLeft: true });
    }
    host.step();
    for (const child of panel.children) child.x = 5;
    host.step();
    expect(xs(panel)).toEqual([-90, 5]);
  });

  test('it follows its node to a new parent, and forgets the old one', () => {
    const [first, second] = [box(host.canvas, 200, 200), box(host.canvas, 400, 400)];
    const { node } = add(box(first, 20, 20), Widget, { alignMode: ALWAYS, isAlignRight: true });
    host.step();
    node.parent = second;
    host.step();
    second.width = 500;
    host.step();
    expect(node.x).toBe(240);
    expect(first.hasEventListener('size-changed')).toBe(false);
  });

  test('a target is reached through moved and scaled nodes in between', () => {
    const between = box(host.canvas, 10, 10, 50, 0);
    between.setScale(2, 2);
    const properties = { target: host.canvas, alignMode: ALWAYS, isAlignLeft: true, left: 10 };
    const { node } = add(box(between, 20, 20), Widget, properties);
    const leftEdge = () => node.getComponent(UITransform).getBoundingBoxToWorld().xMin;
    host.step();
    expect(leftEdge()).toBe(10);
    between.x = -70;
    host.step();
    expect(leftEdge()).toBe(10);
  });

  test('a target that is no ancestor gives a warning, and the parent is used', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const target = box(host.canvas, 10, 10);
    const { node } = add(box(host.canvas, 20, 20), Widget, { target, isAlignLeft: true });
    host.step();
    expect(node.x).toBe(-390);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('must be an ancestor')]]);
  });

  test('it takes in the width that a listener gives in answer to a stretched height', () => {
    const { node } = add(box(host.canvas, 20, 20), Widget, { ...FILL, isAlignRight: false });
    node.on('size-changed', () => (node.width = node.height / 2));
    host.step();
    expect(rectOf(node)).toEqual([-250, 0, 300, 600]);
  });

  test('turning a stretch off gives the node its old size', () => {
    const widget = add(box(host.canvas, 30, 40), Widget, FILL);
    host.step();
    widget.isAlignHorizontalCenter = true;
    host.step();
    expect(rectOf(widget.node)).toEqual([0, 0, 30, 600]);
    expect([widget.isStretchWidth, widget.isStretchHeight]).toEqual([false, true]);
  });

  test('changing the unit of an aligned margin converts it', () => {
    const widget = add(box(host.canvas, 20, 20), Widget, { isAlignLeft: true, left: 200 });
    widget.isAbsoluteLeft = false;
    expect([widget.left, widget.editorLeft]).toEqual([0.25, 25]);
    widget.editorLeft = 50;
    widget.isAbsoluteLeft = true;
    expect(widget.left).toBe(400);
  });

  test('the margins hold for any anchor and scale, mirrored too', () => {
    const anchor = fc.integer({ min: -4, max: 8 }).map((n) => n / 4);
    const scale = fc.constantFrom(-2, -1, 0.5, 1, 3);
    const margin = fc.integer({ min: -50, max: 50 });
    const check = (parentAnchor, anchorX, scaleX, left, right, edges) => {
      const parent = Object.assign(box(host.canvas, 300, 300), { anchorX: parentAnchor });
      const node = Object.assign(box(parent, 40, 40), { anchorX });
      node.setScale(scaleX, 1);
      const [isAlignLeft, isAlignRight] = [edges !== 'right', edges !== 'left'];
      add(node, Widget, { isAlignLeft, isAlignRight, left, right });
      host.step();
      const { xMin, xMax } = node.getComponent(UITransform).getBoundingBox();
      if (isAlignLeft) expect(xMin).toBeCloseTo(-parentAnchor * 300 + left);
      if (isAlignRight) expect(xMax).toBeCloseTo((1 - parentAnchor) * 300 - right);
      parent.destroy();
    };
    const edges = fc.constantFrom('left', 'right', 'both');
    fc.assert(fc.property(anchor, anchor, scale, margin, margin, edges, check), { seed: 1 });
  });
});

describe('Layout', () => {
  test('a layout notices scale changes', () => {
    const row = fill(box(host.canvas, 200, 50), 2, 40, 40);
    add(row, Layout, { type: HORIZONTAL, affectedByScale: true });
    host.step();
    row.children[0].setScale(2, 2);
    host.step();
    expect(xs(row)).toEqual([-60, 0]);
  });

  test('a child that a script moves stays there until the layout is forced', () => {
    const row = fill(box(host.canvas, 200, 50), 1, 40, 40);
    const layout = add(row, Layout, { type: HORIZONTAL });
    host.step();
    row.children[0].x = 33;
    layout.updateLayout();
    host.step();
    expect(xs(row)).toEqual([33]);
    layout.updateLayout(true);
    expect(xs(row)).toEqual([-80]);
  });

  test('it closes up after a child is removed or destroyed, and passes over 3D nodes', () => {
    const row = fill(box(host.canvas, 0, 50), 3, 40, 40);
    add(row, Layout, { type: HORIZONTAL, resizeMode: CONTAINER, padding: 5, spacingX: 2 });
    const [first, second, third] = row.children;
    const late = new Node();
    row.addChild(late);
    const widths = [
      () => first.removeFromParent(),
      () => second.destroy(),
      () => late.addComponent(UITransform),
      () => (late.active = third.active = false),
    ].map((change) => (change(), host.step(), row.width));
    expect(widths).toEqual([92, 50, 152, 10]);
    expect(first.hasEventListener('size-changed')).toBe(false);
  });

  test('a column can run upward, and can centre its children', () => {
    const column = box(host.canvas, 100, 100);
    box(column, 20, 20, 7);
    box(column, 20, 30, -7);
    add(column, Layout, {
      alignVertical: true,
      type: VERTICAL,
      verticalDirection: Layout.VerticalDirection.BOTTOM_TO_TOP,
      paddingBottom: 5,
    });
    host.step();
    expect(places(column).flat()).toEqual([0, -35, 0, -10]);
  });

  test('a grid can fill columns from the right, and keep a number of them', () => {
    const grid = fill(box(host.canvas, 100, 40), 3, 20, 20);
    const layout = add(grid, Layout, {
      type: GRID,
      startAxis: Layout.AxisDirection.VERTICAL,
      horizontalDirection: Layout.HorizontalDirection.RIGHT_TO_LEFT,
    });
    host.step();
    expect(places(grid).flat()).toEqual([40, 10, 40, -10, 20, 10]);
    Object.assign(layout, { constraint: Layout.Constraint.FIXED_COL, constraintNum: 3 });
    host.step();
    expect(places(grid).flat()).toEqual([40, 10, 20, 10, 0, 10]);
  });

  test('the cells of a grid never overlap, and its container holds them all', () => {
    const length = fc.integer({ min: 1, max: 100 });
    const check = (sizes, startAxis, horizontalDirection, verticalDirection, anchor) => {
      const grid = box(host.canvas, 110, 110);
      grid.setAnchorPoint(anchor, 1 - anchor);
      for (const [width, height] of sizes) box(grid, width, height).anchorY = anchor;
      const directions = { startAxis, horizontalDirection, verticalDirection };
      add(grid, Layout, {
        type: GRID,
        resizeMode: CONTAINER,
        padding: 5,
        spacingX: 1,
        spacingY: 1,
      });
      Object.assign(grid.getComponent(Layout), directions);
      host.step();
      const rect = (node) => node.getComponent(UITransform).getBoundingBox();
      const cells = grid.children.map(rect);
      cells.forEach((cell, i) => {
        expect(rect(grid).containsRect(cell)).toBe(true);
        expect(cells.slice(0, i).some((other) => other.intersects(cell))).toBe(false);
      });
      grid.destroy();
    };
    const [sizes, bit] = [fc.array(fc.tuple(length, length)), fc.constantFrom(0, 1)];
    const anchor = fc.constantFrom(0, 0.5, 1);
    fc.assert(fc.property(sizes, bit, bit, bit, anchor, check), { seed: 1 });
  });

  test('nested containers grow in one frame, and a widget then places the outermost', () => {
    const nodes = [box(host.canvas, 50, 0)];
    for (let i = 1; i < 50; i++) nodes.push(box(nodes[i - 1], 50, 0));
    for (const node of nodes) {
      add(node, Layout, { type: VERTICAL, resizeMode: CONTAINER, paddingTop: 2 });
    }
    add(nodes[0], Widget, { isAlignTop: true });
    box(nodes[49], 50, 100);
    host.step();
    expect(rectOf(nodes[0])).toEqual([0, 200, 50, 200]);
  });

  test('a column makes room in the same frame for a label whose text changed', () => {
    const column = box(host.canvas, 100, 0);
    add(column, Layout, { type: VERTICAL, resizeMode: CONTAINER });
    const label = add(box(column, 10, 10), Label, { overflow: Label.Overflow.RESIZE_HEIGHT });
    add(label.node, Widget, { isAlignLeft: true, isAlignRight: true });
    for (const string of ['one', 'one two three four five six']) {
      const before = column.height;
      label.string = string;
      host.step();
      expect(column.height).toBeGreaterThan(before);
      expect([label.node.width, label.node.height]).toEqual([100, column.height]);
    }
  });
});

describe('both together', () => {
  test('a layout wins over a widget on the axis that it governs, until it is disabled', () => {
    const column = box(host.canvas, 200, 0);
    const layout = add(column, Layout, { type: VERTICAL, resizeMode: CONTAINER, padding: 10 });
    const { node } = add(box(column, 20, 30), Widget, { ...FILL, alignMode: ALWAYS });
    host.step(3);
    expect([rectOf(column), rectOf(node)].flat()).toEqual([0, 0, 200, 50, 0, 0, 200, 30]);
    layout.enabled = false;
    host.step();
    expect(node.height).toBe(50);
  });

  test('sizes that depend on each other in a circle give one warning, and no endless frame', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const row = fill(box(host.canvas, 0, 0), 1, 10, 10);
    add(row, Layout, { type: HORIZONTAL, resizeMode: CONTAINER });
    row.on('size-changed', () => (row.children[0].width = row.width + 1));
    host.step(3);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('does not settle')]]);
  });

  test('a still interface reads no sizes, even while it moves as a whole', () => {
    const list = fill(box(host.canvas, 200, 200), 20, 20, 20);
    add(list, Layout, { type: VERTICAL });
    for (const item of list.children) add(item, Widget, { alignMode: ALWAYS, isAlignLeft: true });
    host.step();
    const width = jest.spyOn(Node.prototype, 'width', 'get');
    list.y = 50;
    host.step(2);
    expect(width).not.toHaveBeenCalled();
    list.width = 300;
    host.step();
    expect(width).toHaveBeenCalled();
  });

  test('they work while the director is paused', () => {
    director.pause();
    const { node } = add(box(host.canvas, 1, 1), Widget, FILL);
    host.step();
    expect(node.width).toBe(800);
  });

  test('instantiate copies their settings, and the copy is on its own', () => {
    const grid = fill(box(null, 1, 1), 2, 1, 1);
    add(grid, Layout, { type: GRID, resizeMode: CHILDREN, cellSize: new Size(500, 100) });
    add(grid, Widget, { ...FILL, isAbsoluteTop: false, top: 0.5 });
    const copy = instantiate(grid);
    grid.getComponent(Layout).spacingY = 99;
    copy.parent = host.canvas;
    host.step();
    expect(rectOf(copy)).toEqual([0, -150, 800, 300]);
    expect(rectOf(copy.children[1])).toEqual([-150, 0, 500, 100]);
  });

  test.each([
    [Widget, 'left', NaN, 'a finite number'],
    [Widget, 'alignMode', 7, 'one of ONCE, ALWAYS, ON_WINDOW_RESIZE'],
    [Widget, 'alignFlags', 64, 'a whole number from 0 to 63'],
    [Widget, 'target', {}, 'a Node or null'],
    [Layout, 'padding', '4', 'a finite number'],
    [Layout, 'constraintNum', 0, 'a whole number above 0'],
    [Layout, 'cellSize', { width: -1, height: 1 }, 'finite and 0 or more'],
  ])('%p refuses a bad %s, and keeps the old one', (type, key, value, rule) => {
    const component = add(box(host.canvas, 1, 1), type);
    const before = component[key];
    expect(() => (component[key] = value)).toThrow(
      new RegExp(`main/Canvas/box: ${type.name}.${key}.* ${rule}`),
    );
    expect(component[key]).toBe(before);
  });
});
