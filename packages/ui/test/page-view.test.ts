import { Button, Layout, PageView, ScrollView } from 'cc';
import { add, box, drag, host, record, tap, touch, useGame } from './support';

useGame();

/** A view over the pixels (300, 200) to (500, 400), with pages of these widths. */
function book(widths, properties = {}) {
  const node = box(host.canvas, 200, 200);
  const content = box(node, 200, 200);
  add(content, Layout, { type: Layout.Type.HORIZONTAL, resizeMode: Layout.ResizeMode.CONTAINER });
  for (const width of widths) box(content, width, 200);
  const pageView = add(node, PageView, { ...properties, content });
  host.step();
  return pageView;
}

const centreOf = (view, page) => view.getPages()[page].worldPosition.x;

test('a short flick turns one page, and the same drag does not if the finger rests', async () => {
  const view = book([200, 200, 200]);
  await drag([400, 300], [385, 300], [370, 300]);
  host.step(60);
  expect([view.curPageIdx, centreOf(view, 1)]).toEqual([1, 400]);
  await touch('start', 400, 300);
  await touch('move', 370, 300);
  host.step(20);
  await touch('end', 370, 300);
  host.step(60);
  expect([view.curPageIdx, centreOf(view, 1)]).toEqual([1, 400]);
});

test.each([
  [3, 0],
  [4, 1],
])('a short drag of %d units per frame ends on page %d', async (step, page) => {
  const view = book([200, 200]);
  await drag(...Array.from({ length: 12 }, (_, i) => [400 - step * i, 300]));
  expect(view.curPageIdx).toBe(page);
});

test('in Free mode each page is centred, the first and the last too', () => {
  const view = book([60, 150, 100], { sizeMode: PageView.SizeMode.Free });
  for (const page of [0, 1, 2]) {
    view.scrollToPage(page, 0);
    expect(centreOf(view, page)).toBeCloseTo(400);
  }
});

test('the current page stays in view when the view is resized, and pages may be added as children', () => {
  const view = book([200]);
  const heard = record(view.node, 'page-turning');
  box(view.content, 10, 10);
  view.scrollToPage(1, 0);
  view.node.width = 300;
  host.step();
  expect([view.getPages()[1].width, centreOf(view, 1), heard.length]).toEqual([300, 400, 1]);
});

test('a tap during a turn clicks nothing, and the turn still ends on its page', async () => {
  const view = book([200, 200]);
  const page = view.getPages()[1];
  const rows = box(page, 200, 600);
  add(page, ScrollView, { content: rows });
  const heard = record(rows.addComponent(Button).node, 'click');
  view.scrollToPage(1, 1);
  host.step(10);
  await tap(480, 300);
  host.step(60);
  expect([heard, centreOf(view, 1)]).toEqual([[], 400]);
});
