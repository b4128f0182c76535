import { Camera } from '@copra/core';
import type { Lens } from '@copra/core/internal';
import { Quaternion, Vector3 } from 'three';
import type { OrthographicCamera, PerspectiveCamera } from 'three';

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();

/** Looks through a three.js camera, as that is at the moment. It draws no 3D and clears nothing. */
export class AppCamera extends Camera {
  source!: PerspectiveCamera | OrthographicCamera;
  override clearFlags = Camera.ClearFlag.DONT_CLEAR;

  /** @internal */
  override __readLens(out: Lens): Lens {
    const { source } = this;
    const projection = source.projectionMatrix.elements;
    super.__readLens(out);
    out.version = NaN;
    source.updateWorldMatrix(true, false);
    source.matrixWorld.decompose(position, rotation, scale);
    out.orthographic = 'isOrthographicCamera' in source;
    out.halfWidth = 1 / projection[0];
    out.halfHeight = 1 / projection[5];
    out.near = source.near;
    out.far = source.far;
    if (out.orthographic) {
      offset.set(-projection[12] * out.halfWidth, -projection[13] * out.halfHeight, 0);
      position.add(offset.applyQuaternion(rotation));
    }
    out.position.set(position.x, position.y, position.z);
    out.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    return out;
  }
}
