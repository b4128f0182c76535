import { Component, createGame, Director, director, game, Node, Scene, screen } from 'cc';
import { EDITOR, HTML5 } from 'cc/env';
import { createTestGame } from 'cc/testing';

afterEach(() => game.end());

class Broken extends Component {
  update() {
    throw new Error('oops');
  }
}

test('a headless game runs on the real clock, and can be created again after it ends', async () => {
  for (let round = 0; round < 2; round++) {
    expect(await createGame({ physics: 'builtin' })).toBe(game);
    director.runSceneImmediate(new Scene('main'));
    await new Promise((resolve) => director.once(Director.EVENT_END_FRAME, resolve));
    expect(director.getTotalFrames()).toBe(1);
    game.end();
  }
});

test.each([
  ['#canvas', /such as \{ canvas \}/],
  [null, /such as \{ canvas \}/],
  [Object.create({ getContext() {} }), /such as \{ canvas \}/],
  [{ canvas: null }, /canvas is null/],
  [{ canvas: {} }, /must be a <canvas>/],
  [{ physics: 'bullet' }, /bullet/],
  [{ physics: true }, /physics must be/],
])('bad options are refused, and leave no game running (%#)', async (options, message) => {
  await expect(createGame(options)).rejects.toThrow(message);
  expect(game.inited).toBe(false);
});

test("a test game rethrows a script's exception from the call that stepped, and goes on", async () => {
  const host = await createTestGame({ physics: false });
  const script = Object.assign(new Node(), { parent: host.scene }).addComponent(Broken);
  expect(() => host.step()).toThrow('oops');
  await expect(host.tap(1, 1)).rejects.toThrow('oops');
  script.enabled = false;
  host.step(3);
  host.end();
  expect(() => host.step()).toThrow(/has ended/);
  expect(() => host.resize(1, 1)).toThrow(/has ended/);
  expect(() => host.setHidden(true)).toThrow(/has ended/);
});

test("a test game's screen can be chosen and resized, and its canvas follows", async () => {
  const host = await createTestGame({
    physics: false,
    screen: { width: 300, height: 500, pixelRatio: 2 },
  });
  expect([screen.windowSize.width, host.canvas.width]).toEqual([600, 300]);
  host.resize(400, 200);
  expect([host.canvas.x, host.canvas.y]).toEqual([200, 100]);
});

test('cc/env describes a web game outside the editor', () => {
  expect([HTML5, EDITOR]).toEqual([true, false]);
});

test('a built-in component is added and found by its name or its old one', async () => {
  const { canvas } = await createTestGame({ physics: false });
  expect(canvas.addComponent('cc.ButtonComponent')).toBe(canvas.getComponent('cc.Button'));
});

test.each(['a', 'A', 'space', 65])(
  'the test game refuses %p as the code of a key',
  async (code) => {
    const host = await createTestGame({ physics: false });
    await expect(host.key('down', code)).rejects.toThrow(/a KeyboardEvent.code, such as 'KeyA'/);
    host.end();
  },
);
