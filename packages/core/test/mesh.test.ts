import fc from 'fast-check';
import { geometry, Mat4, Mesh, primitives, utils, v3, Vec3 } from '@copra/core';
import { raycastMesh } from '@copra/core/internal';
import { check, direction, expectClose, number, vector } from './arbitraries';

const { ERaycastMode, intersect, Ray, Triangle } = geometry;
const { PI } = Math;

const vectorAt = (values: ArrayLike<number>, vertex: number) =>
  Vec3.fromArray(v3(), values, vertex * 3);

function trianglesOf({ positions, indices }: primitives.IGeometry) {
  return Array.from({ length: indices!.length / 3 }, (_, i) => {
    const vertices = indices!.slice(i * 3, i * 3 + 3);
    const [a, b, c] = vertices.map((vertex) => vectorAt(positions, vertex));
    return { vertices, a, b, c, normal: b.clone().subtract(a).cross(c.clone().subtract(a)) };
  });
}

const volumeOf = (shape: primitives.IGeometry) =>
  trianglesOf(shape).reduce((sum, { a, normal }) => sum + a.dot(normal) / 6, 0);

function expectSolid(shape: primitives.IPrimitiveGeometry): void {
  const edges = new Map<string, number>();
  const count = (edge: string, change: number) => edges.set(edge, (edges.get(edge) ?? 0) + change);
  let leastAgreement = 1;
  for (const { vertices, a, b, c, normal } of trianglesOf(shape)) {
    const keys = [a, b, c].map((p) =>
      Vec3.toArray([], Vec3.round(p, p.multiplyScalar(1e7))).join(),
    );
    keys.forEach((key, i) => {
      count(`${key} ${keys[(i + 1) % 3]}`, 1);
      count(`${keys[(i + 1) % 3]} ${key}`, -1);
      leastAgreement = Math.min(
        leastAgreement,
        vectorAt(shape.normals, vertices[i]).dot(normal.normalize()),
      );
    });
  }
  expect([...edges].filter(([, balance]) => balance !== 0)).toEqual([]);
  expect(leastAgreement).toBeGreaterThan(0);
  expect(volumeOf(shape)).toBeGreaterThan(0);
}

describe('primitives', () => {
  test.each([
    ['box', v3(0.5, 0.5, 0.5), 1],
    ['sphere', v3(0.5, 0.5, 0.5), PI / 6],
    ['cylinder', v3(0.5, 1, 0.5), PI / 2],
    ['cone', v3(0.5, 0.5, 0.5), PI / 12],
    ['capsule', v3(0.5, 1, 0.5), PI / 4 + PI / 6],
    ['torus', v3(0.5, 0.1, 0.5), 2 * PI * 0.4 * PI * 0.01],
  ] as const)(
    'the default %s has its size and volume, unit normals, and uvs within the image',
    (name, max, volume) => {
      const shape = primitives[name]();
      expectClose(shape.maxPos, max);
      expectClose(shape.minPos, max.clone().negative());
      expect(volumeOf(shape) / volume).toBeCloseTo(0.99, 1.5);
      const lengths = shape.indices.map((vertex) => vectorAt(shape.normals, vertex).length());
      expectClose(
        [
          Math.min(...lengths),
          Math.max(...lengths),
          Math.min(...shape.uvs),
          Math.max(...shape.uvs),
        ],
        [1, 1, 0, 1],
      );
    },
  );

  test('solids are closed and wound outward at any size and detail, also when mirrored', () => {
    const size = number(0.2, 3);
    const count = fc.integer({ min: 4, max: 7 });
    check(
      [size, size, size, count, count],
      (a, b, c, n, m) => {
        expectSolid(
          primitives.box({ width: a, height: b, length: c, widthSegments: n, lengthSegments: m }),
        );
        expectSolid(primitives.sphere(a, { segments: n }));
        expectSolid(primitives.cylinder(a, b, c, { radialSegments: n, heightSegments: m }));
        expectSolid(primitives.capsule(a, b, a + b + c, { sides: n, heightSegments: m }));
        expectSolid(primitives.capsule(a, a, 2 * a, { sides: n, heightSegments: m }));
        expectSolid(primitives.torus(a + b, b, { radialSegments: n, tubularSegments: m }));
        expectSolid(
          primitives.scale(primitives.cone(a, b, { radialSegments: n }), { x: -c, y: 2 }),
        );
      },
      12,
    );
  });

  test.each([
    ['plane', Vec3.UP, 100],
    ['quad', Vec3.UNIT_Z, 1],
    ['circle', Vec3.UNIT_Z, PI],
  ] as const)('the default %s faces one way and has its area', (name, facing, area) => {
    const shape = primitives[name]();
    const total = trianglesOf(shape).reduce((sum, { normal }) => sum.add(normal), v3());
    expectClose(total.multiplyScalar(0.5 / area), facing, 0.005);
    expectClose(vectorAt(shape.normals, 0), facing);
  });

  test('an image is upright and never mirrored, with v = 0 at its top', () => {
    for (const name of [
      'box',
      'plane',
      'quad',
      'circle',
      'sphere',
      'cylinder',
      'capsule',
      'torus',
    ] as const) {
      const shape = primitives[name]();
      const mirrored = trianglesOf(shape).filter(({ vertices }) => {
        const [a, b, c] = vertices.map((vertex) =>
          v3(shape.uvs[vertex * 2], shape.uvs[vertex * 2 + 1]),
        );
        return b.subtract(a).cross(c.subtract(a)).z >= 0;
      });
      expect([name, mirrored.length]).toEqual([name, 0]);
    }
    const { positions, uvs } = primitives.quad();
    expectClose([...positions.slice(0, 3), ...uvs.slice(0, 2)], [-0.5, 0.5, 0, 0, 0]);
  });

  test('translate moves the bounds too, and options leave parts out', () => {
    expectClose(primitives.translate(primitives.box(), { y: 2 }).minPos, v3(-0.5, 1.5, -0.5));
    expect(primitives.cylinder(1, 1, 1, { capped: false }).indices).toHaveLength(32 * 6);
    expect(
      utils.createMesh(primitives.quad({ includeUV: false })).subMeshes[0].uvs,
    ).toBeUndefined();
  });

  test('bad sizes and counts are refused by name', () => {
    expect(() => primitives.sphere(-1)).toThrow(
      'primitives.sphere: radius must be 0 or more, but got -1',
    );
    expect(() => primitives.box({ height: NaN })).toThrow('height');
    expect(() => primitives.plane({ widthSegments: 1.5 })).toThrow('widthSegments');
    expect(() => primitives.capsule(1, 1, 1)).toThrow('at least the sum of the radii');
    expect(() => primitives.sphere(1, { segments: 50_000 })).toThrow('Use fewer segments');
  });
});

describe('createMesh', () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 2, 0];

  test('a mesh holds a copy of the geometry, and measures its bounds', () => {
    const source = { positions: [...positions], colors: Array(12).fill(1) };
    const mesh = utils.MeshUtils.createMesh(source);
    source.positions.fill(7);
    expect(utils.readMesh(mesh)).toEqual({ positions, colors: source.colors, indices: [0, 1, 2] });
    expect(mesh.struct).toMatchObject({ minPosition: v3(), maxPosition: v3(1, 2, 0) });
    expect([...mesh.readAttribute(0, 'a_position')!]).toEqual(positions);
    expect([mesh.readAttribute(0, 'a_normal'), mesh.readIndices(1)]).toEqual([null, null]);
  });

  test('strips and fans become separate triangles', () => {
    const indicesFor = (primitiveMode: number) =>
      utils.readMesh(utils.createMesh({ positions: [...positions, 1, 1, 0], primitiveMode }))
        .indices;
    expect(indicesFor(8)).toEqual([0, 1, 2, 2, 1, 3]);
    expect(indicesFor(9)).toEqual([0, 1, 2, 0, 2, 3]);
  });

  test('indices past 16 bits are kept', () => {
    const mesh = utils.createMesh({ positions: Array(65536 * 3).fill(0), indices: [0, 1, 65535] });
    expect(mesh.readIndices(0)).toEqual(new Uint32Array([0, 1, 65535]));
  });

  test.each([
    ['positions[4] must be finite', { positions: positions.with(4, NaN) }],
    ['positions[0] must be finite', { positions: positions.with(0, 1e40) }],
    ['positions needs 3 numbers a vertex', { positions: positions.slice(1) }],
    ['uvs needs 2 numbers a vertex, 6 in all, but has 2', { positions, uvs: [0, 0] }],
    [
      'indices[2] must be a whole number from 0 to 2, but got 65536',
      { positions, indices: [0, 1, 65536] },
    ],
    ['indices[0] must be a whole number', { positions, indices: [0.5, 1, 2] }],
    ['each triangle needs 3 indices', { positions, indices: [0, 1] }],
    ['primitiveMode must be 7, 8 or 9', { positions, primitiveMode: 1 }],
    ['needs a geometry with positions', {} as never],
  ])('bad geometry is refused and fills nothing: %s', (message, bad) => {
    const out = new Mesh();
    expect(() => utils.createMesh(bad, out)).toThrow(message);
    expect(out.subMeshCount).toBe(0);
  });

  test('fromData wants typed arrays', () => {
    expect(() => Mesh.fromData([{ positions, indices: new Uint16Array(3) } as never])).toThrow(
      'Float32Array',
    );
    expect(() => Mesh.fromData([{ positions: new Float32Array(9) } as never])).toThrow(
      'Uint16Array',
    );
  });

  test('an empty mesh can be filled once', () => {
    const mesh = new Mesh('rock');
    expect(utils.createMesh({ positions }, mesh)).toBe(mesh);
    expect(() => utils.createMesh({ positions }, mesh)).toThrow("Mesh 'rock' is already filled");
  });
});

describe('changing a mesh', () => {
  const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];

  test('a script moves a vertex through data and reset, again and again', () => {
    const mesh = utils.createMesh({ positions: triangle, normals: [0, 0, 1, 0, 0, 1, 0, 0, 1] });
    const { view } = mesh.struct.vertexBundles[0];
    expect(view).toEqual({ offset: 0, length: 72, count: 3, stride: 24 });
    const bytes = new DataView(mesh.data.buffer);
    for (const height of [5, 7]) {
      bytes.setFloat32(2 * view.stride + 4, height, true);
      mesh.reset({ struct: mesh.struct, data: mesh.data });
      expect(mesh.maxPosition.y).toBe(height);
    }
    expect(utils.readMesh(mesh).normals).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1]);
  });

  test('struct and data describe every part', () => {
    const parts = [primitives.box(), { positions: triangle }, primitives.cone()];
    const mesh = Mesh.fromData(parts.flatMap((part) => utils.createMesh(part).subMeshes));
    const copy = new Mesh();
    copy.reset(mesh);
    expect(copy.subMeshes).toEqual(mesh.subMeshes);
  });

  test('data that is cut off is refused, and the mesh stays as it was', () => {
    const mesh = utils.createMesh({ positions: triangle });
    expect(() => mesh.assign(mesh.struct, mesh.data.slice(0, 20))).toThrow('the 20 bytes');
    expect(utils.readMesh(mesh).positions).toEqual(triangle);
  });

  test('a dynamic mesh gains and replaces parts', () => {
    const positions = new Float32Array(triangle);
    const mesh = utils.MeshUtils.createDynamicMesh(0, { positions });
    positions[0] = -3;
    expect(mesh.minPosition.x).toBe(0);
    mesh.updateSubMesh(2, { positions, indices16: new Uint16Array([2, 1, 0]) });
    expect(mesh.subMeshes.map(({ indices }) => [...indices])).toEqual([[0, 1, 2], [], [2, 1, 0]]);
    expect(mesh.minPosition.x).toBe(-3);
    expect(() => mesh.updateSubMesh(-1, { positions })).toThrow('but got -1');
  });

  test('merged meshes keep their places', () => {
    const part = utils.createMesh({ positions: triangle });
    const mesh = new Mesh();
    expect(mesh.merge(part)).toBe(true);
    expect(mesh.merge(part, Mat4.fromTranslation(new Mat4(), v3(0, 0, 4)))).toBe(true);
    expect(mesh.merge(utils.createMesh(primitives.box()))).toBe(false);
    expect(utils.readMesh(mesh)).toEqual({
      positions: [...triangle, 0, 0, 4, 1, 0, 4, 0, 1, 4],
      indices: [0, 1, 2, 3, 4, 5],
    });
  });
});

describe('raycasts', () => {
  const parts = [
    primitives.torus(1, 0.4, { radialSegments: 9, tubularSegments: 14 }),
    primitives.box({ widthSegments: 4, heightSegments: 4 }),
  ];
  const mesh = Mesh.fromData(parts.flatMap((part) => utils.createMesh(part).subMeshes));

  test('the search tree finds the hit that testing every triangle finds', () => {
    const triangles = parts.flatMap((_, i) => trianglesOf(utils.readMesh(mesh, i)));
    const heading = fc.oneof(direction, fc.constantFrom(Vec3.UP, Vec3.FORWARD));
    check(
      [vector(-1, 1), heading, number(0.5, 3), fc.boolean(), number(0, 6)],
      (aim, unit, speed, doubleSided, limit) => {
        const [o, d] = [
          Vec3.scaleAndAdd(v3(), aim, unit, -1.3131),
          Vec3.multiplyScalar(v3(), unit, speed),
        ];
        const ray = new Ray(o.x, o.y, o.z, d.x, d.y, d.z);
        const hits = triangles
          .map(({ a, b, c }) =>
            intersect.rayTriangle(ray, Triangle.fromPoints(new Triangle(), a, b, c), doubleSided),
          )
          .filter((t) => t > 0 && t <= limit);
        const normal = v3();
        expect(raycastMesh(mesh, ray, limit, normal, doubleSided)).toBeCloseTo(
          hits.length ? Math.min(...hits) : -1,
          9,
        );
        expect(normal.length()).toBeCloseTo(hits.length ? 1 : 0);
        expect(normal.dot(d)).toBeLessThanOrEqual(0);
      },
      200,
    );
  });

  test('no ray slips through an edge or a vertex of a closed mesh', () => {
    const ball = utils.createMesh(primitives.sphere(1, { segments: 12 }));
    const missed = trianglesOf(utils.readMesh(ball))
      .flatMap(({ a, b }) => [a, b.lerp(a, 0.5)])
      .filter(
        (aim) => raycastMesh(ball, Ray.fromPoints(new Ray(), Vec3.ZERO, aim), 9, v3(), true) < 0,
      );
    expect(missed).toEqual([]);
  });

  test('an empty mesh is missed, and a pile of equal triangles is hit', () => {
    const pile = utils.createMesh({
      ...primitives.quad(),
      indices: Array(5000).fill([0, 2, 1]).flat(),
    });
    const ray = new Ray(-0.2, 0.2, 2);
    const hit = (target: Mesh) => raycastMesh(target, ray, Infinity, v3());
    expect([hit(new Mesh()), hit(utils.createMesh({ positions: [] })), hit(pile)]).toEqual([
      -1, -1, 2,
    ]);
  });

  test('rayMesh reports the nearest hit or all of them, with their sub-meshes', () => {
    const ray = new Ray(0.01, 0.03, 5);
    const result: geometry.IRaySubMeshResult[] = [];
    const options = { mode: ERaycastMode.ALL, distance: Infinity, result, subIndices: [] };
    const nearest = intersect.rayMesh(ray, mesh, options);
    expect(options.subIndices).toEqual([0, 1, 0]);
    expect(result[1].distance).toBeCloseTo(4.5);
    intersect.rayMesh(ray, mesh, { ...options, mode: ERaycastMode.CLOSEST });
    expect(result.map((hit) => hit.distance)).toEqual([nearest]);
    expect([
      intersect.rayMesh(ray, mesh),
      intersect.rayMesh(ray, mesh, { ...options, distance: 1 }),
    ]).toEqual([nearest, 0]);
  });
});
