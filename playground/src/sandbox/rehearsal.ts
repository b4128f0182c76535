import { BoxCollider, Camera, Canvas, createGame, director, game, Label } from 'cc';
import { MeshRenderer, Node, primitives, RigidBody, utils } from 'cc';
import type { Scene } from 'cc';
import { canvas, laidOut } from './canvas';
import { launch } from './repeatable';

function build(scene: Scene, physics: boolean): void {
  const add = (parent: Node): Node => {
    const node = new Node();
    parent.addChild(node);
    return node;
  };
  add(scene).addComponent(Camera).node.setPosition(0, 0, 5);
  add(add(scene).addComponent(Canvas).node).addComponent(Label);
  const cube = utils.createMesh(primitives.box());
  for (const box of [add(scene), add(scene)]) {
    box.addComponent(MeshRenderer).mesh = cube;
    if (physics) box.addComponent(RigidBody).addComponent(BoxCollider);
  }
}

/**
 * Plays a small game out of sight, and ends it. The script that comes next finds Rapier loaded, the
 * engine's code compiled, and a WebGL context on the canvas.
 */
export async function rehearse(physics: boolean): Promise<void> {
  await laidOut();
  // On a busy machine, the page shows this frame before the script's first picture has arrived.
  canvas.style.opacity = '0';
  try {
    await createGame({ canvas, physics: physics && 'rapier' });
    await launch((scene) => build(scene, physics));
    director.tick(1 / 30);
  } finally {
    game.end();
  }
}
