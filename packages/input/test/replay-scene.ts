import { BoxCollider, Camera, director, input, Node, RigidBody, Scene, v3 } from 'cc';

/** Runs a scene in which taps and keys throw a box about. Returns a way to read its state. */
export function runReplayScene(): () => unknown {
  const scene = new Scene('replay');
  const events: string[] = [];
  const add = (name: string, y: number, z = 0): Node => {
    const node = new Node(name);
    node.setPosition(0, y, z);
    scene.addChild(node);
    return node;
  };
  add('camera', 0, 5).addComponent(Camera);
  add('floor', -1.5).addComponent(BoxCollider).size = v3(50, 1, 50);
  const crate = add('crate', 0);
  const body = crate.addComponent(RigidBody);
  const collider = crate.addComponent(BoxCollider);
  collider.size = v3(1.8, 1.8, 1.8);
  const firstFrame = director.getTotalFrames();
  const note = ({ type }: { type: string }) =>
    events.push(`${director.getTotalFrames() - firstFrame} ${type}`);
  for (const type of ['touchstart', 'touchend', 'touchcancel', 'mouseenter', 'mouseleave'])
    crate.on(type, note);
  collider.on('onCollisionEnter', note);
  crate.on('touchstart', ({ hit }) => hit && body.applyImpulse(v3(0, 2, -1), hit.point));
  input.on('keydown', () => body.applyImpulse(v3(1, 0, 0)));
  director.runSceneImmediate(scene);
  return () => ({ events, pose: [crate.position, crate.rotation].map((value) => ({ ...value })) });
}
