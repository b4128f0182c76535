import { Quat, Vec3 } from '@copra/core';
import type { Lens, Viewpoint } from '@copra/core/internal';
import { MathUtils, OrthographicCamera, PerspectiveCamera } from 'three';

type ThreeCamera = OrthographicCamera | PerspectiveCamera;

const cameras = /* @__PURE__ */ new WeakMap<Viewpoint, ThreeCamera>();

/** @returns Whether that changed the camera. */
function fit(camera: ThreeCamera, { halfWidth, halfHeight }: Lens): boolean {
  if (camera instanceof OrthographicCamera) {
    if (camera.right === halfWidth && camera.top === halfHeight) return false;
    camera.left = -(camera.right = halfWidth);
    camera.bottom = -(camera.top = halfHeight);
  } else {
    const fov = 2 * Math.atan(halfHeight) * MathUtils.RAD2DEG;
    if (camera.fov === fov && camera.aspect === halfWidth / halfHeight) return false;
    camera.fov = fov;
    camera.aspect = halfWidth / halfHeight;
  }
  return true;
}

/** The viewpoint's three.js camera, seeing what `lens` does. Its matrices change only with that. */
export function cameraFor(viewpoint: Viewpoint, lens: Lens): ThreeCamera {
  const { position, rotation, near, far } = lens;
  const Type = lens.orthographic ? OrthographicCamera : PerspectiveCamera;
  let camera = cameras.get(viewpoint);
  if (!camera || camera.constructor !== Type) {
    cameras.set(viewpoint, (camera = new Type()));
    // Or three would work out its matrices forevery pass.
    camera.matrixWorldAutoUpdate = false;
  }
  if (fit(camera, lens) || camera.near !== near || camera.far !== far) {
    camera.near = near;
    camera.far = far;
    camera.updateProjectionMatrix();
  }
  const { quaternion } = camera;
  if (!Vec3.strictEquals(camera.position, position) || !Quat.strictEquals(quaternion, rotation)) {
    quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    camera.matrixWorld.compose(camera.position.copy(position), quaternion, camera.scale);
    camera.matrixWorldInverse.copy(camera.matrixWorld).invert();
  }
  return camera;
}
