import { ERaycast2DType, Intersection2D, Physics2DUtils, PhysicsSystem2D, Rect, v2 } from 'cc';
import {
  add,
  Dynamic,
  end,
  host,
  pointsOf,
  record,
  rounded,
  seeded,
  start,
  Static,
} from './support';

afterEach(end);

const physics = PhysicsSystem2D.instance;

describe.each(['box2d', 'builtin'])('on %s', (backend) => {
  beforeEach(() => start(backend));

  test('a query works in an empty world, and keeps its result', () => {
    expect([physics.testPoint(v2()), physics.testAABB(new Rect(0, 0, 9, 9))]).toEqual([[], []]);
    const [a] = [add('a', 0, 0), add('b', 100, 0)];
    const found = physics.testPoint(v2());
    physics.testPoint(v2(100, 0));
    expect(found).toEqual([a]);
  });

  test('circles and polygons give true world values', () => {
    const placed = { type: Static, offset: v2(10, 0) };
    const circle = add('circle', 100, 50, { ...placed, radius: 5 });
    const polygon = add('polygon', 100, 50, {
      ...placed,
      points: pointsOf([
        [0, 0],
        [9, 0],
        [0, 9],
      ]),
    });
    expect(rounded(circle.worldPosition)).toEqual([110, 50]);
    expect(polygon.worldPoints.map(rounded)).toEqual([
      [110, 50],
      [119, 50],
      [110, 59],
    ]);
  });

  test('a random concave polygon contains exactly the points inside its outline', () => {
    const random = seeded(3);
    for (const count of [5, 9, 30, 150]) {
      const points = Array.from({ length: count }, (_, i) =>
        v2(40 + random() * 160, 0).rotate((-2 * Math.PI * i) / count),
      );
      const star = add('star', 0, 0, { points });
      for (let i = 0; i < 200; i++) {
        const point = v2(random() * 400 - 200, random() * 400 - 200);
        const isInside = Intersection2D.pointInPolygon(point, points);
        expect(physics.testPoint(point).length).toBe(Number(isInside));
      }
      star.node.destroy();
    }
  });
});

test('AllClosest gives the nearest hit of each collider', async () => {
  await start();
  const cup = pointsOf([
    [-40, 20],
    [-40, -40],
    [40, -40],
    [40, 20],
    [20, -20],
    [-20, -20],
  ]);
  for (const x of [300, 100, 200]) add(`${x}`, x, 0, { points: cup });
  const hits = physics.raycast(v2(), v2(400, 0), ERaycast2DType.AllClosest);
  expect(hits.map(({ point }) => Math.round(point.x))).toEqual([60, 160, 260]);
});

test('a polygon that is flat, tiny or crosses itself stays within its own bounds', async () => {
  await start();
  const outlines = [
    [
      [0, 0],
      [5, 0],
      [9, 0],
    ],
    [
      [0, 0],
      [0.01, 0],
      [0, 0.01],
    ],
    [
      [0, 0],
      [9, 9],
      [9, 0],
      [0, 9],
      [0, 9],
    ],
    [[0, 0]],
  ];
  const all = outlines.map((each) => add('odd', 0, 0, { type: Dynamic, points: pointsOf(each) }));
  host.step(5);
  expect(physics.testPoint(v2(-20, -20))).toEqual([]);
  for (const { node } of all) expect(node.position.length()).toBeLessThan(10);
});

test('the builtin back end finds the same pairs as a test of every pair', async () => {
  await start({ backend: 'builtin', collisionMatrix: { 0: 3, 1: 1 } });
  const random = seeded(11);
  const all = Array.from({ length: 40 }, (_, i) =>
    add(`${i}`, 0, 0, { radius: 20, group: i < 8 ? 1 : 2 }),
  );
  const events = all.map(record);
  for (let frame = 0; frame < 40; frame++) {
    for (const { node } of all) {
      if (random() < (frame % 2 ? 0.9 : 0.1)) node.setPosition(random() * 300, random() * 300);
    }
    host.step();
    all.forEach((a, i) => {
      const meets = (b) => a !== b && a.group + b.group < 4;
      const near = all.filter(
        (b) => meets(b) && a.node.position.clone().subtract(b.node.position).length() < 40,
      );
      const open = events[i].reduce((sum, line) => sum + (line.startsWith('begin') ? 1 : -1), 0);
      expect(open).toBe(near.length);
    });
  }
});

test('the builtin back end sees a size that is changed in place', async () => {
  await start('builtin');
  const [zone] = [add('zone', 0, 0), add('far', 100, 0)];
  const events = record(zone);
  host.step();
  zone.size.width = 300;
  host.step();
  expect(events).toEqual(['begin far']);
});

test('Intersection2D tests segments, rectangles, circles and polygons', () => {
  const { lineLine, lineRect, rectRect, rectCircle, rectPolygon, pointLineDistance } =
    Intersection2D;
  const rect = new Rect(0, 0, 10, 10);
  const around = pointsOf([
    [-50, -50],
    [50, -50],
    [0, 90],
  ]);
  expect(lineLine(v2(0, 0), v2(4, 4), v2(0, 4), v2(4, 0))).toBe(true);
  expect(lineLine(v2(0, 0), v2(1, 1), v2(0, 4), v2(4, 0))).toBe(false);
  expect(lineLine(v2(0, 0), v2(4, 0), v2(0, 1), v2(4, 1))).toBe(false);
  expect([lineRect(v2(-1, 5), v2(5, 5), rect), lineRect(v2(2, 5), v2(5, 5), rect)]).toEqual([
    true,
    false,
  ]);
  expect([10, 11].map((x) => rectRect(rect, new Rect(x, 0, 1, 1)))).toEqual([true, false]);
  expect([4.9, 5.1].map((radius) => rectCircle(rect, v2(13, 14), radius))).toEqual([false, true]);
  expect(rectPolygon(rect, around)).toBe(true);
  expect([true, false].map((ends) => pointLineDistance(v2(4, 4), v2(), v2(1, 0), ends))).toEqual([
    5, 4,
  ]);
});

test('Physics2DUtils splits an L into two convex parts', () => {
  const shape = pointsOf([
    [0, 0],
    [0, 2],
    [1, 2],
    [1, 1],
    [2, 1],
    [2, 0],
  ]);
  const { ConvexPartition, IsCounterClockWise } = Physics2DUtils.PolygonSeparator;
  expect(ConvexPartition(shape).map(IsCounterClockWise)).toEqual([true, true]);
});
