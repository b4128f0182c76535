import { jest } from '@jest/globals';
import { BlockInputEvents, Button, Color, Component, director, Event, EventTarget } from 'cc';
import { Game, game, Label, Layout, Node, NodePool, Scene, Scheduler, Slider } from 'cc';
import { Camera, geometry, tween, UIOpacity, UITransform, v3 } from 'cc';
import { createTestGame } from 'cc/testing';

// Things that scripts do because Cocos allows them, although its manual does not say so.

let host;
beforeEach(async () => {
  host = await createTestGame({ physics: false });
});
afterEach(() => host.end());

function add(parent = host.canvas) {
  const node = new Node();
  parent.addChild(node);
  return node;
}

test('adding a built-in component that a node may have once gives the one it has', () => {
  const node = add();
  node.addComponent(Label);
  expect(node.addComponent(UITransform)).toBe(node.getComponent(UITransform));
  expect(node.addComponent(UIOpacity)).toBe(node.addComponent('cc.UIOpacity'));
  expect(node.components).toHaveLength(3);
});

test('sorting the children changes which one is on top', async () => {
  const parent = add();
  const tapped = [];
  for (const name of ['a', 'b']) {
    const node = add(parent);
    node.setContentSize(50, 50);
    node.on('touchend', () => tapped.push(name));
  }
  await host.tap(400, 300);
  parent.children.reverse();
  await host.tap(400, 300);
  expect(tapped).toEqual(['b', 'a']);
});

test('a node that was made persistent while its scene was built outlives that scene', () => {
  const first = new Scene('first');
  const music = add(first);
  director.addPersistRootNode(music);
  director.runSceneImmediate(first);
  director.runSceneImmediate(new Scene('second'));
  expect(music.parent?.name).toBe('second');
});

test('a scene that an onDestroy runs during a change of scene does not stay running', () => {
  const [between, last] = [new Scene('between'), new Scene('last')];
  add().addComponent(
    class extends Component {
      onDestroy() {
        director.runSceneImmediate(between);
      }
    },
  );
  director.runSceneImmediate(last);
  expect([between.isValid, director.getScene()?.name]).toEqual([false, 'last']);
});

test('a game can be ended and started again from inside a frame', async () => {
  let restarted;
  director.once('director_after_update', () => {
    game.end();
    restarted = createTestGame({ physics: false });
  });
  host.step();
  host = await restarted;
  expect(director.getScene()).toBe(host.scene);
});

test('a game that is ended during a change of scene leaves no scene running', async () => {
  const next = new Scene('next');
  director.runSceneImmediate(next, () => game.end());
  expect([director.getScene(), next.activeInHierarchy]).toEqual([null, false]);

  host = await createTestGame({ physics: false });
  director.registerScene('quit', () => game.end());
  director.loadScene('quit');
  host.step();
  expect(director.getScene()).toBeNull();
});

test('an onError that throws goes to the console, and costs no script its update', async () => {
  const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
  host.end();
  host = await createTestGame({
    physics: false,
    onError(error) {
      throw error;
    },
  });
  let updates = 0;
  class Faulty extends Component {
    update() {
      updates++;
      throw new Error('oops');
    }
  }
  for (let i = 0; i < 2; i++) add().addComponent(Faulty);
  host.step(2);
  expect([updates, logged.mock.calls.length]).toEqual([4, 4]);
  logged.mockRestore();
});

test('a getter that is handed null for its out makes a new object', () => {
  const node = add(host.scene);
  node.setPosition(1, 2, -3);
  const getters = 'Position Rotation Scale WorldPosition WorldRotation WorldScale WorldMatrix';
  for (const name of `${getters} WorldRS WorldRT`.split(' ')) {
    expect(node[`get${name}`](null)).toEqual(node[`get${name}`]());
  }
  const [ui, camera] = [node.addComponent(UITransform), add(host.scene).addComponent(Camera)];
  for (const convert of [
    (out) => ui.convertToNodeSpaceAR(v3(), out),
    (out) => ui.convertToWorldSpaceAR(v3(), out),
    (out) => camera.worldToScreen(node.position, out),
    (out) => camera.screenToWorld(v3(), out),
    (out) => camera.convertToUINode(node.position, host.canvas, out),
  ]) {
    expect(convert(null)).toEqual(convert(v3()));
  }
  expect(camera.screenPointToRay(1, 2, null)).toEqual(
    camera.screenPointToRay(1, 2, new geometry.ray()),
  );
});

test('a misspelt option of a game gives a warning that lists the real ones', async () => {
  const warned = jest.spyOn(console, 'warn').mockImplementation(() => {});
  host.end();
  host = await createTestGame({ physics: false, screen: { width: 9, height: 9 }, framerate: 30 });
  expect(warned.mock.calls).toEqual([[expect.stringMatching(/no option 'framerate'.*frameRate/)]]);
  warned.mockRestore();
});

test('a late listener of the game being ready is called at once', () => {
  let calls = 0;
  game.once(Game.EVENT_GAME_INITED, () => calls++);
  game.on(Game.EVENT_ENGINE_INITED, () => calls++);
  expect(calls).toBe(2);
});

test('a component that subscribes after it was destroyed hears nothing', () => {
  const script = add().addComponent(Component);
  script.node.destroy();
  host.step();
  const bus = new EventTarget();
  bus.on('loaded', () => {}, script);
  expect(bus.hasEventListener('loaded')).toBe(false);
});

test("a timer that is set through the director's scheduler ends with its component", () => {
  const script = add().addComponent(Component);
  let calls = 0;
  Scheduler.enableForTarget(script);
  director.getScheduler().schedule(() => calls++, script, 0);
  host.step(3);
  script.node.destroy();
  host.step(3);
  expect(calls).toBe(2);
});

test('a pool passes over nodes that are missing or about to be destroyed', () => {
  const pool = new NodePool();
  const [kept, doomed] = [add(), add()];
  for (const node of [kept, null, doomed]) pool.put(node);
  doomed.destroy();
  expect(pool.get()).toBe(kept);
});

test('one vector or object of goals can be reused for several tweens', () => {
  const [position, goals] = [v3(), { y: 0 }];
  const nodes = [1, 2].map((i) => {
    const [moved, raised] = [add(), add()];
    goals.y = i;
    tween(moved)
      .to(0.1, { position: position.set(i, 0, 0) })
      .start();
    tween(raised).delay(0.1).to(0.1, goals).start();
    return [moved, raised];
  });
  host.step(20);
  expect(nodes.flatMap(([moved, raised]) => [moved.x, raised.y])).toEqual([1, 1, 2, 2]);
});

test('a colour that is tweened to another keeps whole channels', () => {
  const color = new Color(0, 0, 0);
  tween(color).to(0.1, Color.RED).start();
  host.step(4);
  expect([127, 128]).toContain(color.r);
});

test('a tween takes an optional callback or delay that was left out', () => {
  const point = { x: 0 };
  tween(point).delay(undefined).call(undefined).call(null).set({ x: 1 }).start();
  host.step();
  expect(point.x).toBe(1);
});

test('a touch that a script emits by hand reaches its listeners and works no control', () => {
  const node = add();
  const heard = [];
  for (const type of [Button, Slider, BlockInputEvents]) node.addComponent(type);
  const types = ['touchstart', 'touchmove', 'touchend', 'touchcancel'];
  for (const type of [...types, 'click', 'slide']) node.on(type, () => heard.push(type));
  for (const type of types) node.emit(type);
  for (const type of types) node.dispatchEvent(new Event(type, true));
  expect(heard).toEqual([...types, ...types]);
  expect(() => node.dispatchEvent('touchend')).toThrow(/needs an Event, but got "touchend"/);
});

test('a Layout closes up around a child that is destroyed while the director is paused', () => {
  const row = add();
  const layout = row.addComponent(Layout);
  layout.type = Layout.Type.HORIZONTAL;
  layout.resizeMode = Layout.ResizeMode.CONTAINER;
  for (let i = 0; i < 3; i++) add(row).width = 10;
  host.step();
  director.pause();
  row.children[0].destroy();
  host.step();
  expect(row.width).toBe(20);
});
