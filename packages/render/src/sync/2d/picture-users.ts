import { director } from '@copra/core';
import type { Picture } from '../../assets/picture';

/**
 * Frees a picture when the last item to show it is destroyed. One that is only out of use, as in
 * an animation or a pool, stays on the GPU until the scene changes.
 */
export class PictureUsers {
  private readonly counts = new Map<Picture, number>();
  private readonly pending: Picture[] = [];
  private scene = director.getScene();

  add(picture: Picture): void {
    this.counts.set(picture, (this.counts.get(picture) ?? 0) + 1);
  }

  remove(picture: Picture, userIsDestroyed: boolean): void {
    const count = (this.counts.get(picture) as number) - 1;
    this.counts.set(picture, count);
    if (count === 0 && (userIsDestroyed || !picture.holder)) this.pending.push(picture);
  }

  /** For a picture that has left the GPU. */
  forget(picture: Picture): void {
    if (this.counts.get(picture) === 0) this.counts.delete(picture);
  }

  /** Runs after a frame's changes, when newcomers have claimed what they need. */
  sweep(): void {
    if (this.scene !== director.getScene()) {
      this.scene = director.getScene();
      for (const picture of this.counts.keys()) this.pending.push(picture);
    }
    for (let picture = this.pending.pop(); picture; picture = this.pending.pop()) {
      if (this.counts.get(picture) !== 0) continue;
      this.counts.delete(picture);
      picture.free();
    }
  }
}
