// FBX's blend shapes. A channel has one shape, or several that it passes through as its percentage rises.
import type { MeshData } from '@copra/core';
import { displacementsOf } from '@copra/core/internal';
import type { Displacements } from '@copra/core/internal';
import { Matrix3, Vector3 } from 'three';
import type { Matrix4 } from 'three';
import { childOf, numbersOf } from './fbx-file';
import type { FbxObject } from './fbx-file';

/** One morph target. */
export class FbxShape {
  constructor(
    readonly channel: FbxObject,
    private readonly geometry: FbxObject,
    /** The percentages at which the shape before it, this shape and the next one have their full weight. */
    private readonly stops: [number, number, number | undefined],
    readonly name: string,
  ) {}

  get restingPercent(): number {
    const { channel } = this;
    const saved = Number(childOf(channel.record, 'DeformPercent')?.props[0]) || 0;
    return channel.number('DeformPercent', saved);
  }

  weightAt(percent: number): number {
    const [before, own, next] = this.stops;
    if (next !== undefined && percent > own) return Math.max(0, (next - percent) / (next - own));
    const weight = (percent - before) / (own - before) || 0;
    return before === 0 ? weight : Math.max(0, weight);
  }

  /**
   * @param part Its vertices, after `transform`.
   * @param points For each of them, its index in the file's geometry.
   */
  displace(part: MeshData, points: number[], transform: Matrix4): Displacements {
    const { record } = this.geometry;
    const places = new Map(numbersOf(record, 'Indexes').map((point, i) => [point, i]));
    const gather = (offsets: number[], matrix: Matrix3): Float32Array => {
      const gathered = new Float32Array(3 * points.length);
      const offset = new Vector3();
      points.forEach((point, vertex) => {
        const place = places.get(point);
        if (place === undefined) return;
        offset
          .fromArray(offsets, 3 * place)
          .applyMatrix3(matrix)
          .toArray(gathered, 3 * vertex);
      });
      return gathered;
    };
    const linear = new Matrix3().setFromMatrix4(transform);
    // The part's normals have length 1, so their offsets must not be scaled by the unit.
    const turn = new Matrix3()
      .getNormalMatrix(transform)
      .multiplyScalar(Math.cbrt(Math.abs(linear.determinant())));
    const normals = numbersOf(record, 'Normals');
    return displacementsOf(
      gather(numbersOf(record, 'Vertices'), linear),
      part.normals && normals.some(Boolean) ? gather(normals, turn) : undefined,
    );
  }
}

export function shapesOf(geometry: FbxObject): FbxShape[] {
  return geometry
    .all('Deformer')
    .flatMap((deformer) => (deformer.kind === 'BlendShape' ? deformer.all('Deformer') : []))
    .flatMap((channel) => {
      const shapes = channel.all('Geometry');
      // Blender writes a list with one number per vertex here.
      const saved = numbersOf(channel.record, 'FullWeights');
      const rises =
        saved.length === shapes.length && saved.every((it, i) => it > (saved[i - 1] ?? 0));
      const stops = rises ? saved : shapes.map((_, i) => (100 * (i + 1)) / shapes.length);
      return shapes.map((shape, i) => {
        const name = shapes.length > 1 ? shape.name : channel.name;
        return new FbxShape(channel, shape, [stops[i - 1] ?? 0, stops[i], stops[i + 1]], name);
      });
    });
}
