import fc from 'fast-check';
import { geometry, Mat4, Quat, quat, v3, Vec3 } from '@copra/core';
import { check, direction, expectClose, number, point, rotation, vector } from './arbitraries';

const { AABB, Capsule, distance, intersect, Line, OBB, Plane, Ray, Sphere, Triangle } = geometry;

const near = vector(-2, 2);
const extents = vector(0.2, 2);
const spheres = fc.tuple(near, number(0.2, 2)).map(([c, r]) => new Sphere(c.x, c.y, c.z, r));
const aabbs = fc.tuple(near, extents).map(([c, h]) => new AABB(c.x, c.y, c.z, h.x, h.y, h.z));
const obbs = fc.tuple(near, extents, rotation).map(([c, h, q]) => {
  const box = new OBB(c.x, c.y, c.z, h.x, h.y, h.z);
  box.orientation.fromQuat(q);
  return box;
});
const capsules = fc
  .tuple(near, rotation, number(0.2, 1), number(0, 2), fc.nat(2))
  .map(([center, q, ...size]) => {
    const capsule = new Capsule(...size);
    capsule.transform(new Mat4().fromSRT(q, center, Vec3.ONE), center, q, Vec3.ONE, capsule);
    return capsule;
  });
const heading = fc.oneof(direction, fc.constantFrom(Vec3.UP, Vec3.RIGHT, Vec3.FORWARD));
const rays = fc.tuple(near, heading, number(-1, 6)).map(([aim, d, back]) => {
  const origin = Vec3.scaleAndAdd(v3(), aim, d, -back);
  return new Ray(origin.x, origin.y, origin.z, d.x, d.y, d.z);
});

const at = (ray: geometry.Ray, t: number) => Vec3.scaleAndAdd(v3(), ray.o, ray.d, t);
const samples = (count: number) => Array.from({ length: count + 1 }, (_, i) => i / count);

/** How far a point is outside a shape. It is negative inside. */
function outside(shape: any, p: Vec3): number {
  if (shape instanceof Sphere) return Vec3.distance(p, shape.center) - shape.radius;
  if (shape instanceof Capsule) {
    const nearest = distance.pt_point_line(v3(), p, shape.ellipseCenter0, shape.ellipseCenter1);
    return Vec3.distance(p, nearest) - shape.radius;
  }
  const local = p.clone().subtract(shape.center);
  if (shape instanceof OBB) Vec3.transformMat3(local, local, shape.orientation.clone().transpose());
  const over = v3(Math.abs(local.x), Math.abs(local.y), Math.abs(local.z)).subtract(
    shape.halfExtents,
  );
  return Vec3.max(v3(), over, Vec3.ZERO).length() || Math.max(over.x, over.y, over.z);
}

function cornersOf(box: geometry.OBB): Vec3[] {
  return samples(7).map((_, i) => {
    const corner = v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(box.halfExtents);
    return Vec3.transformMat3(corner, corner, box.orientation).add(box.center);
  });
}

describe('ray tests', () => {
  test.each([
    ['raySphere', spheres],
    ['rayAABB', aabbs],
    ['rayOBB', obbs],
    ['rayCapsule', capsules],
  ] as const)('%s finds the first surface that marching along the ray finds', (name, shapes) => {
    check(
      [rays, shapes as fc.Arbitrary<any>],
      (ray, shape) => {
        const start = outside(shape, ray.o);
        fc.pre(Math.abs(start) > 1e-6);
        const t = intersect[name](ray, shape);
        if (t) expect(outside(shape, at(ray, t))).toBeCloseTo(0, 6);
        const before = samples(100).map(
          (k) => outside(shape, at(ray, k * (t || 15))) * Math.sign(start),
        );
        expect(Math.min(...before)).toBeGreaterThan(-1e-6);
      },
      150,
    );
  });

  test('a ray hits a plane from either side, but not behind it or along it', () => {
    const floor = new Plane(0, 1, 0, 2);
    const hit = (y: number, dy: number) =>
      intersect.rayPlane(new Ray(0, y, 0, dy ? 0 : 1, dy, 0), floor);
    expect([hit(5, -1), hit(0, 1), hit(5, 1), hit(0, 0), hit(2, 0)]).toEqual([3, 2, 0, 0, 0]);
  });

  test('a ray hits the back of a triangle only when it is double-sided', () => {
    const [front, back] = [new Ray(0.2, 0.2, 3), new Ray(0.2, 0.2, -2, 0, 0, 1)];
    const hit = (ray: geometry.Ray, both?: boolean) =>
      intersect.rayTriangle(ray, new Triangle(), both);
    expect([hit(front), hit(back), hit(back, true), hit(new Ray(0.6, 0.6, 3))]).toEqual([
      3, 0, 2, 0,
    ]);
  });

  test('a line hits only as far as its end', () => {
    const [long, short] = [new Line(0, 0, 4, 0, 0, -4), new Line(0, 0, 4, 0, 0, 2)];
    const hitPoint = v3(9, 9, 9);
    const hits = (line: geometry.Line) => [
      intersect.lineSphere(line, new Sphere()),
      intersect.lineAABB(line, new AABB()),
      intersect.lineOBB(line, new OBB()),
      intersect.linePlane(line, new Plane(0, 0, 1, 0)),
      intersect.lineTriangle(line, new Triangle(), hitPoint),
    ];
    expect(hits(long)).toEqual([3, 3, 3, 0.5, 1]);
    expect(hits(short)).toEqual([0, 0, 0, 0, 0]);
    expectClose(hitPoint, Vec3.ZERO);
  });

  test('computeHit measures a distance whatever the length of the direction', () => {
    const hit = v3();
    new Ray(1, 0, 0, 0, 5, 0).computeHit(hit, 2);
    expectClose(hit, v3(1, 2, 0));
  });
});

describe('overlap tests', () => {
  test('a sphere overlaps a shape when its centre is within its radius of it', () => {
    check([spheres, spheres, aabbs, obbs, capsules], (ball, sphere, aabb, obb, capsule) => {
      expect([
        intersect.sphereWithSphere(ball, sphere),
        intersect.sphereAABB(ball, aabb),
        intersect.sphereOBB(ball, obb),
        intersect.sphereCapsule(ball, capsule),
      ]).toEqual(
        [sphere, aabb, obb, capsule].map((shape) => outside(shape, ball.center) <= ball.radius),
      );
    });
  });

  test('a capsule overlaps a shape when a point of its segment is within its radius of it', () => {
    check([capsules, fc.oneof(capsules, obbs)], (capsule, shape) => {
      const points = samples(200).map((t) =>
        capsule.ellipseCenter0.clone().lerp(capsule.ellipseCenter1, t),
      );
      const gap = Math.min(...points.map((p) => outside(shape, p))) - capsule.radius;
      fc.pre(Math.abs(gap) > 0.02);
      const overlaps =
        shape instanceof OBB
          ? intersect.obbCapsule(shape, capsule)
          : intersect.capsuleWithCapsule(capsule, shape);
      expect(overlaps).toBe(gap < 0);
    });
  });

  test('two boxes overlap when an edge of one reaches into the other', () => {
    const reaches = (a: geometry.OBB, b: geometry.OBB) =>
      cornersOf(a).some(
        (corner, i, all) =>
          intersect.obbPoint(b, corner) ||
          [1, 2, 4].some((bit) =>
            intersect.lineOBB(Line.fromPoints(new Line(), corner, all[i ^ bit]), b),
          ),
      );
    check(
      [obbs, obbs],
      (a, b) => expect(intersect.obbWithOBB(a, b)).toBe(Number(reaches(a, b) || reaches(b, a))),
      300,
    );
  });

  test('aligned boxes overlap as the same turned boxes do', () => {
    check([aabbs, aabbs], (a, b) => {
      const [{ x, y, z }, half] = [b.center, b.halfExtents];
      expect(Number(intersect.aabbWithAABB(a, b))).toBe(
        intersect.aabbWithOBB(a, new OBB(x, y, z, half.x, half.y, half.z)),
      );
    });
  });

  test('a shape is behind a plane, cut by it or in front of it', () => {
    const planes = [2, 0.5, -2].map((d) => new Plane(0, 1, 0, d));
    expect(planes.map((plane) => intersect.spherePlane(new Sphere(), plane))).toEqual([-1, 1, 0]);
    expect(planes.map((plane) => intersect.aabbPlane(new AABB(), plane))).toEqual([-1, 1, 0]);
  });
});

describe('shapes', () => {
  test('the bounds of a turned box are those of its corners', () => {
    check([obbs], (box) => {
      const bounds = new AABB(box.center.x, box.center.y, box.center.z, 0, 0, 0);
      bounds.mergePoints(cornersOf(box));
      const [min, max] = [v3(), v3()];
      box.getBoundary(min, max);
      expectClose(AABB.fromPoints(new AABB(), min, max).halfExtents, bounds.halfExtents);
      const local = AABB.fromPoints(
        new AABB(),
        box.halfExtents.clone().negative(),
        box.halfExtents,
      );
      AABB.transform(
        local,
        local,
        Mat4.fromRT(new Mat4(), Quat.fromMat3(quat(), box.orientation), box.center),
      );
      expectClose(local.center, bounds.center);
      expectClose(local.halfExtents, bounds.halfExtents);
    });
  });

  test('merged boxes and spheres hold all that went into them', () => {
    expect(AABB.merge(new AABB(), new AABB(), new AABB(4, 0, 0, 1, 2, 1))).toEqual(
      new AABB(2, 0, 0, 3, 2, 1),
    );
    check([fc.array(point, { minLength: 1 }), aabbs], (points, box) => {
      const sphere = new Sphere(100, 0, 0);
      sphere.mergePoints(points);
      sphere.mergeAABB(box);
      const corner = box.center.clone().add(box.halfExtents);
      expect(Math.max(...[...points, corner].map((p) => outside(sphere, p)))).toBeLessThan(1e-9);
      expect(sphere.radius).toBeLessThan(40);
    });
  });

  test('a transformed plane goes through its transformed points', () => {
    check([rotation, point, extents], (q, v, s) => {
      const m = new Mat4().fromSRT(q, v, s);
      const [a, b, c] = [v3(1, 0, 0), v3(0, 2, 0), v3(0, 0, 3)];
      const plane = Plane.fromPoints(new Plane(), a, b, c);
      plane.transform(m);
      const expected = Plane.fromPoints(
        new Plane(),
        a.transformMat4(m),
        b.transformMat4(m),
        c.transformMat4(m),
      );
      expectClose({ ...plane.n, d: plane.d }, { ...expected.n, d: expected.d });
    });
  });
});
