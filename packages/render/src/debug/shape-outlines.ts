import { Mat4, Vec3 } from '@copra/core';
import type { Color } from '@copra/core';
import { AABB } from '@copra/core/internal';
import type { HitShape, LineSink } from '@copra/core/internal';
import { Box3 } from 'three';
import { MeshRenderer } from '../components/mesh-renderer';
import { Object3DMount } from '../components/object-3d-mount';
import { outlineBox } from './outlines';

const matrix = /* @__PURE__ */ new Mat4();
const bounds = /* @__PURE__ */ new AABB();
const objectBounds = /* @__PURE__ */ new Box3();
const low = /* @__PURE__ */ new Vec3();
const high = /* @__PURE__ */ new Vec3();

/** Draws a box around a shape. That of a mesh turns with its node. */
export function outlineShape(sink: LineSink, shape: HitShape, color: Readonly<Color>): void {
  if (shape instanceof MeshRenderer) {
    if (!shape.mesh) return;
    const { minPosition, maxPosition } = shape.mesh;
    outlineBox(sink, minPosition, maxPosition, shape.node.getWorldMatrix(matrix), color);
  } else if (shape instanceof Object3DMount) {
    const { min, max } = objectBounds.setFromObject(shape.__place());
    outlineBox(sink, min, max, Mat4.IDENTITY, color);
  } else if (shape.__getWorldBounds(bounds)) {
    bounds.getBoundary(low, high);
    outlineBox(sink, low, high, Mat4.IDENTITY, color);
  }
}
