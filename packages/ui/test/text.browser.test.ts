import { useBrowser } from '../../../tools/browser';

const open = useBrowser();

let tab;

beforeEach(async () => {
  const viewport = { width: 400, height: 300 };
  tab = await open({ entry: 'packages/ui/test/text-page.ts', viewport, hasTouch: true });
  await tab.frames(2);
});

afterEach(() => expect(tab.errors).toEqual([]));

const heard = () => tab.page.evaluate(() => log.splice(0));
const field = () =>
  tab.page.evaluate(() => {
    const { tagName, type, inputMode } = document.activeElement;
    const { x, y, width, height } = document.activeElement.getBoundingClientRect();
    return [tagName, type, inputMode, ...[x, y, width, height].map(Math.round)];
  });

test('a field of the browser covers an edit box, and takes typing, an input method, Tab and Enter', async () => {
  const { page } = tab;
  await page.touchscreen.tap(200, 50);
  expect(await field()).toEqual(['INPUT', 'email', 'email', 100, 20, 200, 60]);
  await page.keyboard.type('a');
  expect(await heard()).toEqual(['editing-did-began', 'text-changed a']);

  await page.evaluate(
    () => void ((user.inputMode = cc.EditBox.InputMode.SINGLE_LINE), (user.node.x += 10)),
  );
  await tab.frames(2);
  expect(await field()).toEqual(['INPUT', 'text', 'text', 120, 20, 200, 60]);
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', {
    text: 'yezi',
    selectionStart: 4,
    selectionEnd: 4,
  });
  expect(await heard()).toEqual([]);
  await browser.send('Input.insertText', { text: '椰子<b>xyz' });
  expect(await heard()).toEqual(['text-changed a椰子<b>']);

  await page.keyboard.press('Tab');
  expect(await field()).toEqual(['INPUT', 'password', 'text', 100, 100, 200, 60]);
  await page.keyboard.type('7');
  await page.keyboard.press('Enter');
  expect(await heard()).toEqual([
    'editing-did-ended a椰子<b>',
    'editing-did-began',
    'text-changed 7',
    'editing-return 7',
    'editing-did-ended 7',
  ]);

  await page.mouse.click(200, 130);
  await page.mouse.click(10, 290);
  expect(await heard()).toEqual(['editing-did-began 7', 'editing-did-ended 7']);
  await page.mouse.click(200, 130);
  await page.evaluate(() => cc.game.end());
  expect(await page.locator('input, textarea').count()).toBe(0);
});

test('the closing mark of a right-to-left sentence is on its left', async () => {
  /** Whether the ink that the underscores add below the baseline lies left of the centre. */
  async function endsOnTheLeft(string) {
    await tab.page.evaluate((string) => void (label.string = string), string);
    await tab.frames(2);
    const picture = await tab.screenshot();
    const isInk = (x) =>
      Array.from({ length: 20 }, (_, i) => picture.pixel(x, 275 + i)[0]).some((red) => red > 128);
    const columns = Array.from({ length: 400 }, (_, x) => x).filter(isInk);
    expect(columns.length).toBeGreaterThan(20);
    return columns.at(-1) < 200;
  }
  expect(await endsOnTheLeft('שלום_')).toBe(true);
  expect(await endsOnTheLeft('Hello_')).toBe(false);
});
