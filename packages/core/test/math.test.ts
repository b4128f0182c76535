import fc from 'fast-check';
import {
  Color,
  color,
  Mat3,
  Mat4,
  mat4,
  math,
  Quat,
  quat,
  Rect,
  rect,
  v2,
  v3,
  v4,
  ValueType,
  Vec2,
  Vec3,
  Vec4,
} from '@copra/core';
import { check, direction, expectClose, number, point, rotation } from './arbitraries';

const factor = fc.tuple(number(0.1, 5), fc.boolean()).map(([size, flip]) => (flip ? -size : size));
const scaling = fc.tuple(factor, factor, factor).map((parts) => v3(...parts));
const transform = fc
  .tuple(rotation, point, scaling)
  .map(([q, v, s]) => new Mat4().fromSRT(q, v, s));
const numbers = (count: number) => fc.array(number(-3, 3), { minLength: count, maxLength: count });
const matrix4 = numbers(16).map((parts) => Mat4.fromArray(new Mat4(), parts));
const matrix3 = numbers(9).map((parts) => Mat3.fromArray(new Mat3(), parts));
const byte = fc.nat(255);
const anyColor = fc.tuple(byte, byte, byte, byte).map((parts) => color(...parts));

const turned = (v: Vec3, q: Quat) => Vec3.transformQuat(v3(), v, q);
const matrixOf = (q: Quat) => Mat3.fromQuat(new Mat3(), q);
const expectSameTurn = (a: Quat, b: Quat, tolerance?: number) =>
  expectClose(matrixOf(a), matrixOf(b), tolerance);

describe('aliasing', () => {
  const t = number(-1, 2);
  const vec2 = point.map((p) => p.toVec2());
  const vec4 = numbers(4).map((parts) => Vec4.fromArray(v4(), parts));
  const binary = 'add subtract multiply divide min max';
  const cases: [any, string, fc.Arbitrary<any>[]][] = [
    [Vec2, `${binary} scaleAndAdd lerp normalize`, [vec2, vec2, t]],
    [Vec2, 'transformMat4', [vec2, matrix4]],
    [Vec2, 'transformMat3', [vec2, matrix3]],
    [
      Vec3,
      `${binary} scaleAndAdd lerp slerp cross project projectOnPlane moveTowards`,
      [point, point, t],
    ],
    [Vec3, 'rotateX rotateY rotateZ normalize generateOrthogonal', [point, point, t]],
    [Vec3, 'rotateN', [point, point, direction, t]],
    [Vec3, 'transformMat4 transformMat4Normal transformAffine', [point, matrix4]],
    [Vec3, 'transformMat3', [point, matrix3]],
    [Vec3, 'transformQuat transformRTS transformInverseRTS', [point, rotation, point, scaling]],
    [Vec4, `${binary} scaleAndAdd lerp normalize`, [vec4, vec4, t]],
    [Vec4, 'transformMat4 transformAffine', [vec4, matrix4]],
    [Quat, 'multiply slerp lerp invert rotateTowards', [rotation, rotation, t]],
    [Quat, 'sqlerp', [rotation, rotation, rotation, rotation, t]],
    [Quat, 'rotateAround rotateAroundLocal', [rotation, direction, t]],
    [Mat3, 'multiply add subtract multiplyScalarAndAdd invert transpose', [matrix3, matrix3, t]],
    [Mat4, 'multiply add subtract multiplyScalarAndAdd invert transpose', [matrix4, matrix4, t]],
    [Mat4, 'transform translate scale', [matrix4, point]],
    [
      Rect,
      'union intersection lerp',
      [...[0, 1].map(() => vec4.map((v) => rect(v.x, v.y, v.z, v.w))), t],
    ],
  ];

  test.each(cases.map(([Type, names, inputs]) => [Type.name, names, Type, inputs] as const))(
    '%s gives the same result when out is an input: %s',
    (_, names, Type, inputs) => {
      check(
        inputs,
        (...args: any[]) => {
          for (const name of names.split(' ')) {
            const expected = Type[name](new Type(), ...args);
            args.forEach((arg, i) => {
              if (!(arg instanceof Type)) return;
              const out = arg.clone();
              expect(Type[name](out, ...args.with(i, out))).toEqual(expected);
            });
          }
        },
        15,
      );
    },
  );
});

describe('vectors', () => {
  const partByPart: Record<string, (a: number, b: number) => number> = {
    add: (a, b) => a + b,
    subtract: (a, b) => a - b,
    multiply: (a, b) => a * b,
    divide: (a, b) => a / b,
    min: Math.min,
    max: Math.max,
    ceil: Math.ceil,
    floor: Math.floor,
    round: Math.round,
    negate: (a) => -a,
  };

  test.each([
    [2, Vec2],
    [3, Vec3],
    [4, Vec4],
  ] as [number, any][])(
    'Vec%i works part by part in its functions, methods and loose forms',
    (count, Type) => {
      const parts = fc.array(factor, { minLength: count, maxLength: count });
      check(
        [parts, parts],
        (first, second) => {
          const [a, b] = [new Type(...first), new Type(...second)];
          for (const [name, operate] of Object.entries(partByPart)) {
            const expected = first.map((part, i) => operate(part, second[i]));
            expectClose(Type[name](new Type(), a, b), expected);
            if (!(name in a)) continue;
            expectClose(a.clone()[name](b), expected);
            expectClose(a.clone()[`${name}${count}f`](...second), expected);
          }
          expectClose(
            [Type.distance(a, b)],
            [Math.hypot(...first.map((part, i) => part - second[i]))],
          );
          expect([
            a[`equals${count}f`](...first),
            a[`strictEquals${count}f`](...first.with(-1, 9)),
          ]).toEqual([true, false]);
        },
        20,
      );
    },
  );

  test('transformRTS agrees with the matrix, and transformInverseRTS undoes it', () => {
    check([point, rotation, point, scaling], (p, q, v, s) => {
      const moved = Vec3.transformRTS(v3(), p, q, v, s);
      expectClose(moved, p.clone().transformMat4(new Mat4().fromSRT(q, v, s)));
      expectClose(Vec3.transformInverseRTS(v3(), moved, q, v, s), p);
    });
  });

  test('slerp turns at an even rate while the length changes linearly, also between opposites', () => {
    check([direction, fc.option(direction), number(0, 1)], (from, other, t) => {
      const to = (other ?? from.clone().negative()).clone().multiplyScalar(3);
      const between = Vec3.slerp(v3(), from, to, t);
      expectClose(
        [between.length(), Vec3.angle(from, between)],
        [1 + 2 * t, Vec3.angle(from, to) * t],
      );
      expectClose(Vec3.slerp(v3(), from, to, 1), to);
    });
  });

  test('generateOrthogonal gives a perpendicular unit vector', () => {
    check([direction], (n) => {
      const side = Vec3.generateOrthogonal(v3(), n);
      expectClose([side.dot(n), side.length()], [0, 1]);
    });
  });

  test('signedAngle is positive counterclockwise about the normal', () => {
    expect(Vec3.signedAngle(Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z)).toBeCloseTo(Math.PI / 2);
    expect(Vec3.signedAngle(Vec3.UNIT_Y, Vec3.UNIT_X, Vec3.UNIT_Z)).toBeCloseTo(-Math.PI / 2);
  });

  test('zero vectors give zero angles and projections, not NaN', () => {
    expect(v2().angle(v2(-1, -1))).toBe(0);
    expectClose(Vec3.project(v3(), Vec3.ONE, Vec3.ZERO), v3());
    expectClose(v2(1, 2).project(Vec2.ZERO), v2());
    expectClose(Vec3.invertSafe(v3(), v3(0, 2, -4)), v3(0, 0.5, -0.25));
  });

  test('Vec2.cross gives a number, or fills a Vec3', () => {
    expect(Vec2.cross(v2(2, 0), v2(0, 3))).toBe(6);
    expect(Vec2.cross(v3(1, 1, 1), v2(2, 0), v2(0, 3))).toEqual(v3(0, 0, 6));
  });

  test('Vec2 and Vec3 convert to each other and print two decimals', () => {
    expect(v2(1, 2).toVec3()).toStrictEqual(v3(1, 2, 0));
    expect(v3(1, 2, 3).toVec2()).toStrictEqual(v2(1, 2));
    expect(`${v3(1, 2.345678, -3)}`).toBe('(1.00, 2.35, -3.00)');
  });

  test('an infinite part equals only itself', () => {
    expect(v3(Infinity).equals(v3(Infinity))).toBe(true);
    expect(v3(Infinity).equals(v3(1))).toBe(false);
  });
});

describe('rotations', () => {
  test('Euler angles, with an inner or an outer z, give the rotation back', () => {
    check([rotation, fc.boolean()], (q, outerZ) => {
      const { x, y, z } = Quat.toEuler(v3(), q, outerZ);
      expect(outerZ ? Math.abs(z) >= 90 : Math.abs(z) <= 90).toBe(true);
      // Within a tenth of a degree of gimbal lock, z snaps to 90.
      expectSameTurn(Quat.fromEuler(quat(), x, y, z), q, Math.abs(z) === 90 ? 5e-3 : 1e-6);
    });
  });

  test('angles in YXZ order give the rotation back, also when x is 90 degrees', () => {
    const upright = number(-3, 3).map((yaw) =>
      Quat.rotateX(quat(), Quat.rotateY(quat(), quat(), yaw), Math.PI / 2),
    );
    check([fc.oneof(rotation, upright)], (q) => {
      const angles = v3();
      Quat.toEulerInYXZOrder(angles, q);
      const back = Quat.rotateY(quat(), quat(), math.toRadian(angles.y));
      Quat.rotateX(back, back, math.toRadian(angles.x));
      expectSameTurn(Quat.rotateZ(back, back, math.toRadian(angles.z)), q);
    });
  });

  test('a rotation survives a matrix, its axes, and an axis with an angle', () => {
    check([rotation], (q) => {
      const axis = v3();
      const angle = Quat.getAxisAngle(axis, q);
      expectSameTurn(Quat.fromAxisAngle(quat(), axis, angle), q);
      expectSameTurn(Quat.fromMat3(quat(), matrixOf(q)), q);
      expectSameTurn(
        Quat.fromAxes(quat(), Quat.toAxisX(v3(), q), Quat.toAxisY(v3(), q), Quat.toAxisZ(v3(), q)),
        q,
      );
    });
  });

  test('rotationTo takes one direction to another, or to its opposite', () => {
    check([direction, fc.option(direction)], (from, other) => {
      const to = other ?? from.clone().negative();
      expectClose(turned(from, Quat.rotationTo(quat(), from, to)), to);
    });
  });

  test('fromViewUp faces the view, even when that is along up', () => {
    check([direction, fc.option(direction)], (view, up) => {
      expectClose(turned(Vec3.UNIT_Z, Quat.fromViewUp(quat(), view, up ?? view)), view);
    });
    expectClose(Quat.toAxisX(v3(), Quat.fromViewUp(quat(), Vec3.UP)), Vec3.RIGHT);
    expectClose(Quat.fromViewUp(quat(), Vec3.ZERO), Quat.IDENTITY);
  });

  test('rotateTowards turns by at most the given degrees', () => {
    const to = Quat.fromAngleZ(quat(), 50);
    expectSameTurn(Quat.rotateTowards(quat(), Quat.IDENTITY, to, 20), Quat.fromAngleZ(quat(), 20));
    expectSameTurn(Quat.rotateTowards(quat(), Quat.IDENTITY, to, 80), to);
  });
});

describe('matrices', () => {
  test('a matrix times its inverse is the identity, and determinants multiply', () => {
    for (const [Type, matrix] of [
      [Mat3, matrix3],
      [Mat4, matrix4],
    ] as [any, fc.Arbitrary<any>][]) {
      check([matrix, matrix], (a, b) => {
        fc.pre(Math.abs(a.determinant()) > 0.01);
        expectClose(a.clone().invert().multiply(a), Type.IDENTITY);
        expectClose([a.clone().multiply(b).determinant()], [a.determinant() * b.determinant()]);
      });
    }
  });

  test('a matrix with no inverse inverts to zeros, and has no inverse transpose', () => {
    const flat = Mat4.fromScaling(new Mat4(), v3(1, 0, 1));
    expectClose(flat.clone().invert(), new Mat4().zero());
    expect(Mat4.inverseTranspose(new Mat4(), flat)).toBeNull();
    expect(Mat3.inverseTransposeMat4(new Mat3(), flat)).toBeNull();
  });

  test('toSRT takes apart any transform, mirrored or flattened, so that fromSRT rebuilds it', () => {
    const mask = fc.tuple(fc.nat(1), fc.nat(1), fc.nat(1)).map((parts) => v3(...parts));
    check([transform, fc.oneof(fc.constant(Vec3.ONE), mask)], (whole, kept) => {
      const m = whole.clone().scale(kept);
      const [q, v, s] = [quat(), v3(), v3()];
      Mat4.toSRT(m, q, v, s);
      expectClose([q.length()], [1]);
      expectClose(new Mat4().fromSRT(q, v, s), m);
    });
  });

  test('fromSRTOrigin moves its origin by the translation alone', () => {
    check([rotation, point, scaling, point], (q, v, s, origin) => {
      expectClose(
        origin.clone().transformMat4(Mat4.fromSRTOrigin(new Mat4(), q, v, s, origin)),
        origin.clone().add(v),
      );
    });
  });

  test('translate moves in the outer space, and transform along its own axes', () => {
    const m = Mat4.fromZRotation(new Mat4(), Math.PI / 2);
    expectClose(m.clone().translate(Vec3.UNIT_X).getTranslation(v3()), Vec3.UNIT_X);
    expectClose(m.clone().transform(Vec3.UNIT_X).getTranslation(v3()), Vec3.UNIT_Y);
    expect(m.rotate(1, Vec3.ZERO)).toBeNull();
  });

  test('projections take the corners of their volume to the corners of clip space', () => {
    const project = (m: Mat4, x: number, y: number, z: number) => v3(x, y, z).transformMat4(m);
    const perspective = Mat4.perspective(mat4(), Math.PI / 2, 2, 1, 10);
    expectClose(project(perspective, 2, 1, -1), v3(1, 1, -1));
    expectClose(project(perspective, -20, -10, -10), v3(-1, -1, 1));
    expectClose(
      project(Mat4.perspective(mat4(), Math.PI / 2, 2, 1, 10, false, 0, -1), 1, 0.5, -1),
      v3(1, -1, 0),
    );
    expectClose(project(Mat4.frustum(mat4(), 1, 3, 2, 6, 1, 10), 3, 2, -1), v3(1, -1, -1));
    expectClose(project(Mat4.ortho(mat4(), 1, 3, 2, 6, 1, 10), 3, 2, -10), v3(1, -1, 1));
    expectClose(project(Mat4.ortho(mat4(), 1, 3, 2, 6, 1, 10, 0, 1, 1), 3, 4, -1), v3(0, 1, 0));
  });

  test('lookAt puts the eye at the origin and the centre on -z', () => {
    check([point, direction], (eye, forward) => {
      const center = eye.clone().add(forward);
      const view = Mat4.lookAt(mat4(), eye, center, Vec3.UP);
      expectClose(eye.clone().transformMat4(view), Vec3.ZERO);
      expectClose(center.transformMat4(view), Vec3.FORWARD);
    });
  });

  test('Mat3 composes 2D transforms', () => {
    const m = Mat3.fromTranslation(new Mat3(), v2(10, 20))
      .rotate(Math.PI / 2)
      .scale(v2(2, 3));
    expectClose(Vec2.transformMat3(v2(), v2(1, 1), Mat3.translate(m, m, v2(1, 0))), v2(7, 24));
  });

  test('constructors and arrays hold the elements column by column', () => {
    check([numbers(16)], (parts) => {
      expect(Mat4.toArray([0], mat4(...(parts as [])).clone(), 1).slice(1)).toEqual(parts);
      expect(Mat3.toArray([], new Mat3(...(parts as [])).clone())).toEqual(parts.slice(0, 9));
      expect(mat4(...(parts as [])).m13).toBe(parts[13]);
    });
  });
});

describe('Color', () => {
  test('a colour survives hex, HSV, a packed number, an array and a Vec4', () => {
    check([anyColor], (c) => {
      const { h, s, v } = c.toHSV();
      expect(new Color(c.toCSS('#rrggbbaa'))).toEqual(c);
      expect(new Color(Color.BLACK, c.a).fromHSV(h, s, v)).toEqual(c);
      expect(Color.fromUint32(color(), Color.toUint32(c))).toEqual(c);
      expect(Color.fromArray(Color.toArray([], c), color())).toEqual(c);
      expect(Color.fromVec4(Color.toVec4(c))).toEqual(c);
    });
  });

  test('new Color(color, alpha) replaces the alpha of a colour or a hex string', () => {
    expect(new Color(Color.RED, 0)).toEqual(color(255, 0, 0, 0));
    expect(new Color('#10203040', 128)).toEqual(color(16, 32, 48, 128));
    expect(new Color(color(1, 2, 3, 4)).a).toBe(4);
  });

  test('fromHEX reads short strings and numbers', () => {
    expect(color('#f80')).toEqual(color(255, 136, 0));
    expect(color().fromHEX(0xff8000)).toEqual(color(255, 128, 0));
    expect(color().fromHEX(0xff800040)).toEqual(color(255, 128, 0, 64));
  });

  test('a string that is not hex is refused, and the colour is kept', () => {
    const c = color(1, 2, 3);
    for (const text of ['red', '', '#12345', '#12345g'])
      expect(() => c.fromHEX(text)).toThrow(`'${text}'`);
    expect(c).toEqual(color(1, 2, 3));
  });

  test('multiply tints, toCSS prints, and the constants refuse writes', () => {
    expect(
      color(255, 128, 0)
        .multiply(color(100, 100, 100, 51))
        .toCSS(),
    ).toBe('rgba(100,50,0,0.20)');
    expect(() => ((Color.WHITE as Color).r = 0)).toThrow(TypeError);
  });
});

describe('Rect', () => {
  test('transformMat4 gives the bounds of the transformed corners', () => {
    check([transform, point], (m, { x, y, z }) => {
      const area = rect(x, y, Math.abs(z), 2);
      const corners = [v2(), v2(), v2(), v2()] as const;
      area.transformMat4ToPoints(m, ...corners);
      const [min, max] = [Vec2.min, Vec2.max].map((pick) =>
        corners.reduce((a, b) => pick(v2(), a, b)),
      );
      expectClose(area.transformMat4(m), Rect.fromMinMax(rect(), max, min));
    });
  });

  test('setting an edge keeps the opposite edge, and setting the centre keeps the size', () => {
    expect(Object.assign(rect(0, 0, 10, 10), { xMin: 4, yMax: 7 })).toEqual(rect(4, 0, 6, 7));
    expect(Object.assign(rect(0, 0, 10, 4), { center: v2(1, 1) })).toEqual(rect(-4, -1, 10, 4));
  });
});

describe('scalars', () => {
  test('half floats survive a round trip', () => {
    check(
      [fc.nat(0xffff)],
      (bits) => {
        const value = math.halfToFloat(bits);
        expect(math.halfToFloat(math.floatToHalf(value))).toBe(value);
      },
      500,
    );
    expect([1, -2, 65504, 1e6].map(math.floatToHalf)).toEqual([0x3c00, 0xc000, 0x7bff, 0x7c00]);
  });

  test('clamp takes its limits in either order, and nextPow2 keeps a power of two', () => {
    expect(math.clamp(7, 5, 0)).toBe(5);
    expect([0, 1, 2, 3, 64, 65].map(math.nextPow2)).toEqual([0, 1, 2, 4, 64, 128]);
  });

  test('a ValueType that lacks a method says so', () => {
    class Money extends ValueType {}
    expect(() => new Money().clone()).toThrow('Money extends ValueType, so it must define clone()');
  });
});
