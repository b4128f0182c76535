import { Mat4, Vec3 } from '@copra/core';
import type { Color, IVec3Like, UITransform } from '@copra/core';
import type { LineSink } from '@copra/core/internal';

const matrix = /* @__PURE__ */ new Mat4();
const low = /* @__PURE__ */ new Vec3();
const high = /* @__PURE__ */ new Vec3();
const corners = /* @__PURE__ */ Array.from({ length: 8 }, () => new Vec3());

/** A corner's index has a bit for each axis, so an edge joins two that differ in one bit. */
export function outlineBox(
  sink: LineSink,
  min: Readonly<IVec3Like>,
  max: Readonly<IVec3Like>,
  toWorld: Readonly<Mat4>,
  color: Readonly<Color>,
): void {
  const count = min.z === max.z ? 4 : 8;
  for (let i = 0; i < count; i++) {
    corners[i].set((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    corners[i].transformMat4(toWorld);
    for (let bit = 1; bit <= i; bit <<= 1) {
      if (i & bit) sink.addLine(corners[i ^ bit], corners[i], color);
    }
  }
}

export function outlineRectangle(sink: LineSink, ui: UITransform, color: Readonly<Color>): void {
  low.set(-ui.anchorX * ui.width, -ui.anchorY * ui.height, 0);
  high.set(low.x + ui.width, low.y + ui.height, 0);
  outlineBox(sink, low, high, ui.node.getWorldMatrix(matrix), color);
}
