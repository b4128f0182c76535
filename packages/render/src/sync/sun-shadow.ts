import { Quat, Vec3 } from '@copra/core';
import type { Lens } from '@copra/core/internal';
import type { DirectionalLight as ThreeSun } from 'three';
import type { DirectionalLight } from '../components/lights';

/** In texels. It has to cover the blur, or a surface would shadow itself. */
const NORMAL_BIAS = 2;

const center = /* @__PURE__ */ new Vec3();
const offset = /* @__PURE__ */ new Vec3();
const inverse = /* @__PURE__ */ new Quat();

/** Puts the shadow map's box at `center`, which is the middle of its near side in the sun's own space. */
function aim(sun: ThreeSun, rotation: Readonly<Quat>, radius: number, length: number): void {
  const { shadow } = sun;
  const { camera } = shadow;
  sun.position.copy(Vec3.transformQuat(offset, center, rotation));
  center.z -= length;
  sun.target.position.copy(Vec3.transformQuat(offset, center, rotation));
  sun.target.updateMatrixWorld();
  camera.up.copy(Vec3.transformQuat(offset, Vec3.UP, rotation));
  shadow.normalBias = ((2 * radius) / shadow.mapSize.x) * NORMAL_BIAS;
  if (camera.right === radius && camera.far === length) return;
  camera.left = camera.bottom = -radius;
  camera.right = camera.top = radius;
  camera.far = length;
  camera.updateProjectionMatrix();
}

/**
 * Points a sun, and fits its shadow map around the near part of a view. The map covers a sphere and
 * moves in whole texels, so that shadows do not shimmer as the camera turns and moves.
 */
export function fitSunShadow(
  sun: ThreeSun,
  source: DirectionalLight,
  rotation: Readonly<Quat>,
  lens: Lens,
): void {
  Quat.conjugate(inverse, rotation);
  if (source.shadowFixedArea) {
    Vec3.transformQuat(center, source.node.getWorldPosition(center), inverse);
    center.z -= source.shadowNear - sun.shadow.camera.near;
    const length = Math.max(source.shadowFar - source.shadowNear, 0.01) + sun.shadow.camera.near;
    return aim(sun, rotation, Math.max(source.shadowOrthoSize, 0.01), length);
  }
  const far = Math.max(Math.min(lens.far, source.shadowDistance), 0.01);
  const spread = lens.halfWidth ** 2 + lens.halfHeight ** 2;
  const depth = lens.orthographic ? far / 2 : Math.min(far, (far * (1 + spread)) / 2);
  const radius = Math.sqrt((far - depth) ** 2 + spread * (lens.orthographic ? 1 : far * far));
  const texel = (2 * radius) / sun.shadow.mapSize.x;
  const beyond = source.shadowInvisibleOcclusionRange;

  Vec3.transformQuat(offset, Vec3.FORWARD, lens.rotation);
  Vec3.scaleAndAdd(center, lens.position, offset, depth);
  Vec3.transformQuat(center, center, inverse);
  center.x = Math.round(center.x / texel) * texel;
  center.y = Math.round(center.y / texel) * texel;
  center.z += radius + beyond;
  aim(sun, rotation, radius, 2 * radius + beyond);
}
