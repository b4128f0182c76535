import { createTestGame } from 'cc/testing';
import { launch } from '../../../tools/browser';
import { runReplayScene } from './replay-scene';

/** A canvas of 300 × 200 at the top left of a page that scrolls, and a text field below it. */
const BODY = `<canvas width="300" height="200" style="display: block"></canvas>
  <input style="display: block"><div style="height: 2000px"></div>`;

let browser;
/** Opening a tab is slow, so the tests share this one, and reload it. */
let shared;
let tab;
let page;

function open(options = {}) {
  const viewport = { width: 500, height: 400 };
  return browser.open({
    entry: 'packages/input/test/page.ts',
    body: BODY,
    viewport,
    hasTouch: true,
    ...options,
  });
}

beforeAll(async () => {
  browser = await launch();
  shared = await open();
});
afterAll(() => browser?.close());

/** Starts a game with one square, A, in the middle. */
async function play(options = undefined, config = {}) {
  tab = options ? await open(options) : shared;
  page = tab.page;
  await page.evaluate(async (config) => {
    await start(config);
    window.a = box('A', 150, 100);
  }, config);
}

const heard = () => page.evaluate(() => log.splice(0));
const logInput = (...types) =>
  page.evaluate((types) => {
    for (const type of types)
      cc.input.on(type, (e) => log.push(`${type} ${e.keyCode ?? ''}`.trim()));
  }, types);
const tap = async (x, y) => {
  await tab.touch('start', { id: 0, x, y });
  await tab.touch('end', { id: 0, x, y });
};

afterEach(async () => {
  const errors = tab.errors.splice(0);
  tab.warnings.splice(0);
  if (tab === shared) {
    await page.mouse.up();
    await page.evaluate(() => scrollTo(0, 0));
    await page.reload();
  } else {
    await tab.close();
  }
  expect(errors).toEqual([]);
});

describe('touches', () => {
  test('a pressed node that is deactivated or destroyed, also in its touchstart, hears one cancel', async () => {
    await play();
    await page.evaluate(() => void ((a.active = false), box('B', 30, 100, 40)));
    for (const [way, inside] of [
      ['hide', false],
      ['hide', true],
      ['destroy', false],
      ['destroy', true],
    ]) {
      await page.evaluate(
        ([way, inside]) => {
          const node = box('A', 150, 100);
          window.go = () => void (way === 'hide' ? (node.active = false) : node.destroy());
          if (inside) node.on('touchstart', go);
        },
        [way, inside],
      );
      await tab.touch('start', { id: 0, x: 150, y: 100 });
      await page.evaluate(() => go());
      await tab.touch('end');
      await tap(30, 100);
      expect(await heard()).toEqual([
        'A touchstart',
        'A touchcancel',
        'B touchstart',
        'B touchend',
      ]);
    }
  });

  test('three fingers that the next browser event does not list each get a cancel', async () => {
    await play();
    await tab.touch('start', ...[0, 1, 2].map((id) => ({ id, x: 120 + 30 * id, y: 100 })));
    expect(await heard()).toEqual(Array(3).fill('A touchstart'));
    await page.evaluate(() => sendTouches('touchstart', [[9, 5, 5]], [[9, 5, 5]]));
    expect(await heard()).toEqual(Array(3).fill('A touchcancel'));
    await tab.touch('end');
    expect(await heard()).toEqual([]);
  });

  test("a tap and the browser's mouse events after it give one start and one end", async () => {
    await play();
    await page.evaluate(() => a.on('mousedown', () => log.push('mousedown')) && undefined);
    await page.touchscreen.tap(150, 100);
    await tab.frames(2);
    expect(await heard()).toEqual(['A touchstart', 'A touchend']);
    // As a browser that does not say where a mouse event comes from
    await page.evaluate(() => {
      sendTouches('touchstart', [[0, 150, 100]], [[0, 150, 100]]);
      sendTouches('touchend', [[0, 150, 100]], []);
      for (const type of ['mousemove', 'mousedown', 'mouseup']) {
        canvas.dispatchEvent(new MouseEvent(type, { clientX: 150, clientY: 100, bubbles: true }));
      }
    });
    expect(await heard()).toEqual(['A touchstart', 'A touchend']);
    await page.mouse.click(150, 100);
    expect(await heard()).toEqual(['A touchstart', 'mousedown', 'A touchend']);
  });

  test('two real fingers pinch, inside the DOM event, and do not zoom or scroll the page', async () => {
    await play();
    await page.evaluate(
      () => void a.on('gesture-pinch', (e) => (window.pinch = [e.scale, window.event.type])),
    );
    await tab.touch('start', { id: 0, x: 150, y: 80 }, { id: 1, x: 150, y: 120 });
    await tab.touch('move', { id: 0, x: 150, y: 20 }, { id: 1, x: 150, y: 180 });
    await tab.touch('end');
    expect(await page.evaluate(() => [pinch, visualViewport.scale, scrollY])).toEqual([
      [4, 'touchend'],
      1,
      0,
    ]);
  });
});

describe('the mouse', () => {
  test('released outside the canvas ends its touch once, and no move follows', async () => {
    await play();
    await page.mouse.move(150, 100);
    await page.mouse.down();
    await page.mouse.move(400, 300);
    await page.mouse.up();
    await page.mouse.move(150, 100);
    expect(await heard()).toEqual(['A touchstart', 'A touchmove', 'A touchcancel']);
  });

  test('whose release was lost ends its touch at the next move without buttons', async () => {
    await play();
    await page.mouse.move(150, 100);
    await page.mouse.down();
    for (const x of [155, 160]) {
      await tab.cdp.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y: 100, buttons: 0 });
    }
    expect(await heard()).toEqual(['A touchstart', 'A touchcancel']);
  });

  test('leaves its node when it leaves the canvas', async () => {
    await play();
    await page.evaluate(() =>
      ['mouseenter', 'mouseleave'].forEach((type) => a.on(type, () => log.push(type))),
    );
    await page.mouse.move(150, 100);
    await page.mouse.move(400, 300);
    expect(await heard()).toEqual(['mouseenter', 'mouseleave']);
  });

  test('leaves its node when it is released over an element that covers the canvas', async () => {
    await play();
    await page.evaluate(() => {
      const cover = document.body.appendChild(document.createElement('div'));
      cover.style.cssText = 'position: fixed; left: 170px; top: 0; width: 99px; height: 200px';
      for (const type of ['mouseenter', 'mouseleave']) a.on(type, () => log.push(type));
    });
    await page.mouse.move(150, 100);
    await page.mouse.down();
    await page.mouse.move(180, 100);
    await page.mouse.up();
    expect((await heard()).slice(-2)).toEqual(['A touchend', 'mouseleave']);
  });

  test('scrolls as far with a wheel of lines or pages as with one of pixels', async () => {
    await play();
    await page.evaluate(() => void a.on('mousewheel', (event) => log.push(event.getScrollY())));
    await page.mouse.move(150, 100);
    await page.mouse.wheel(0, 200);
    await page.waitForFunction(() => log.length > 0);
    await page.evaluate(() => {
      for (const [deltaMode, deltaY] of [
        [1, 5],
        [2, 1],
      ]) {
        canvas.dispatchEvent(
          new WheelEvent('wheel', { clientX: 150, clientY: 100, deltaMode, deltaY }),
        );
      }
    });
    expect([await heard(), await page.evaluate(() => scrollY)]).toEqual([[-1000, -1000, -1000], 0]);
  });

  test('under pointer lock stays in place and tells its movement, until the game ends', async () => {
    await play();
    await page.evaluate(() => void a.on('mouseup', () => cc.input.requestPointerLock()));
    await page.mouse.click(150, 100);
    await page.waitForFunction(() => cc.input.isPointerLocked);
    const seen = await page.evaluate(() => {
      let seen;
      a.on(
        'mousemove',
        (e) => (seen = [e.getLocationX(), e.getDeltaX(), e.getDeltaY(), e.movementY]),
      );
      canvas.dispatchEvent(
        new MouseEvent('mousemove', { clientX: 150, clientY: 100, movementX: 500, movementY: 7 }),
      );
      cc.game.end();
      return seen;
    });
    expect(seen).toEqual([150, 500, -7, 7]);
    await page.waitForFunction(() => !document.pointerLockElement);
  });
});

test.each([
  [1, 3],
  [2, 3],
  [3, 3],
  [3, 2],
])(
  'the visual centre of a scaled, bordered, padded and scrolled canvas is its centre, at ratio %d capped to %d',
  async (deviceScaleFactor, maxPixelRatio) => {
    const body = `<div style="margin: 300px 40px 2000px; transform: scale(0.5)">
      <canvas style="width: 300px; height: 200px; border: solid; border-width: 4px 8px 12px 20px; padding: 30px 2px 6px 10px"></canvas></div>`;
    await play({ body, deviceScaleFactor }, { maxPixelRatio });
    const { x, y } = await page.evaluate(() => {
      scrollTo(0, 250);
      a.setContentSize(6, 6);
      a.on('touchstart', (event) => log.push(event.getLocationX()));
      const { left, top } = canvas.getBoundingClientRect();
      return { x: left + (20 + 10 + 150) / 2, y: top + (4 + 30 + 100) / 2 };
    });
    await tap(x, y);
    await page.mouse.click(x, y);
    const ratio = Math.min(deviceScaleFactor, maxPixelRatio);
    const once = ['A touchstart', expect.closeTo(150 * ratio, -1), 'A touchend'];
    expect(await heard()).toEqual([...once, ...once]);
  },
);

describe('the keyboard', () => {
  test.each([
    ['a blur', () => dispatchEvent(new Event('blur'))],
    [
      'hiding the page',
      () => {
        Object.defineProperty(document, 'hidden', { value: true });
        document.dispatchEvent(new Event('visibilitychange'));
      },
    ],
  ])('%s gives a held key one key-up, and no second one later', async (_, lose) => {
    await play();
    await logInput('keyup');
    await page.evaluate(() =>
      (window.keys = new cc.EventListenerAsync()).addToServer(cc.input.server),
    );
    const isDown = () => page.evaluate(() => keys.isKeyDown(cc.KeyCode.KEY_W));
    await page.keyboard.down('w');
    expect(await isDown()).toBe(true);
    await page.evaluate(`(${lose})()`);
    expect([await heard(), await isDown()]).toEqual([['keyup 87'], false]);
    await page.keyboard.up('w');
    expect(await heard()).toEqual([]);
  });

  test('reaches a canvas with no tabindex, but not while a text field is typed in', async () => {
    await play();
    await logInput('keydown', 'keyup');
    await page.keyboard.down('a');
    await page.click('input');
    await page.keyboard.up('a');
    await page.keyboard.type('hi there');
    expect([await heard(), await page.inputValue('input')]).toEqual([
      ['keydown 65', 'keyup 65'],
      'hi there',
    ]);
    await page.mouse.click(10, 10);
    await page.keyboard.press('ArrowDown');
    await tab.frames(5);
    expect([await heard(), await page.evaluate(() => scrollY)]).toEqual([
      ['keydown 40', 'keyup 40'],
      0,
    ]);
    await page.keyboard.press('Tab');
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('INPUT');
  });

  test("gives char events for typing, and with text input enabled for an input method's text", async () => {
    await play();
    await page.evaluate(() => cc.input.server.addListener('char', ({ text }) => log.push(text)));
    for (const key of ['Shift+A', 'Control+b', 'Enter']) await page.keyboard.press(key);
    await page.evaluate(() => cc.input.setTextInputEnabled(true));
    await page.keyboard.press('c');
    await tab.cdp.send('Input.imeSetComposition', {
      text: 'にほ',
      selectionStart: 2,
      selectionEnd: 2,
    });
    await tab.cdp.send('Input.insertText', { text: '日本' });
    await page.keyboard.insertText('🙂');
    expect(await heard()).toEqual(['A', 'c', '日本', '🙂']);
  });
});

describe('device motion', () => {
  test('comes from the sensor once it is enabled, after one warning that it was not', async () => {
    await play();
    for (const type of ['accelerometer', 'linear-acceleration', 'gyroscope']) {
      await tab.cdp.send('Emulation.setSensorOverrideEnabled', { enabled: true, type });
      await tab.cdp.send('Emulation.setSensorOverrideReadings', {
        type,
        reading: { xyz: { x: 2, y: -3, z: 9 } },
      });
    }
    await page.evaluate(
      () => void cc.input.on('devicemotion', ({ acc }) => log.push([acc.x, acc.y, acc.z])),
    );
    await tab.frames(5);
    expect(tab.warnings).toEqual([expect.stringContaining('input.setAccelerometerEnabled(true)')]);
    await page.evaluate(() => cc.input.setAccelerometerEnabled(true));
    await page.waitForFunction(() => log.length > 0);
    expect((await heard())[0]).toEqual([0.2, -0.3, 0.9].map((n) => expect.closeTo(n)));
  });

  test('turns with the screen', async () => {
    await play();
    const readings = await page.evaluate(() => {
      cc.input.setAccelerometerEnabled(true);
      cc.input.setAccelerometerInterval(0);
      cc.input.on('devicemotion', ({ acc }) => log.push([acc.x + 0, acc.y + 0, acc.z]));
      const read = (orientation) => {
        Object.defineProperty(screen, 'orientation', { value: orientation, configurable: true });
        const accelerationIncludingGravity = { x: 2, y: -3, z: 9 };
        dispatchEvent(new DeviceMotionEvent('devicemotion', { accelerationIncludingGravity }));
      };
      for (const angle of [90, 180, 270]) read({ angle });
      // Safari before 16.4
      window.orientation = -90;
      read(undefined);
      // An upright iPad
      window.orientation = 0;
      read({ angle: 90 });
      return log;
    });
    expect(readings).toEqual([
      [0.3, 0.2, 0.9],
      [-0.2, 0.3, 0.9],
      [-0.3, -0.2, 0.9],
      [-0.3, -0.2, 0.9],
      [0.2, -0.3, 0.9],
    ]);
  });

  test.each(['granted', 'denied'])(
    'that may only be asked for in a tap is asked for again there: %s',
    async (answer) => {
      await play();
      await page.evaluate((answer) => {
        DeviceMotionEvent.requestPermission = async () => {
          log.push('asked');
          if (window.event?.type !== 'touchend')
            throw new DOMException('No gesture', 'NotAllowedError');
          return answer;
        };
        cc.input.on('devicemotion-permission', () => log.push(cc.input.motionPermission));
        a.addComponent(
          class extends cc.Component {
            onLoad() {
              cc.input.setAccelerometerEnabled(true);
            }
          },
        );
      }, answer);
      for (let i = 0; i < 2; i++) {
        await tab.frames(2);
        await tap(5, 5);
      }
      expect(await heard()).toEqual(['asked', 'asked', answer]);
    },
  );
});

test('gamepads are polled each frame, and only their changes are told', async () => {
  await play();
  await logInput('gamepad-change', 'gamepad-input');
  const show = async (pad) => {
    await page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), pad);
    await tab.frames(4);
    return heard();
  };
  const pad = (value, y) => ({ connected: true, buttons: [{ value }], axes: [0, y, 0, 0] });
  expect(await show(pad(0, 0.05))).toEqual(['gamepad-change']);
  expect(await show(pad(1, -1))).toEqual(['gamepad-input', 'gamepad-input']);
  const state = () =>
    cc.input
      .getGamepads()
      .map((g) => [g.deviceId, g.buttonSouth.getValue(), g.leftStick.getValue().y]);
  expect(await page.evaluate(`(${state})()`)).toEqual([[1, 1, 1]]);
  expect(await show(null)).toEqual(['gamepad-change']);
  expect(await show({ ...pad(1, -1), id: 'Wheel', mapping: '' })).toEqual([]);
  expect(tab.warnings).toEqual([expect.stringContaining("'Wheel' is ignored")]);
});

test('a game without gamepad listeners finds a pad that the browser announces', async () => {
  await play();
  await tab.frames(2);
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ connected: true, buttons: [], axes: [] }];
    window.dispatchEvent(new Event('gamepadconnected'));
  });
  await tab.frames(4);
  expect(await page.evaluate(() => cc.input.getGamepads().length)).toBe(1);
});

test('a pointer lands where it is drawn, under any 2D transform on the canvas or around it', async () => {
  await play();
  await page.evaluate(() => {
    const [outer, inner, dot] = ['div', 'div', 'i'].map((tag) => document.createElement(tag));
    canvas.replaceWith(outer);
    outer.append(inner);
    inner.append(canvas, dot);
    // The browser says where the canvas's point (60, 150) is.
    dot.style.cssText = 'position:absolute;left:66px;top:56px';
    canvas.style.cssText += ';border:4px solid;padding:2px';
    cc.input.on('mousedown', (event) => log.push([event.getLocationX(), event.getLocationY()]));
    Object.assign(window, { outer, inner, dot });
  });
  for (const styles of [
    ['transform-origin:0 0;transform:translate(400px,0) rotate(90deg)', ''],
    ['transform:scale(-0.8,1) skewX(15deg)', 'rotate:-35deg;scale:0.7 0.9;translate:20px 40px'],
    ['zoom:1.25', 'rotate:x 180deg;transform:rotate(200deg)'],
  ]) {
    const { x, y } = await page.evaluate((styles) => {
      outer.style.cssText = `width:312px;${styles[0]}`;
      inner.style.cssText = `position:relative;${styles[1]}`;
      return dot.getBoundingClientRect().toJSON();
    }, styles);
    await page.mouse.click(Math.round(x), Math.round(y));
    const [[atX, atY]] = await heard();
    expect(Math.hypot(atX - 60, atY - 150)).toBeLessThan(1.5);
  }
});

test('a key without a code is known by its name, and one that starts a composition is no key', async () => {
  await play();
  await logInput('keydown', 'keyup');
  await page.evaluate(() => {
    const send = (type, init) =>
      document.activeElement.dispatchEvent(new KeyboardEvent(type, { bubbles: true, ...init }));
    for (const key of ['ArrowLeft', 'w', ' '])
      for (const type of ['keydown', 'keyup']) send(type, { key });
    cc.input.setTextInputEnabled(true);
    for (const type of ['keydown', 'keyup'])
      send(type, { key: 'Process', code: 'KeyA', keyCode: 229 });
  });
  expect(await heard()).toEqual(
    [37, 87, 32].flatMap((code) => [`keydown ${code}`, `keyup ${code}`]),
  );
});

test('the page scrolls beside the canvas, and ending the game removes every DOM listener', async () => {
  await play();
  const countListeners = async () => {
    let count = 0;
    for (const expression of ['window', 'document', 'canvas']) {
      const { result } = await tab.cdp.send('Runtime.evaluate', { expression });
      count += (await tab.cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId }))
        .listeners.length;
    }
    return count;
  };
  await page.evaluate(() => cc.game.end());
  // The first wait makes Playwright add listeners of its own.
  await page.waitForFunction(() => !cc.game.inited);
  const [before, html] = [
    await countListeners(),
    await page.evaluate(() => document.body.innerHTML),
  ];
  await page.evaluate(async () => {
    await start();
    cc.input.setAccelerometerEnabled(true);
    cc.input.setTextInputEnabled(true);
  });
  expect(await countListeners()).toBeGreaterThan(before + 10);
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 50);
  await page.waitForFunction(() => scrollY > 0);
  await page.evaluate(() => cc.game.end());
  expect([await countListeners(), await page.evaluate(() => document.body.innerHTML)]).toEqual([
    before,
    html,
  ]);
  expect(html).not.toMatch(/tabindex|touch-action|outline/);
});

test('a recording from the browser replays there and in a test to the same events and poses, physics included', async () => {
  tab = await open({ entry: 'packages/input/test/replay-page.ts', deviceScaleFactor: 2 });
  page = tab.page;
  await page.evaluate(async () => {
    window.read = await start();
    window.recorder = recordInput();
    game.run();
  });
  await tab.frames(20);
  await tap(160, 110);
  await page.mouse.move(140, 95);
  await page.keyboard.press('d');
  await tab.frames(20);
  const [text, played] = await page.evaluate(() => [
    JSON.stringify(recorder.stop()),
    structuredClone(read()),
  ]);
  expect(played.events.join()).toMatch(/onCollisionEnter.*touchstart.*mouseenter/);
  expect(played.pose[0].x).toBeGreaterThan(0);

  const inBrowser = await page.evaluate(async (text) => {
    const read = await start();
    game.run();
    const replay = replayInput(text);
    // Neither the running game's own frames nor live keys get in between.
    while (replay.step()) {
      canvas.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyD' }));
      if (replay.frame % 5 === 0) await new Promise(requestAnimationFrame);
    }
    const state = structuredClone(read());
    await new Promise((resumed) => director.once(Director.EVENT_END_FRAME, resumed));
    return state;
  }, text);
  expect(inBrowser).toEqual(played);

  const host = await createTestGame();
  try {
    const read = runReplayScene();
    host.replay(text);
    expect(read()).toEqual(played);
  } finally {
    host.end();
  }
});
