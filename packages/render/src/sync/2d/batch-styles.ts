import type { Run } from '../../components/2d/geometry-2d';
import { BlendFactor } from '../../effects/gfx';
import type { GlState } from '../gl/gl-state';
import type { Batch2D } from './batch';
import type { PictureStore } from './picture-store';

export class BatchStyles {
  constructor(
    readonly gpu: GlState,
    readonly pictures: PictureStore,
  ) {}

  beginBatches(): void {}

  refresh(): boolean {
    return false;
  }

  apply(batch: Batch2D, { blend, material }: Run): Batch2D {
    batch.blend = blend;
    batch.material = material;
    batch.straight = (blend & 15) !== +BlendFactor.SRC_ALPHA;
    return batch;
  }

  free(): void {}
}
