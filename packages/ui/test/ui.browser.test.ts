import { useBrowser } from '../../../tools/browser';

const open = useBrowser();

const PAGE = [0x20, 0x28, 0x30];
const WHITE = [255, 255, 255];
const BLUE = [0x20, 0x60, 0xe0];
const row = (index) => [index * 20, 100, 120];

let tab;

beforeEach(async () => {
  const viewport = { width: 480, height: 360 };
  tab = await open({ entry: 'packages/ui/test/page.ts', viewport, hasTouch: true });
});

afterEach(() =>
  expect([...tab.errors, ...tab.warnings.filter((text) => !/GL/.test(text))]).toEqual([]),
);

/** Waits for the pixels, given as [x, y, colour], since transitions run on the page's clock. */
async function expectPixels(...points) {
  const wanted = points.map(([, , colour]) => colour);
  let seen;
  for (let attempt = 0; attempt < 30 && String(seen) !== String(wanted); attempt++) {
    await tab.frames(2);
    const picture = await tab.screenshot();
    seen = points.map(([x, y]) => picture.pixel(x, y));
  }
  expect(seen).toEqual(wanted);
}

const touch = (action, x, y) => tab.touch(action, { id: 0, x, y });

async function tap(x, y) {
  await touch('start', x, y);
  await touch('end', x, y);
}

test('each transition of a button shows under the mouse, and the toolbar follows a resize', async () => {
  const { mouse } = tab.page;
  const [GREEN, PURPLE] = [
    [0x20, 0x90, 0x50],
    [0x90, 0x40, 0xc0],
  ];
  await expectPixels([30, 30, BLUE], [185, 30, GREEN], [340, 30, PURPLE], [162, 30, PAGE]);
  await mouse.move(85, 30);
  await expectPixels([30, 30, [0x50, 0x90, 0xff]]);
  await mouse.down();
  await expectPixels([30, 30, [0x10, 0x30, 0x80]]);
  await mouse.up();

  await mouse.move(240, 30);
  await mouse.down();
  await expectPixels([30, 30, BLUE], [185, 30, [0xe0, 0x60, 0x20]]);
  await mouse.up();

  await mouse.move(395, 30);
  await mouse.down();
  await expectPixels([185, 30, GREEN], [472, 30, PURPLE]);
  await mouse.move(395, 70);
  await expectPixels([472, 30, PAGE]);
  await mouse.up();

  await tab.page.setViewportSize({ width: 630, height: 360 });
  await expectPixels([200, 30, BLUE], [212, 30, PAGE], [610, 30, PURPLE], [620, 30, PAGE]);
});

test('a finger works the toggles and the slider, but not through a dialog', async () => {
  const [YELLOW, GREY] = [
    [0xf0, 0xc0, 0x20],
    [0x50, 0x60, 0x70],
  ];
  await expectPixels([40, 100, BLUE], [90, 100, WHITE], [35, 210, YELLOW], [45, 210, GREY]);
  await tap(90, 100);
  await expectPixels([40, 100, WHITE], [90, 100, BLUE]);

  await tab.page.evaluate('dialog.active = true');
  await tap(40, 100);
  await touch('start', 40, 160);
  await touch('move', 170, 190);
  await touch('end', 170, 190);
  await expectPixels([170, 150, WHITE], [40, 150, PAGE], [165, 210, YELLOW], [175, 210, GREY]);
  await tab.page.evaluate('dialog.active = false');
  await expectPixels([40, 100, WHITE], [90, 100, BLUE]);
});

test('a list clicks under a tap, scrolls under a drag and the wheel, and bounces', async () => {
  await expectPixels([270, 90, row(0)], [270, 320, row(4)], [270, 340, PAGE], [455, 90, WHITE]);
  await tap(360, 200);

  await touch('start', 360, 100);
  await touch('move', 360, 200);
  await expectPixels([270, 120, PAGE], [270, 140, row(0)]);
  await touch('end', 360, 200);
  await expectPixels([270, 81, row(0)], [270, 131, row(1)]);

  await touch('start', 360, 300);
  await touch('move', 360, 200);
  await expectPixels([270, 70, PAGE], [270, 90, row(2)], [455, 90, row(2)], [455, 200, WHITE]);
  await touch('end', 360, 200);

  await tab.page.mouse.move(360, 200);
  await tab.page.mouse.wheel(0, 2000);
  await expectPixels([270, 81, row(5)], [270, 328, row(9)], [455, 328, WHITE]);
  expect(await tab.page.evaluate('clicks')).toEqual([2]);
});
