// npm run thumbnails [-- IDS]: takes the gallery's pictures of the examples, in Chromium.
import { writeFileSync } from 'node:fs';
import { launch } from '../../tools/browser';
import { exampleIds, thumbnailPath } from '../build/examples';
import { buildIfNeeded, openPlayground } from '../test/playground';

const WIDTH = 400;
const ASPECT = 5 / 4;
/** Long enough for things to have fallen into place. */
const FRAMES = 70;

buildIfNeeded();
const named = process.argv.slice(2);
const ids = named.length > 0 ? named : exampleIds();
const browser = await launch();
try {
  const viewport = { width: 1100, height: 720 };
  const playground = await openPlayground(browser.open, { viewport, example: ids[0] });
  await playground.page.addStyleTag({ content: '.badges { display: none }' });
  for (const id of ids) {
    await playground.show(id);
    await playground.step(FRAMES);
    const { x, y, height, width: whole } = await playground.sceneBox();
    const width = height * ASPECT;
    const clip = { x: x + (whole - width) / 2, y, width, height, scale: WIDTH / width };
    const options = { format: 'webp', quality: 80, clip } as const;
    const { data } = await playground.tab.cdp.send('Page.captureScreenshot', options);
    writeFileSync(thumbnailPath(id), data, 'base64');
  }
} finally {
  await browser.close();
}
