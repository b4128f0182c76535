import { Vec3 } from '@copra/core';
import type { Ray } from '@copra/core/internal';
import { Matrix3, Matrix4, Raycaster } from 'three';
import type { InstancedMesh, Intersection, Layers, Mesh, Object3D } from 'three';

const raycaster = /* @__PURE__ */ new Raycaster();
const matrix = /* @__PURE__ */ new Matrix4();
const normalMatrix = /* @__PURE__ */ new Matrix3();
const hits: Intersection[] = [];

function castAtMeshes(
  object: Object3D,
  skips?: (object: Object3D) => boolean,
  layers?: Layers,
): void {
  if (!object.visible || skips?.(object)) return;
  if ((object as Mesh).isMesh && (!layers || layers.test(object.layers)))
    object.raycast(raycaster, hits);
  for (let i = 0; i < object.children.length; i++) castAtMeshes(object.children[i], skips, layers);
}

/**
 * Meets a ray with the visible meshes at and below a three.js object, whose world matrices are current.
 *
 * @param skips Leaves an object out, with its descendants.
 * @param layers Leaves out the meshes that are in none of these layers.
 * @returns The distance, with the world normal in `outNormal`; or -1 for a miss.
 */
export function raycastObject(
  root: Object3D,
  ray: Ray,
  maxDistance: number,
  outNormal: Vec3,
  skips?: (object: Object3D) => boolean,
  layers?: Layers,
): number {
  raycaster.ray.origin.copy(ray.o);
  raycaster.ray.direction.copy(ray.d);
  raycaster.far = maxDistance;
  castAtMeshes(root, skips, layers);
  let nearest = hits.pop();
  for (let hit = nearest; hit; hit = hits.pop()) {
    if (nearest && hit.distance < nearest.distance) nearest = hit;
  }
  if (!nearest?.face) return -1;
  const { object, instanceId, face } = nearest;
  matrix.identity();
  if (instanceId !== undefined) (object as InstancedMesh).getMatrixAt(instanceId, matrix);
  normalMatrix.getNormalMatrix(matrix.premultiply(object.matrixWorld));
  Vec3.copy(outNormal, face.normal.applyNormalMatrix(normalMatrix));
  if (outNormal.dot(ray.d) > 0) outNormal.negative();
  return nearest.distance;
}
