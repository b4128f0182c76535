import type { Node } from '@copra/core';
import { List } from '@copra/core/internal';
import type { Material } from '../../assets/material';
import type { DrawItem } from '../../components/2d/draw-item';
import { NORMAL_BLEND } from '../../components/2d/geometry-2d';
import { StencilMode, TEXTURE_UNITS } from '../gl/gl-state';
import type { MaterialStyle } from './batch-styles';
import type { GlTexture } from './gl-texture';

let batchesMade = 0;

/** One draw call: a range of the index buffer, its textures and its states. */
export class Batch2D {
  /** A new one after each `reset`. */
  id = 0;
  start = 0;
  count = 0;
  mode = StencilMode.Paint;
  /** It touches only the pixels that are inside this many masks. */
  level = 0;
  /** Texels whose alpha is no more than this are left out. */
  cutoff = -1;
  /** If views share it, those that see this item draw it. With null, they all do. */
  sample: DrawItem | null = null;
  /** Whether its triangles are drawn in rounds, so that those that cover a pixel most come first. */
  inRounds = false;
  /** What its runs ask for. */
  blend = NORMAL_BLEND;
  material: Material | null = null;
  /** What comes of that. */
  style: MaterialStyle | null = null;
  /** If it is set, three.js draws this node's meshes in place of the batch. */
  meshNode: Node | null = null;
  /** Whether it needs textures that are not premultiplied. */
  straight = false;
  /** A project's effect has one texture for all of its batch. */
  hasEffect = false;
  readonly textures = new List<GlTexture>();

  reset(start: number, mode: StencilMode, level: number, cutoff: number): void {
    this.id = batchesMade++;
    this.start = start;
    this.count = 0;
    this.mode = mode;
    this.level = level;
    this.cutoff = cutoff;
    this.blend = NORMAL_BLEND;
    this.material = this.style = this.meshNode = this.sample = null;
    this.straight = this.hasEffect = this.inRounds = false;
    this.textures.truncate(0);
  }

  /** The slot that holds the texture from now on, or -1 if all are taken. */
  slotFor(texture: GlTexture): number {
    if (texture.batch === this.id) return texture.slot;
    if (this.textures.length === TEXTURE_UNITS) return -1;
    texture.batch = this.id;
    texture.slot = this.textures.length;
    this.textures.push(texture);
    return texture.slot;
  }
}
