import { Quat, Vec3 } from '@copra/core';
import type { Lens } from '@copra/core/internal';
import type { DirectionalLight } from 'three';

/** How far towards the sun, beyond the view, a mesh still casts its shadow into it. */
const CASTER_RANGE = 200;
/** In texels. It has to cover the blur, or a surface would shadow itself. */
const NORMAL_BIAS = 2;

const center = /* @__PURE__ */ new Vec3();
const offset = /* @__PURE__ */ new Vec3();
const inverse = /* @__PURE__ */ new Quat();

/**
 * Points a sun, and fits its shadow map around the first `distance` units of a view. The map covers
 * a sphere and moves in whole texels, so that shadows do not shimmer as the camera turns and moves.
 */
export function fitSunShadow(
  sun: DirectionalLight,
  rotation: Readonly<Quat>,
  lens: Lens,
  distance: number,
): void {
  const { shadow } = sun;
  const far = Math.max(Math.min(lens.far, distance), 0.01);
  const spread = lens.halfWidth ** 2 + lens.halfHeight ** 2;
  const depth = lens.orthographic ? far / 2 : Math.min(far, (far * (1 + spread)) / 2);
  const radius = Math.sqrt((far - depth) ** 2 + spread * (lens.orthographic ? 1 : far * far));
  const texel = (2 * radius) / shadow.mapSize.x;

  Vec3.transformQuat(offset, Vec3.FORWARD, lens.rotation);
  Vec3.scaleAndAdd(center, lens.position, offset, depth);
  Vec3.transformQuat(center, center, Quat.conjugate(inverse, rotation));
  center.x = Math.round(center.x / texel) * texel;
  center.y = Math.round(center.y / texel) * texel;
  sun.target.position.copy(Vec3.transformQuat(offset, center, rotation));
  sun.target.updateMatrixWorld();
  center.z += radius + CASTER_RANGE;
  sun.position.copy(Vec3.transformQuat(offset, center, rotation));

  const { camera } = shadow;
  camera.up.copy(Vec3.transformQuat(offset, Vec3.UP, rotation));
  shadow.normalBias = texel * NORMAL_BIAS;
  if (camera.right === radius && camera.far === 2 * radius + CASTER_RANGE) return;
  camera.left = camera.bottom = -radius;
  camera.right = camera.top = radius;
  camera.far = 2 * radius + CASTER_RANGE;
  camera.updateProjectionMatrix();
}
