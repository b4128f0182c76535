// Each ray test gives the distance to the first surface ahead, or 0 for a miss. From inside a solid,
// that is the way out.
import { Mat4, Vec3 } from '../math';
import type { IVec3Like } from '../math';
import type { Mesh } from '../mesh/mesh';
import { castThrough } from '../mesh/raycast-mesh';
import type { AABB } from './aabb';
import type { Capsule } from './capsule';
import { ERaycastMode } from './enums';
import type { Line } from './line';
import { asOBB, toBoxAxes, toBoxSpace } from './obb';
import type { OBB } from './obb';
import type { Plane } from './plane';
import { Ray } from './ray';
import { hitTriangle } from './ray-triangle';
import type { Sphere } from './sphere';
import type { Triangle } from './triangle';

/** A triangle that a ray hit. */
export interface IRaySubMeshResult {
  distance: number;
  vertexIndex0: number;
  vertexIndex1: number;
  vertexIndex2: number;
}

/** How `intersect.rayMesh` searches, and where it reports. */
export interface IRayMeshOptions {
  mode: ERaycastMode;
  /** Hits beyond this distance do not count. */
  distance: number;
  /** Whether the backs of triangles are hit too. */
  doubleSided?: boolean;
  /** Is emptied, then receives the hits, nearest first. */
  result?: IRaySubMeshResult[];
  /** Is emptied, then receives the index of each hit's sub-mesh. */
  subIndices?: number[];
}

const origin = /* @__PURE__ */ new Vec3();
const direction = /* @__PURE__ */ new Vec3();
const spine = /* @__PURE__ */ new Vec3();
const segment = /* @__PURE__ */ new Ray();
/** The stretch of the ray that is inside all the regions that were clipped against so far. */
const span = { enter: -Infinity, exit: Infinity };

function resetSpan(): void {
  span.enter = -Infinity;
  span.exit = Infinity;
}

function clip(enter: number, exit: number): void {
  span.enter = Math.max(span.enter, enter);
  span.exit = Math.min(span.exit, exit);
}

/** Clips to where `start + t * speed` is within `half` of 0. */
function clipToSlab(start: number, speed: number, half: number): void {
  const middle = -start / speed;
  if (speed) clip(middle - Math.abs(half / speed), middle + Math.abs(half / speed));
  else if (Math.abs(start) > half) clip(Infinity, -Infinity);
}

/** Clips to where `start + t * velocity` is within `radius` of the origin. */
function clipToBall(start: Vec3, velocity: Vec3, radius: number): void {
  const speed = velocity.length();
  const ahead = speed && start.dot(velocity) / speed;
  const halfChordSqr = radius * radius - start.lengthSqr() + ahead * ahead;
  if (halfChordSqr < 0) clip(Infinity, -Infinity);
  else clipToSlab(ahead, speed, Math.sqrt(halfChordSqr));
}

function spanBall(ray: Ray, center: IVec3Like, radius: number): void {
  resetSpan();
  clipToBall(Vec3.subtract(origin, ray.o, center), ray.d, radius);
}

function firstSurface(enter: number, exit: number): number {
  return enter <= exit && exit > 0 && exit < Infinity ? (enter > 0 ? enter : exit) : 0;
}

/** The distance to a plane from either side, or 0. */
export function rayPlane(ray: Ray, plane: Plane): number {
  const t = (plane.d - plane.n.dot(ray.o)) / plane.n.dot(ray.d);
  return firstSurface(t, t);
}

/** The distance to a triangle's front, or to either side if `doubleSided`, or 0. */
export function rayTriangle(ray: Ray, triangle: Triangle, doubleSided = false): number {
  return Math.max(0, hitTriangle(ray, triangle, doubleSided));
}

/** The distance to a sphere's surface, or 0. */
export function raySphere(ray: Ray, sphere: Sphere): number {
  spanBall(ray, sphere.center, sphere.radius);
  return firstSurface(span.enter, span.exit);
}

/** The distance to an axis-aligned box's surface, or 0. */
export function rayAABB(ray: Ray, box: AABB): number {
  return rayOBB(ray, asOBB(box));
}

/** The distance to a turned box's surface, or 0. */
export function rayOBB(ray: Ray, box: OBB): number {
  toBoxSpace(origin, box, ray.o);
  toBoxAxes(direction, box, ray.d);
  resetSpan();
  clipToSlab(origin.x, direction.x, box.halfExtents.x);
  clipToSlab(origin.y, direction.y, box.halfExtents.y);
  clipToSlab(origin.z, direction.z, box.halfExtents.z);
  return firstSurface(span.enter, span.exit);
}

/** The distance to a capsule's surface, or 0. */
export function rayCapsule(ray: Ray, capsule: Capsule): number {
  const { ellipseCenter0: top, ellipseCenter1: bottom, radius } = capsule;
  const half = Vec3.subtract(spine, top, bottom).length() / 2;
  Vec3.subtract(origin, ray.o, Vec3.lerp(direction, top, bottom, 0.5));
  resetSpan();
  clipToSlab(spine.normalize().dot(origin), spine.dot(ray.d), half);
  clipToBall(
    Vec3.projectOnPlane(origin, origin, spine),
    Vec3.projectOnPlane(direction, ray.d, spine),
    radius,
  );
  // A capsule is convex, so the stretches inside its cylinder and its two balls join into one.
  let enter = Infinity;
  let exit = -Infinity;
  for (let part = 0; part < 3; part++) {
    if (part) spanBall(ray, part === 1 ? top : bottom, radius);
    if (span.enter > span.exit) continue;
    enter = Math.min(enter, span.enter);
    exit = Math.max(exit, span.exit);
  }
  return firstSurface(enter, exit);
}

/** The distance to a mesh's nearest triangle, or 0. The ray is in the mesh's own space. */
export function rayMesh(ray: Ray, mesh: Mesh, options?: IRayMeshOptions): number {
  const hits: [hit: IRaySubMeshResult, subIndex: number][] = [];
  const all = options?.mode === ERaycastMode.ALL;
  mesh.subMeshes.forEach((data, subIndex) => {
    castThrough(
      data,
      ray,
      options?.distance ?? Infinity,
      !!options?.doubleSided,
      (distance, first) => {
        const [vertexIndex0, vertexIndex1, vertexIndex2] = data.indices.subarray(first, first + 3);
        hits.push([{ distance, vertexIndex0, vertexIndex1, vertexIndex2 }, subIndex]);
        return !all;
      },
    );
  });
  hits.sort(([a], [b]) => a.distance - b.distance).splice(all ? hits.length : 1);
  options?.result?.splice(0);
  options?.subIndices?.splice(0);
  for (const [hit, subIndex] of hits) {
    options?.result?.push(hit);
    options?.subIndices?.push(subIndex);
  }
  return hits.length ? hits[0][0].distance : 0;
}

/** What `rayModel` needs of a MeshRenderer's `model`. */
export interface IRayModel {
  readonly mesh: Mesh;
  readonly node: { readonly worldMatrix: Readonly<Mat4> };
}

/** The distance to the nearest triangle of a MeshRenderer's `model`, or 0. The ray is in the world. */
export function rayModel(ray: Ray, model: IRayModel | null, options?: IRayMeshOptions): number {
  if (!model || Mat4.determinant(model.node.worldMatrix) === 0) return 0;
  const toLocal = Mat4.invert(new Mat4(), model.node.worldMatrix);
  const local = new Ray();
  Vec3.transformMat4(local.o, ray.o, toLocal);
  // The direction keeps its scale, so that the distances are those of the world.
  Vec3.transformMat4(local.d, Vec3.add(local.d, ray.o, ray.d), toLocal).subtract(local.o);
  return rayMesh(local, model.mesh, options);
}

function alongLine<Shape>(
  line: Line,
  shape: Shape,
  test: (ray: Ray, shape: Shape) => number,
): number {
  const distance = test(Ray.fromPoints(segment, line.s, line.e), shape);
  return distance <= line.length() ? distance : 0;
}

/** The distance from a segment's start to a sphere's surface, or 0. */
export function lineSphere(line: Line, sphere: Sphere): number {
  return alongLine(line, sphere, raySphere);
}

/** The distance from a segment's start to an axis-aligned box's surface, or 0. */
export function lineAABB(line: Line, box: AABB): number {
  return alongLine(line, box, rayAABB);
}

/** The distance from a segment's start to a turned box's surface, or 0. */
export function lineOBB(line: Line, box: OBB): number {
  return alongLine(line, box, rayOBB);
}

/** The fraction of a segment at which it crosses a plane, or 0. */
export function linePlane(line: Line, plane: Plane): number {
  return alongLine(line, plane, rayPlane) / (line.length() || 1);
}

/** 1 if a segment goes through a triangle's front, else 0. Writes the point if it does. */
export function lineTriangle(line: Line, triangle: Triangle, outPoint?: IVec3Like): number {
  const distance = alongLine(line, triangle, rayTriangle);
  if (distance && outPoint) segment.computeHit(outPoint, distance);
  return distance ? 1 : 0;
}
