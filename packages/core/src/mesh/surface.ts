import { refuse } from '../base/strictness';
import { Vec3 } from '../math';
import { measure } from './geometry-data';
import type { IGeometry, IPrimitiveGeometry } from './geometry-data';

const MAX_SEGMENTS = 65536;
const MAX_VERTICES = 2_000_000;

/** What every primitive can leave out. The array is then empty. */
export interface IGeometryOptions {
  includeNormal: boolean;
  includeUV: boolean;
}

/** A position, its normal and its uv. */
export type Vertex = [position: Vec3, normal: Vec3, u: number, v: number];

/**
 * A grid of quads. As seen from its front, `u` runs from 0 to 1 rightwards and `v` downwards.
 */
export type Patch = [columns: number, rows: number, vertexAt: (u: number, v: number) => Vertex];

/** Refuses a size that is not finite or is negative, and a count that is no usable whole number. */
export function checkShape(
  shape: string,
  sizes: Record<string, number>,
  counts: Record<string, number>,
): void {
  for (const [name, value] of Object.entries(sizes)) {
    if (Number.isFinite(value) && value >= 0) continue;
    refuse(new RangeError(`primitives.${shape}: ${name} must be 0 or more, but got ${value}.`));
  }
  for (const [name, value] of Object.entries(counts)) {
    if (Number.isInteger(value) && value >= 1 && value <= MAX_SEGMENTS) continue;
    refuse(
      new RangeError(
        `primitives.${shape}: ${name} must be a whole number from 1 to ${MAX_SEGMENTS}, but got ${value}.`,
      ),
    );
  }
}

/** Joins patches into one geometry, without the triangles that collapse at a pole or a tip. */
export function buildSurface(
  given: Patch[],
  options: Partial<IGeometryOptions>,
): IPrimitiveGeometry {
  // A tolerant game lets any count through.
  const whole = (count: number): number => Math.max(1, Math.round(count) || 1);
  const patches = given.map(([columns, rows, vertexAt]): Patch => [
    whole(columns),
    whole(rows),
    vertexAt,
  ]);
  const count = patches.reduce((sum, [columns, rows]) => sum + (columns + 1) * (rows + 1), 0);
  if (count > MAX_VERTICES) {
    throw new RangeError(
      `A primitive may have ${MAX_VERTICES} vertices, but this one needs ${count}. Use fewer segments.`,
    );
  }
  const points: Vec3[] = [];
  const geometry: Required<Pick<IGeometry, 'positions' | 'normals' | 'uvs' | 'indices'>> = {
    positions: [],
    normals: [],
    uvs: [],
    indices: [],
  };
  const addTriangle = (a: number, b: number, c: number): void => {
    const [p, q, r] = [points[a], points[b], points[c]];
    if (!p.strictEquals(q) && !q.strictEquals(r) && !r.strictEquals(p))
      geometry.indices.push(a, b, c);
  };

  for (const [columns, rows, vertexAt] of patches) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [position, normal, u, v] = vertexAt(column / columns, row / rows);
        const here = points.push(position) - 1;
        const above = here - columns - 1;
        geometry.positions.push(position.x, position.y, position.z);
        if (options.includeNormal !== false) geometry.normals.push(normal.x, normal.y, normal.z);
        if (options.includeUV !== false) geometry.uvs.push(u, v);
        if (!row || !column) continue;
        addTriangle(above - 1, here - 1, above);
        addTriangle(above, here - 1, here);
      }
    }
  }
  return measure(geometry);
}

/** A unit square about `center` with the sides `right` and `down`, then scaled by `size`. */
export function flatPatch(
  columns: number,
  rows: number,
  center: Vec3,
  right: Vec3,
  down: Vec3,
  size: Vec3,
): Patch {
  const normal = down.clone().cross(right);
  return [
    columns,
    rows,
    (u, v) => {
      const position = Vec3.scaleAndAdd(new Vec3(), center, right, u - 0.5);
      return [Vec3.scaleAndAdd(position, position, down, v - 0.5).multiply(size), normal, u, v];
    },
  ];
}

/** The sine and cosine of an angle, exactly 0 at the quarter turns so that seams and poles close. */
export function sinCos(radians: number): number[] {
  return [Math.sin(radians), Math.cos(radians)].map((value) =>
    Math.abs(value) < 1e-12 ? 0 : value,
  );
}

/** A point of an outline: its distance from the y axis, its height, and its normal likewise. */
export type OutlinePoint = [radius: number, y: number, outward: number, upward: number, v: number];

/** Turns an outline, given from top to bottom, about the y axis. The seam faces +z. */
export function lathePatch(
  columns: number,
  rows: number,
  arc: number,
  outline: (along: number) => OutlinePoint,
): Patch {
  return [
    columns,
    rows,
    (u, along) => {
      const [radius, y, outward, upward, v] = outline(along);
      const [sin, cos] = sinCos(u * arc);
      const normal = new Vec3(sin * outward, upward, cos * outward).normalize();
      return [new Vec3(sin * radius, y, cos * radius), normal, u, v];
    },
  ];
}

/** A flat disc at height `y` that faces up (1) or down (-1), with the image laid flat on it. */
export function discPatch(
  columns: number,
  arc: number,
  radius: number,
  y: number,
  facing: number,
): Patch {
  return [
    columns,
    1,
    (u, along) => {
      const [x, z] = sinCos(u * arc).map((part) => part * (facing > 0 ? along : 1 - along));
      return [
        new Vec3(x * radius, y, z * radius),
        new Vec3(0, facing, 0),
        (1 + x) / 2,
        (1 + z * facing) / 2,
      ];
    },
  ];
}
