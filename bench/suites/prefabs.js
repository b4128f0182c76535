const NODES = 50;
const COPIES = 500;

/** A tree of 50 nodes, three children each, in which every node shows one shared box. */
function copying({ create, copy, count }) {
  const nodes = [];
  for (let i = 0; i < NODES; i++) {
    nodes.push(create(`part ${i}`, i, nodes[Math.floor((i - 1) / 3)]));
  }
  const instantiate = copy(nodes[0]);
  let copies = [];
  return {
    prepare: () => (copies = []),
    run() {
      for (let i = 0; i < COPIES; i++) copies.push(instantiate());
    },
    result: () => count(copies.at(-1)),
  };
}

export default [
  {
    name: 'Instantiate a prefab of 50 meshes',
    unit: 'µs',
    per: COPIES,
    contenders: {
      async Copra() {
        const { game, instantiate, Node, Prefab, primitives, utils } = await import('@copra/core');
        const { Material, MeshRenderer } = await import('@copra/render');
        await game.init();
        const mesh = utils.createMesh(primitives.box());
        const sharedMaterial = new Material();
        return copying({
          create(name, x, parent) {
            const node = new Node(name);
            node.setPosition(x, 1, 2);
            Object.assign(node.addComponent(MeshRenderer), { mesh, sharedMaterial });
            parent?.addChild(node);
            return node;
          },
          copy(root) {
            const prefab = Prefab.fromNode(root);
            return () => instantiate(prefab);
          },
          count: (root) => root.getComponentsInChildren(MeshRenderer).length,
        });
      },
      async three() {
        const { BoxGeometry, Mesh, MeshStandardMaterial } = await import('three');
        const parts = [new BoxGeometry(), new MeshStandardMaterial()];
        return copying({
          create(name, x, parent) {
            const mesh = Object.assign(new Mesh(...parts), { name });
            mesh.position.set(x, 1, 2);
            parent?.add(mesh);
            return mesh;
          },
          copy: (root) => () => root.clone(),
          count: (root) => root.getObjectsByProperty('isMesh', true).length,
        });
      },
      async PlayCanvas() {
        const pc = await import('playcanvas');
        const canvas = { id: 'bench' };
        const app = new pc.AppBase(canvas);
        app.init(
          Object.assign(new pc.AppOptions(), {
            graphicsDevice: new pc.NullGraphicsDevice(canvas),
            componentSystems: [pc.RenderComponentSystem],
          }),
        );
        const mesh = pc.Mesh.fromGeometry(app.graphicsDevice, new pc.BoxGeometry());
        const material = new pc.StandardMaterial();
        return copying({
          create(name, x, parent) {
            const entity = new pc.Entity(name);
            entity.setLocalPosition(x, 1, 2);
            entity.addComponent('render', { meshInstances: [new pc.MeshInstance(mesh, material)] });
            parent?.addChild(entity);
            return entity;
          },
          copy: (root) => () => root.clone(),
          count: (root) => root.findComponents('render').length,
        });
      },
    },
    targets: [{ against: ['three', 'PlayCanvas'], atLeast: 3 }],
  },
];
