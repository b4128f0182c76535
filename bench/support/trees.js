// Each library's scene graph behind the same five calls, used in its fastest ordinary way.

export const libraries = {
  async Copra() {
    const { director, game, Mat4, Node, Scene } = await import('@copra/core');
    await game.init();
    const root = new Scene('bench');
    director.runSceneImmediate(root);
    const matrix = new Mat4();
    return {
      root,
      add(parent) {
        const node = new Node();
        parent.addChild(node);
        return node;
      },
      move: (node, x, y, z) => node.setPosition(x, y, z),
      frame: () => game.step(),
      worldX: (node) => node.getWorldMatrix(matrix).m12,
      destroy(node) {
        node.destroy();
        game.step();
      },
    };
  },

  async three() {
    const { Object3D, Scene } = await import('three');
    const root = new Scene();
    root.matrixAutoUpdate = false;
    return {
      root,
      add(parent) {
        const object = new Object3D();
        // Manual updates: only what moved is composed and multiplied again.
        object.matrixAutoUpdate = false;
        parent.add(object);
        return object;
      },
      move(object, x, y, z) {
        object.position.set(x, y, z);
        object.updateMatrix();
      },
      frame: () => root.updateMatrixWorld(),
      worldX: (object) => object.matrixWorld.elements[12],
      destroy: (object) => object.removeFromParent(),
    };
  },

  async PlayCanvas() {
    const { GraphNode } = await import('playcanvas');
    const root = new GraphNode();
    return {
      root,
      add(parent) {
        const node = new GraphNode();
        parent.addChild(node);
        return node;
      },
      move: (node, x, y, z) => node.setLocalPosition(x, y, z),
      // Its getter recomputes on demand, so a frame need not call `syncHierarchy`.
      frame() {},
      worldX: (node) => node.getWorldTransform().data[12],
      destroy: (node) => node.destroy(),
    };
  },

  async Babylon() {
    const { NullEngine } = await import('@babylonjs/core/Engines/nullEngine.js');
    const { TransformNode } = await import('@babylonjs/core/Meshes/transformNode.js');
    const { Logger } = await import('@babylonjs/core/Misc/logger.js');
    const { Scene } = await import('@babylonjs/core/scene.js');
    Logger.LogLevels = Logger.ErrorLogLevel;
    const scene = new Scene(new NullEngine());
    return {
      root: new TransformNode('root', scene),
      add(parent) {
        const node = new TransformNode('', scene);
        node.parent = parent;
        return node;
      },
      move: (node, x, y, z) => node.position.set(x, y, z),
      frame: () => scene.incrementRenderId(),
      worldX: (node) => node.computeWorldMatrix().m[12],
      destroy: (node) => node.dispose(),
    };
  },
};

/** A tree in which each node has ten children, listed parents first. */
export function grow(library, count) {
  const nodes = [library.add(library.root)];
  for (let i = 1; i < count; i++) nodes.push(library.add(nodes[Math.floor((i - 1) / 10)]));
  return nodes;
}
