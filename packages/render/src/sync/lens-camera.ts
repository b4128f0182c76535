import type { Lens } from '@copra/core/internal';
import { MathUtils, OrthographicCamera, PerspectiveCamera } from 'three';

/** Gives the three.js camera that sees what a lens does. It reuses one of each kind. */
export class LensCamera {
  private readonly orthographic = new OrthographicCamera();
  private readonly perspective = new PerspectiveCamera();

  follow(lens: Lens): OrthographicCamera | PerspectiveCamera {
    const { orthographic, perspective } = this;
    if (lens.orthographic) {
      orthographic.left = -(orthographic.right = lens.halfWidth);
      orthographic.bottom = -(orthographic.top = lens.halfHeight);
    } else {
      perspective.fov = MathUtils.radToDeg(2 * Math.atan(lens.halfHeight));
      perspective.aspect = lens.halfWidth / lens.halfHeight;
    }
    const camera = lens.orthographic ? orthographic : perspective;
    const { x, y, z, w } = lens.rotation;
    camera.position.copy(lens.position);
    camera.quaternion.set(x, y, z, w);
    camera.near = lens.near;
    camera.far = lens.far;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }
}
