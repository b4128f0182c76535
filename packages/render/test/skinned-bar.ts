/**
 * A character of two joints, facing +z: a bar that is 2 wide and 4 high, whose upper half follows
 * the joint `Hip/Arm` at (0, 2, 0). It takes the `cc` module, so that a page can run it too.
 */
export function addBar(cc, parent) {
  const [root, hip, arm, body] = ['Bar', 'Hip', 'Arm', 'Body'].map((name) => new cc.Node(name));
  parent.addChild(root);
  root.addChild(body);
  root.addChild(hip);
  hip.addChild(arm);
  arm.setPosition(0, 2, 0);
  const square = (y) => [-1, y, 0, 1, y, 0, 1, y + 2, 0, -1, y + 2, 0];
  const forEach = (values) => Array.from({ length: 8 }, (_, i) => values(i)).flat();
  const renderer = body.addComponent(cc.SkinnedMeshRenderer);
  renderer.mesh = cc.Mesh.fromData([
    {
      positions: new Float32Array([...square(0), ...square(2)]),
      joints: new Uint16Array(forEach((i) => [i >> 2, 0, 0, 0])),
      weights: new Float32Array(forEach(() => [1, 0, 0, 0])),
      indices: Uint16Array.of(0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7),
    },
  ]);
  renderer.skeleton = Object.assign(new cc.Skeleton(), {
    joints: ['Hip', 'Hip/Arm'],
    bindposes: [new cc.Mat4(), cc.Mat4.fromTranslation(new cc.Mat4(), new cc.Vec3(0, -2, 0))],
  });
  renderer.skinningRoot = root;
  return { root, hip, arm, renderer };
}
