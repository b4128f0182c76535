import { findChromium, useBrowser } from '.';

const open = useBrowser();

test('a screenshot shows what WebGL drew, at any pixel ratio', async () => {
  const tab = await open({ viewport: { width: 100, height: 80 }, deviceScaleFactor: 2 });
  await tab.page.evaluate(() => {
    const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') });
    renderer.setClearColor(0x0000ff);
    renderer.clear();
  });
  const picture = await tab.screenshot();
  expect(picture.pixel(99, 79)).toEqual([0, 0, 255]);
  expect(picture.count(([, , blue]) => blue === 255)).toBe(200 * 160);
  expect(tab.errors).toEqual([]);
});

test('fingers are trusted, and move and lift one at a time', async () => {
  const tab = await open({ url: '/', files: { '/index.html': '<body>' }, hasTouch: true });
  await tab.page.evaluate(() => {
    window.seen = [];
    for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel']) {
      const listener = (event) => {
        event.preventDefault();
        seen.push(`${type} ${event.changedTouches[0].identifier} ${event.isTrusted}`);
      };
      addEventListener(type, listener, { passive: false });
    }
  });
  await tab.touch('start', { id: 0, x: 10, y: 10 });
  await tab.touch('start', { id: 1, x: 50, y: 10 });
  await tab.touch('move', { id: 1, x: 90, y: 10 });
  await tab.touch('end', { id: 0, x: 10, y: 10 });
  await tab.touch('cancel');
  await tab.frames();
  expect(await tab.page.evaluate('seen')).toEqual([
    'touchstart 0 true',
    'touchstart 1 true',
    'touchmove 1 true',
    'touchend 0 true',
    'touchcancel 1 true',
  ]);
});

test('console errors and uncaught exceptions are collected', async () => {
  const html = '<script>console.error("logged"); throw new Error("thrown")</script>';
  const tab = await open({ url: '/', files: { '/index.html': html } });
  expect(tab.errors).toEqual(['logged', expect.stringContaining('thrown')]);
});

test('a missing Chromium is reported with the way to get it', () => {
  expect(() => findChromium({ CHROMIUM: '/no/such/chromium' })).toThrow('apt install chromium');
});
