import { director } from '@copra/core';
import type { Texture } from 'three';
import type { DrawItem } from '../../components/2d/draw-item';
import { freeTexture } from '../free-object';

/**
 * Frees a texture when the last item to show it is destroyed. One that is only out of use, as in
 * an animation or a pool, stays on the GPU until the scene changes.
 */
export class TextureUsers {
  private readonly counts = new Map<Texture, number>();
  private readonly pending: Texture[] = [];
  private scene = director.getScene();

  /** Gives the item another texture. */
  assign(item: DrawItem, texture: Texture | null): void {
    const { counts } = this;
    const old = item.texture;
    item.texture = texture;
    if (texture) {
      counts.set(texture, (counts.get(texture) ?? 0) + 1);
      texture.addEventListener('dispose', this.forget);
    }
    if (!old) return;
    const count = (counts.get(old) as number) - 1;
    counts.set(old, count);
    if (count === 0 && !item.drawable.isValid) this.pending.push(old);
  }

  /** Runs after a frame's changes, when newcomers have claimed what they need. */
  sweep(): void {
    if (this.scene !== director.getScene()) {
      this.scene = director.getScene();
      for (const texture of this.counts.keys()) this.pending.push(texture);
    }
    for (let texture = this.pending.pop(); texture; texture = this.pending.pop()) {
      if (this.counts.get(texture) !== 0) continue;
      this.forget({ target: texture });
      freeTexture(texture);
    }
  }

  /** Frees them all, until they are next drawn. */
  free(): void {
    for (const texture of this.counts.keys()) {
      texture.removeEventListener('dispose', this.forget);
      freeTexture(texture);
    }
  }

  private readonly forget = ({ target }: { target: Texture }): void => {
    if (this.counts.get(target) !== 0) return;
    target.removeEventListener('dispose', this.forget);
    this.counts.delete(target);
  };
}
