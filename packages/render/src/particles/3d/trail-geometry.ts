import { BufferAttribute, BufferGeometry, InterleavedBuffer } from 'three';
import { numbers, sampleNumber } from './curve-range';
import { sampled, sampleRange } from './gradient';
import { TrailTextureMode } from './modules/trail';
import type { TrailModule } from './modules/trail';
import { moment, SHARE, TIME } from './particles';
import { POINT } from './trails';
import type { Trail } from './trails';
import { VertexBuffer } from './vertex-buffer';

export type Band = Pick<Trail, 'points' | 'count' | 'width' | 'color'>;
type BandStyle = Pick<TrailModule, 'widthRatio' | 'colorOverTrail' | 'textureMode'>;

const STRIDE = 13;
const LAYOUT = { position: [3, 0], a_along: [4, 3], a_tint: [4, 7], uv: [2, 11] } as const;

/** The points that all trails need. Each trail has one more at either end, of no width, which hides the joins. */
export function countPoints(trails: readonly Band[]): number {
  let points = 0;
  for (let i = 0; i < trails.length; i++) if (trails[i].count > 1) points += trails[i].count + 2;
  return points;
}

/** All of a system's trails as one band, with two vertices for each point. */
export class TrailGeometry {
  readonly three = new BufferGeometry();
  private readonly data: Float32Array;
  private readonly vertices: VertexBuffer;

  constructor(readonly capacity: number) {
    this.data = new Float32Array(2 * capacity * STRIDE);
    this.vertices = new VertexBuffer(new InterleavedBuffer(this.data, STRIDE), this.three, LAYOUT);
    const corners = [0, 2, 1, 1, 2, 3];
    const indices = Uint32Array.from(
      { length: 6 * (capacity - 1) },
      (_, i) => 2 * Math.floor(i / 6) + corners[i % 6],
    );
    this.three.setIndex(new BufferAttribute(indices, 1));
  }

  write(trails: readonly Band[], style: BandStyle): void {
    let written = 0;
    for (let i = 0; i < trails.length; i++) {
      const { count } = trails[i];
      if (count < 2) continue;
      for (let point = -1; point <= count; point++)
        this.writePoint(trails[i], point, style, written++);
    }
    this.vertices.upload(2 * written);
    this.three.setDrawRange(0, 6 * (written - 1));
  }

  private writePoint(trail: Band, point: number, style: BandStyle, slot: number): void {
    const { data } = this;
    const { points, count } = trail;
    const index = Math.min(count - 1, Math.max(0, point));
    const before = Math.max(0, index - 1) * POINT;
    const after = Math.min(count - 1, index + 1) * POINT;
    const fromHead = 1 - index / (count - 1);
    const at = 2 * slot * STRIDE;
    for (let i = 0; i < 3; i++) {
      data[at + i] = points[index * POINT + i];
      data[at + 3 + i] = points[after + i] - points[before + i];
    }
    moment[TIME] = fromHead;
    moment[SHARE] = 1;
    sampleNumber(style.widthRatio, 0);
    data[at + 6] = point === index ? trail.width * numbers[0] : 0;
    sampleRange(style.colorOverTrail);
    for (let i = 0; i < 4; i++) data[at + 7 + i] = trail.color[i] * sampled[i];
    data[at + 11] = style.textureMode === TrailTextureMode.Repeat ? count - 1 - index : fromHead;
    data[at + 12] = 0;
    data.copyWithin(at + STRIDE, at, at + STRIDE);
    data[at + STRIDE + 12] = 1;
  }
}
