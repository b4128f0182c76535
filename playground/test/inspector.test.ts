import * as cc from 'cc';
import { createTestGame } from 'cc/testing';
import { EventLog } from '../../packages/cli/src/client/inspector/game/event-log';
import { Inspector } from '../../packages/cli/src/client/inspector/game/inspector';
import { idOf } from '../../packages/cli/src/client/inspector/game/node-ids';
import {
  appendToLog,
  log,
  matchesQuery,
} from '../../packages/cli/src/client/inspector/views/state';
import { launch } from '../src/sandbox/repeatable';

let host;
afterEach(() => host.end());

function add(name, parent = cc.director.getScene()) {
  const node = new cc.Node(name);
  parent.addChild(node);
  return node;
}

describe('the event log', () => {
  /** @returns A function that returns the rows that match a query. */
  async function watch(example?: string) {
    const script = example
      ? await import(`../examples/${example}.ts`)
      : { options: { physics: false } };
    host = await createTestGame(script.options);
    if (example) await launch(script.default);
    log.value = [];
    const events = new EventLog(
      '',
      () => cc.director.getTotalFrames(),
      ({ rows }) => appendToLog(rows),
    );
    return (query = '') => {
      events.flush();
      return log.value
        .filter((row) => matchesQuery(row, query))
        .map(
          ({ type, stops, detail, count }) =>
            `${type} [${stops.map((it) => it.name)}] ${detail} ×${count}`,
        );
    };
  }

  test('a folded row sits where its last event happened, and counts from the last Clear', async () => {
    const rows = await watch();
    const [a, b] = [add('A'), add('B')];
    a.on('slide', () => {});
    b.on('ring', () => {});
    a.emit('slide', 1);
    b.emit('ring', 2);
    expect(rows()).toEqual(['slide [A] 1 ×1', 'ring [B] 2 ×1']);
    a.emit('slide', 3);
    a.emit('slide', 4);
    expect(rows()).toEqual(['ring [B] 2 ×1', 'slide [A] 4 ×3']);
    log.value = [];
    a.emit('slide', 5);
    expect(rows()).toEqual(['slide [A] 5 ×1']);
  });

  test("the CCD example's rows add up to its tally, though each bullet is destroyed", async () => {
    const rows = await watch('09-ccd');
    host.step(400);
    const count = (query) => rows(query).length;
    expect(
      cc
        .find('Canvas')
        .getComponentsInChildren(cc.Label)
        .map((it) => it.string),
    ).toEqual(
      expect.arrayContaining(
        ['without', 'ccd -without'].map(
          (side) => `${count(`${side} collision`)} stopped, ${count(`${side} through`)} through`,
        ),
      ),
    );
  });

  test('the filter finds the words stopped and nobody', async () => {
    const rows = await watch();
    cc.input.on(cc.Input.EventType.KEY_DOWN, (event) => (event.propagationStopped = true));
    await host.key('down', 'KeyA');
    await host.key('up', 'KeyA');
    expect(rows('stopped')).toEqual(['keydown [input] KEY_A ×1']);
    expect(rows('nobody')).toEqual(['keyup [] KEY_A ×1']);
    expect(rows('-nobody -stopped')).toEqual([]);
  });

  test('it shows the keys and characters that listeners of the event server receive', async () => {
    const rows = await watch('06-event-server');
    await host.key('down', 'ArrowUp');
    await host.text('椰');
    expect(rows('-beat')).toEqual(['keydown [server] ARROW_UP ×1', 'char [server] 椰 ×1']);
  });

  test('it shows 2D contacts with the other node', async () => {
    const rows = await watch('14-physics-2d');
    host.step(200);
    expect(rows('inside')).toContain('begin-contact [BoxCollider2D] with Ball ×1');
  });
});

describe('rotation in the inspector', () => {
  async function inspect(parentAngle) {
    host = await createTestGame({ physics: false });
    const node = add('Child', add('Parent'));
    node.parent.angle = parentAngle;
    let vectors;
    const inspector = new Inspector(({ selected }) => (vectors = selected.vectors));
    inspector.obey({ type: 'select', id: idOf(node) });
    return (vector, axis, value) => {
      inspector.obey({ type: 'setAxis', id: idOf(node), vector, axis, value });
      inspector.flush();
      return [vectors.eulerAngles, vectors.worldEulerAngles].map((it) =>
        it.map((n) => Math.round(n) + 0),
      );
    };
  }

  test.each([0, 30, 150])(
    'under a parent at %i°, a change to one axis leaves the others',
    async (parent) => {
      const set = await inspect(parent);
      const at = (world) => [
        [0, 0, world - parent],
        [0, 0, world],
      ];
      expect(set('eulerAngles', 'z', 120)).toEqual(at(120 + parent));
      for (const z of [0, 90, 100, 110, 270, -135])
        expect(set('worldEulerAngles', 'z', z)).toEqual(at(z));
      expect(set('eulerAngles', 'z', 0)).toEqual(at(parent));
    },
  );

  test('typed world angles stay as they were typed', async () => {
    const set = await inspect(40);
    set('worldEulerAngles', 'z', 90);
    set('worldEulerAngles', 'x', 20);
    expect(set('worldEulerAngles', 'y', 200)[1]).toEqual([20, 200, 90]);
  });
});
