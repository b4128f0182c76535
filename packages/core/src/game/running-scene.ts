import { Asset } from '../object/asset';
import { destroyNow, flushDestruction, isValid } from '../object/cc-object';
import { setActiveInHierarchy } from '../scene/node/activation';
import { Node } from '../scene/node/node';
import { notify } from '../scene/events/node-events';
import { Scene } from '../scene/node/scene';
import { refuse } from '../base/strictness';
import { pathOf, wrongClass } from '../base/errors';

/** For each child of a saved scene: the scene, and the child's place in it. */
export const savedIds = /* @__PURE__ */ new WeakMap<Node, string>();

/** Returns the scene itself, or that of a SceneAsset. */
export function checkScene(given: Scene | { scene: Scene | null }): Scene {
  const scene = given instanceof Asset ? given.scene : given;
  if (!(scene instanceof Scene)) throw wrongClass(null, 'The director runs a Scene', scene);
  if (!isValid(scene, true)) {
    throw new Error(`${scene.name}: a scene is destroyed when another runs. Build it anew.`);
  }
  return scene;
}

/** The running scene, and the nodes that outlive it. */
export class RunningScene {
  scene: Scene | null = null;
  readonly persistent = new Set<Node>();

  persist(node: Node): void {
    if (!Node.isNode(node)) return refuse(wrongClass(null, 'Only a Node can be persistent', node));
    if (node.parent && !(node.parent instanceof Scene)) {
      return refuse(
        new Error(`${pathOf(node)}: a persistent node must be a direct child of the scene.`),
      );
    }
    if (!node.parent && this.scene) node.parent = this.scene;
    this.persistent.add(node);
  }

  /** Destroys the running scene, after moving the persistent nodes to `next`. */
  unload(next: Scene | null): void {
    for (const node of this.persistent) {
      // It may have been made persistent while its scene was being built.
      if (next && node.parent === next) continue;
      // One that was destroyed, taken out or nested since is an ordinary node again.
      if (!next || !isValid(node, true) || node.parent !== this.scene) {
        this.persistent.delete(node);
        continue;
      }
      // A saved scene that is loaded again brings the node a second time.
      const id = savedIds.get(node);
      const twin = id && next.children.find((child) => savedIds.get(child) === id);
      node.parent = next;
      if (twin) {
        node.setSiblingIndex(twin.getSiblingIndex());
        destroyNow(twin);
      }
      notify(node, 'scene-changed-for-persists', next);
    }
    // An `onDestroy` may run yet another scene, which has to go as well.
    do {
      const { scene } = this;
      if (scene && scene !== next) destroyNow(scene);
      if (this.scene === scene) this.scene = null;
      flushDestruction();
    } while (this.scene);
  }

  launch(scene: Scene): void {
    this.scene = scene;
    setActiveInHierarchy(scene, true);
  }
}
