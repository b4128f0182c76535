import { Camera, Node, SafeArea, UICoordinateTracker, view } from 'cc';
import { add, box, handler, host, useGame } from './support';

useGame();

test('a SafeArea fills the screen without moving its children, also after a change of the screen', () => {
  const area = box(host.canvas, 100, 100, 40, 30);
  const child = box(area, 10, 10);
  area.addComponent(SafeArea);
  expect([area.width, area.height, area.anchorX]).toEqual([800, 600, 0.55]);
  expect(child.worldPosition).toMatchObject({ x: expect.closeTo(440), y: expect.closeTo(330) });
  view.setDesignResolutionSize(400, 300, view.getResolutionPolicy());
  host.step();
  expect([area.width, area.height]).toEqual([400, 300]);
});

test('a UICoordinateTracker reports a place and a scale whenever its node moves on the screen', () => {
  const [eye, hero] = [new Node('eye'), new Node('hero')];
  eye.parent = hero.parent = host.scene;
  eye.setPosition(0, 0, 10);
  const camera = add(eye, Camera, { fov: 90 });
  const reports = [];
  const syncEvents = [
    handler(({ x, y }, scale) => reports.push([Math.round(x), Math.round(y), scale])),
  ];
  add(hero, UICoordinateTracker, { camera, target: host.canvas, distance: 5, syncEvents });
  hero.setPosition(5, 0, 0);
  host.step(3);
  eye.z = 5;
  host.step(3);
  expect(reports).toEqual([
    [150, 0, 0.5],
    [300, 0, 1],
  ]);
});
