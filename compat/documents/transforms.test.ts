// Cocos Creator's manual on coordinate systems and node transforms, one statement a test.
import { Node, Quat, v3, Vec3 } from '@copra/core';
import { expectClose, useRunningScene } from '../../packages/core/test/running-scene';

const world = useRunningScene();

/** The manual's nodes: A at (50, 50, 50), its child B at (0, 2, 0), and B's child C. */
function nodes() {
  const a = world.add('NodeA');
  const b = world.add('NodeB', a);
  const c = world.add('NodeC', b);
  a.setPosition(50, 50, 50);
  b.setPosition(0, 2, 0);
  c.setPosition(1, 0, 0);
  return { a, b, c };
}

describe('coordinate systems', () => {
  test('the world is right-handed: x right, y up, z outward, and the front is -z', () => {
    const { right, up, forward } = new Node();
    expectClose(right, v3(1, 0, 0));
    expectClose(up, v3(0, 1, 0));
    expectClose(Vec3.cross(v3(), right, up), v3(0, 0, 1));
    expectClose(forward, v3(0, 0, -1));
  });

  test("a node's own axes move and turn with it", () => {
    const { a } = nodes();
    a.angle = 90;
    expectClose(a.inverseTransformPoint(v3(), v3(50, 51, 50)), v3(1, 0, 0));
  });

  test("position is given in the parent's space, not the world's", () => {
    const { b } = nodes();
    b.position = v3(1, 1, 1);
    expectClose(b.worldPosition, v3(51, 51, 51));
  });

  test('world positions are worked out level by level from the root', () => {
    const { a, b, c } = nodes();
    expect([a, b, c].map((node) => node.getWorldPosition())).toEqual([
      v3(50, 50, 50),
      v3(50, 52, 50),
      v3(51, 52, 50),
    ]);
  });
});

describe('position', () => {
  test('it starts at (0, 0, 0)', () => {
    expect(new Node().position).toEqual(v3(0, 0, 0));
  });

  test('example: NodeB moved to the root is at (50, 52, 50)', () => {
    const { b } = nodes();
    b.setParent(world.scene, true);
    expect(b.position).toEqual(v3(50, 52, 50));
  });

  test("moving a parent moves its child in the world, and leaves the child's position alone", () => {
    const { a, b } = nodes();
    a.setPosition(10, 0, 0);
    expect([b.worldPosition, b.position]).toEqual([v3(10, 2, 0), v3(0, 2, 0)]);
  });
});

describe('rotation', () => {
  test('it starts at (0, 0, 0)', () => {
    expectClose(new Node().eulerAngles, v3(0, 0, 0));
  });

  test.each([
    ['x', v3(1, 0, 0), 'up', v3(0, 0, 1)],
    ['y', v3(0, 1, 0), 'right', v3(0, 0, -1)],
    ['z', v3(0, 0, 1), 'right', v3(0, 1, 0)],
  ])(
    'about %s, a positive angle is counterclockwise and a negative one clockwise',
    (_, axis, side, turned) => {
      const node = new Node();
      for (const sign of [1, -1]) {
        node.eulerAngles = axis.clone().multiplyScalar(90 * sign);
        expectClose(node[side], turned.clone().multiplyScalar(sign));
      }
    },
  );

  test("example: turning NodeA by 60 degrees about z swings NodeB round NodeA's axis", () => {
    const { a, b } = nodes();
    a.eulerAngles = v3(0, 0, 60);
    expectClose(b.worldPosition, v3(50 - Math.sqrt(3), 51, 50));
    expectClose(b.worldRotation.getEulerAngles(v3()), v3(0, 0, 60));
  });

  test('rotation is a quaternion, eulerAngles is the same turn in degrees, and either can be set', () => {
    const node = new Node();
    node.eulerAngles = v3(0, 90, 0);
    expectClose(node.rotation, new Quat(0, Math.SQRT1_2, 0, Math.SQRT1_2));
    node.rotation = Quat.fromAxisAngle(new Quat(), Vec3.UNIT_X, Math.PI / 6);
    expectClose(node.eulerAngles, v3(30, 0, 0));
  });
});

describe('scale', () => {
  test('it starts at (1, 1, 1)', () => {
    expect(new Node().scale).toEqual(v3(1, 1, 1));
  });

  test('example: scaling NodeA by (2, 1, 1) doubles NodeB along x alone', () => {
    const { a, b } = nodes();
    a.setScale(2, 1, 1);
    expect(b.worldScale).toEqual(v3(2, 1, 1));
  });

  test('scales multiply down the tree, while rotations add', () => {
    const { a, b, c } = nodes();
    for (const [node, n] of [
      [a, 2],
      [b, 3],
      [c, 4],
    ])
      node.setRTS(v3(0, 0, n), undefined, v3(n, n, n));
    expectClose(c.worldScale, v3(24, 24, 24));
    expectClose(c.worldRotation.getEulerAngles(v3()), v3(0, 0, 9));
  });

  test("it leaves the node's own position and rotation alone, but moves its children", () => {
    const { a, b } = nodes();
    a.setScale(3, 3, 3);
    expect([a.worldPosition, a.worldRotation]).toEqual([v3(50, 50, 50), new Quat()]);
    expect(b.worldPosition).toEqual(v3(50, 56, 50));
  });
});
