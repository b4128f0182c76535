import { hitShapes, isShown } from '@copra/core/internal';
import type { Object3D } from 'three';
import { Object3DMount } from '../components/object-3d-mount';

/** Keeps the objects of the enabled Object3DMounts in the three.js scene. */
export class MountSync {
  private readonly mounts: Object3DMount[] = [];
  private readonly stopObserving: () => void;

  constructor(root: Object3D) {
    this.stopObserving = hitShapes.observe({
      added: (shape) => {
        if (!(shape instanceof Object3DMount)) return;
        this.mounts.push(shape);
        root.add(shape._place());
      },
      removed: (shape) => {
        if (!(shape instanceof Object3DMount)) return;
        this.mounts.splice(this.mounts.indexOf(shape), 1);
        root.remove(shape._place());
      },
    });
  }

  /** Places the objects, shows those of some layers, and hides the others. */
  showLayers(mask: number): void {
    for (let i = 0; i < this.mounts.length; i++) {
      const mount = this.mounts[i];
      mount._place().visible = (mount.node.layer & mask) !== 0 && isShown(mount.node);
    }
  }

  dispose(): void {
    this.stopObserving();
    for (const mount of this.mounts) mount._place().removeFromParent();
  }
}
