/** A first scene
 *
 * Tap the boxes. */
import { Camera, Color, Component, MeshRenderer, Node, primitives, utils, Vec3 } from 'cc';
import type { GameOptions, Scene } from 'cc';

export const options: GameOptions = { physics: false };

class Spin extends Component {
  update(dt: number) {
    this.node.angle += 40 * dt;
  }
}

export default function (scene: Scene) {
  const camera = new Node('Camera').addComponent(Camera);
  camera.node.parent = scene;
  camera.node.setPosition(2, 3, 6);
  camera.node.lookAt(Vec3.ZERO);

  for (const x of [-2, 0, 2]) {
    const box = new Node('Box');
    box.parent = scene;
    box.x = x;
    box.addComponent(Spin);
    const renderer = box.addComponent(MeshRenderer);
    renderer.mesh = utils.createMesh(primitives.box());
    box.on(Node.EventType.TOUCH_START, () => {
      renderer.material!.setProperty('mainColor', new Color(67, 214, 180));
    });
  }
}
