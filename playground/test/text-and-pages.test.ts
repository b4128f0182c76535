import { find, Label, PageView } from 'cc';
import { createTestGame } from 'cc/testing';
import example, { options } from '../examples/16-text-and-pages';
import { launch } from '../src/sandbox/repeatable';

test('text and pages: the typed name shows as text, drags turn the pages, and the link leads back', async () => {
  const host = await createTestGame({ ...options, screen: { width: 480, height: 480 } });
  await launch(example);
  host.step();
  const book = find('Canvas/Book').getComponent(PageView);
  const labelsOf = (page) => book.getPages()[page].getComponentsInChildren(Label);
  await host.tap(find('Canvas/Frame/Name'));
  await host.text('<i>Ada');
  expect(labelsOf(0).map(({ string }) => string)).toContain('<i>Ada');

  for (let turn = 0; turn < 2; turn++) {
    await host.touch('start', { id: 0, x: 400, y: 200 });
    await host.touch('move', { id: 0, x: 100, y: 200 });
    await host.touch('end', { id: 0, x: 100, y: 200 });
    host.step(30);
  }
  expect(book.curPageIdx).toBe(2);
  const link = labelsOf(2).at(-1).node.worldPosition;
  await host.tap(link.x + 20, link.y + 40);
  expect(book.curPageIdx).toBe(0);
  await host.end();
});
