import { Button, director } from 'cc';
import { add, box, host, record, touch, useGame } from './support';

useGame();

const zooming = (zoomScale) =>
  add(box(host.canvas, 100, 100), Button, { transition: Button.Transition.SCALE, zoomScale }).node;

async function press(x, action = 'end') {
  await touch('start', x, 300);
  host.step(10);
  await touch(action, x, 300);
  host.step(10);
}

test.each([
  ['mirrors', (node) => node.setScale(-node.scale.x, node.scale.y), [-1, 1]],
  ['doubles', (node) => node.setScale(2 * node.scale.x, 2 * node.scale.y), [8, 8]],
  ['sets', (node) => node.setScale(3, 2), [3, 2]],
])('a click handler that %s the scale does not build on the zoom', async (_name, change, scale) => {
  const node = zooming(1.2);
  node.on('click', () => change(node));
  for (let i = 0; i < 3; i++) await press(400);
  expect([node.scale.x, node.scale.y]).toEqual(scale);
});

test('a button whose click pauses the director unzooms', async () => {
  const node = zooming(1.2);
  node.on('click', () => director.pause());
  await press(400);
  expect([director.isPaused(), node.scale.x]).toEqual([true, 1]);
});

test('a press is judged against the size before the zoom, and a lost touch never clicks', async () => {
  const node = zooming(0.8);
  const clicks = record(node, 'click');
  await press(445, 'cancel');
  expect(clicks).toHaveLength(0);
  await press(445);
  expect(clicks).toHaveLength(1);

  node.getComponent(Button).zoomScale = 1.5;
  await touch('start', 445, 300);
  host.step(10);
  await touch('end', 455, 300);
  expect(clicks).toHaveLength(1);
});
