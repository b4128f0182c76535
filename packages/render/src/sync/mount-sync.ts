import type { Node } from '@copra/core';
import { isShown } from '@copra/core/internal';
import type { Object3D } from 'three';
import type { DrawContext } from './draw-context';
import { mounts, nodesDrawnIn2D } from './drawables';
import type { Mount } from './drawables';

/** Keeps the objects of the enabled mounts in the three.js scene. */
export class MountSync {
  private readonly mounts: Mount[] = [];
  /** The mounts' objects. The mounts that came since the last frame have none yet. */
  private readonly objects: Object3D[] = [];
  private readonly stopObserving: () => void;

  constructor(
    private readonly root: Object3D,
    private readonly context: DrawContext,
  ) {
    this.stopObserving = mounts.observe({
      added: (mount) => void this.mounts.push(mount),
      removed: (mount) => this.remove(this.mounts.indexOf(mount)),
    });
  }

  get count(): number {
    return this.objects.length;
  }

  /** Puts the objects of new mounts into the scene. */
  addObjects(): void {
    for (let i = this.objects.length; i < this.mounts.length; i++) {
      this.root.add((this.objects[i] = this.mounts[i].__place(this.context)));
    }
  }

  /**
   * Places and shows the objects of some layers and those of one node, and hides the others.
   *
   * @returns Whether any shows.
   */
  show(mask: number, only?: Node): boolean {
    let any = false;
    for (let i = 0; i < this.objects.length; i++) {
      const mount = this.mounts[i];
      const { node } = mount;
      const isChosen = node === only || ((node.layer & mask) !== 0 && !nodesDrawnIn2D.has(node));
      const isSeen = isChosen && isShown(node);
      if (isSeen) mount.__place(this.context);
      this.objects[i].visible = isSeen;
      any ||= isSeen;
    }
    return any;
  }

  dispose(): void {
    this.stopObserving();
    while (this.mounts.length > 0) this.remove(this.mounts.length - 1);
  }

  private remove(index: number): void {
    this.objects.splice(index, 1)[0]?.removeFromParent();
    this.mounts.splice(index, 1)[0].__release?.(this.context);
  }
}
