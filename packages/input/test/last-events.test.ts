import { Component, Node } from 'cc';
import { box, finger, TOUCH, useStage } from './stage';

const stage = useStage();
const { PAN } = Node.EventType;

/** Logs these events from `onEnable` to `onDisable`. */
function addScript(node, types) {
  return node.addComponent(
    class extends Component {
      onEnable() {
        for (const type of types) {
          node.on(type, ({ phase = '' }) => stage.log.push(`script ${type} ${phase}`.trim()), this);
        }
      }
      onDisable() {
        stage.log.push('onDisable');
        node.targetOff(this);
      }
    },
  );
}

describe.each([
  ['deactivated', (node) => (node.active = false)],
  ['destroyed', (node) => node.destroy()],
])('a node that is %s', (_name, remove) => {
  test("inside its parent's touchstart has its cancel before onDisable, and the parent once after", async () => {
    const parent = box(stage.canvas, 'parent');
    const node = box(parent, 'node');
    addScript(node, TOUCH);
    parent.on('touchstart', () => remove(node));
    stage.watch(TOUCH, parent);
    await stage.tap(400, 300);
    expect(stage.heard()).toEqual([
      'script touchstart',
      'script touchcancel',
      'onDisable',
      'parent touchstart',
      'parent touchcancel',
    ]);
  });

  test('inside a move ends its touch and its pan before onDisable', async () => {
    const node = box(stage.canvas, 'node');
    addScript(node, ['touchcancel', PAN]);
    await stage.touch('start', finger());
    await stage.touch('move', finger(420));
    node.on('touchmove', () => remove(node));
    await stage.touch('move', finger(430));
    expect(stage.heard()).toEqual([
      `script ${PAN} start`,
      'script touchcancel',
      `script ${PAN} cancel`,
      'onDisable',
    ]);
  });

  test('inside its mousemove has its leave before onDisable', async () => {
    const node = box(stage.canvas, 'node');
    node.on('mousemove', () => remove(node));
    addScript(node, ['mouseenter', 'mousemove', 'mouseleave']);
    await stage.mouse('move', 400, 300);
    expect(stage.heard()).toEqual([
      'script mouseenter',
      'script mousemove',
      'script mouseleave',
      'onDisable',
    ]);
  });

  test('inside touchstart gives its later listeners and its parent the start, and then the cancel', async () => {
    const parent = box(stage.canvas, 'parent');
    const node = box(parent, 'node');
    node.on('touchstart', () => remove(node));
    addScript(node, TOUCH);
    stage.watch(TOUCH, parent);
    await stage.tap(400, 300);
    expect(stage.heard()).toEqual([
      'script touchstart',
      'script touchcancel',
      'onDisable',
      'parent touchstart',
      'parent touchcancel',
    ]);
  });
});

describe('every node that received the start of a pan receives one end, and no other node does', () => {
  const mishaps = {
    'the child is removed': ({ child }) => child.removeFromParent(),
    'the child moves to another parent': ({ child, other }) => (child.parent = other),
    'the child is deactivated': ({ child }) => (child.active = false),
    'the parent is paused': ({ parent }) => parent.pauseSystemEvents(false),
    'the parent is closed to touches': ({ parent }) => (parent.touchEnabled = false),
  };
  const moments = ['touchmove', 'touchend', PAN, 'between events'];
  const cases = Object.keys(mishaps).flatMap((name) => moments.map((moment) => [name, moment]));

  test.each(cases)('when %s in %s', async (name, moment) => {
    for (const moves of [[], [420, 430]]) {
      const [other, parent] = [box(stage.canvas, 'other'), box(stage.canvas, 'parent')];
      const nodes = { other, parent, child: box(parent, 'child') };
      const phases = Object.values(nodes).map((node) => {
        const seen = [];
        node.on(PAN, ({ phase }) => seen.push(phase));
        return seen;
      });
      nodes.child.once(moment, () => mishaps[name](nodes));
      await stage.touch('start', finger());
      for (const x of moves) await stage.touch('move', finger(x));
      nodes.child.emit('between events');
      await stage.touch('end', finger(440));
      for (const seen of phases) expect(seen.join()).toMatch(/^(start(,move)*,(end|cancel))?$/);
      if (moves.length > 0 && moment === 'between events') expect(phases[1][0]).toBe('start');
      other.destroy();
      parent.destroy();
    }
  });
});
