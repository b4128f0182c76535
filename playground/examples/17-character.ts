/** An animated character
 *
 * One skinned mesh bends with ten joints. Tap to cross-fade between walking and waving. The hat sits
 * in a socket. */
import { animation, AnimationClip, Camera, Canvas, Color, input, Input, Label, Mat4 } from 'cc';
import { Mesh, MeshRenderer, Node, primitives, Quat, SkeletalAnimation, Skeleton } from 'cc';
import { SkinnedMeshRenderer, utils, v3 } from 'cc';
import type { GameOptions, Scene, Vec3 } from 'cc';

const TEAL = new Color('#2cc5a3');
const AMBER = new Color('#ffc15e');
const STEEL = new Color('#3b4a68');
const NIGHT = new Color('#151b28');
const WHITE = new Color('#f4f7fb');

/** Each limb is a capsule with two joints: one at its start, and a child that bends its middle. */
const LIMBS = [
  { path: 'hips', bend: 'chest', start: v3(0, 1.05, 0), length: 1.3, radius: 0.5 },
  { path: 'hips/chest/armL', bend: 'elbow', start: v3(0.52, 1.85, 0), length: -0.85, radius: 0.13 },
  {
    path: 'hips/chest/armR',
    bend: 'elbow',
    start: v3(-0.52, 1.85, 0),
    length: -0.85,
    radius: 0.13,
  },
  { path: 'hips/legL', bend: 'knee', start: v3(0.24, 0.95, 0), length: -0.85, radius: 0.17 },
  { path: 'hips/legR', bend: 'knee', start: v3(-0.24, 0.95, 0), length: -0.85, radius: 0.17 },
];

/** Gives joints their angles, in degrees, for a phase from 0 to 2π. */
type Motion = (phase: number) => Record<string, Vec3>;

const walk: Motion = (phase) => {
  const [swing, lift] = [Math.sin(phase), Math.cos(phase)];
  return {
    hips: v3(0, 8 * swing, 0),
    'hips/chest': v3(8, -14 * swing, 0),
    'hips/chest/armL': v3(-40 * swing, 0, 14),
    'hips/chest/armR': v3(40 * swing, 0, -14),
    'hips/chest/armL/elbow': v3(-40, 0, 0),
    'hips/chest/armR/elbow': v3(-40, 0, 0),
    'hips/legL': v3(35 * swing - 10, 0, 0),
    'hips/legR': v3(-35 * swing - 10, 0, 0),
    'hips/legL/knee': v3(30 - 30 * lift, 0, 0),
    'hips/legR/knee': v3(30 + 30 * lift, 0, 0),
  };
};

const wave: Motion = (phase) => ({
  'hips/chest': v3(0, 0, -8 - 5 * Math.sin(phase)),
  'hips/chest/armL': v3(0, 0, 25),
  'hips/chest/armR': v3(0, 0, -115),
  'hips/chest/armR/elbow': v3(0, 0, -35 + 35 * Math.sin(2 * phase)),
});

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  physics: false,
};

export default function (scene: Scene) {
  const camera = addNode(scene, 'Camera', v3(2.6, 2.8, 5.6)).addComponent(Camera);
  camera.node.lookAt(v3(0, 1.55, 0));
  camera.clearColor = NIGHT;
  addShape(scene, 'Floor', v3(0, -0.17, 0), primitives.cylinder(1.5, 1.5, 0.2), STEEL);

  // A real game gets the joints, the mesh and the clips from `loadModel`.
  const hero = addNode(scene, 'Hero', v3());
  const skeleton = addJoints(hero);
  const body = hero.addComponent(SkinnedMeshRenderer);
  Object.assign(body, { mesh: skinnedMesh(), skeleton, skinningRoot: hero });
  body.material!.setProperty('mainColor', TEAL);

  const player = hero.addComponent(SkeletalAnimation);
  player.addClip(clipOf('walk', 0.9, walk, skeleton));
  player.addClip(clipOf('wave', 1.4, wave, skeleton));
  const head = player.createSocket('hips/chest')!;
  addShape(head, 'Hat', v3(0, 1.3, 0), primitives.cone(0.34, 0.6), AMBER);
  for (const x of [-0.17, 0.17])
    addShape(head, 'Eye', v3(x, 0.6, 0.46), primitives.sphere(0.07), NIGHT);

  const canvas = addNode(scene, 'Canvas', v3()).addComponent(Canvas).node;
  const label = addNode(canvas, 'Clip', v3(0, 205)).addComponent(Label);
  Object.assign(label, { string: 'wave', fontSize: 22, color: WHITE });
  player.play('wave');
  input.on(Input.EventType.TOUCH_START, () => {
    label.string = label.string === 'walk' ? 'wave' : 'walk';
    player.crossFade(label.string, 0.5);
  });
}

/** Makes the joints' nodes. A bind pose takes a vertex from the mesh's space into its joint's. */
function addJoints(root: Node): Skeleton {
  const skeleton = new Skeleton();
  const addJoint = (path: string, position: Vec3) => {
    const names = path.split('/');
    const name = names.pop()!;
    const parent = names.length > 0 ? root.getChildByPath(names.join('/'))! : root;
    const joint = addNode(parent, name, v3());
    joint.worldPosition = position;
    skeleton.joints.push(path);
    skeleton.bindposes.push(Mat4.invert(new Mat4(), joint.worldMatrix));
  };
  for (const { path, bend, start, length } of LIMBS) {
    addJoint(path, start);
    addJoint(`${path}/${bend}`, v3(start.x, start.y + length / 2, start.z));
  }
  return skeleton;
}

/** Near a limb's middle, each vertex follows both joints, so the limb bends smoothly. */
function skinnedMesh(): Mesh {
  const vertices = { positions: [], normals: [], joints: [], weights: [], indices: [] } as Record<
    string,
    number[]
  >;
  LIMBS.forEach(({ start, length, radius }, limb) => {
    const shape = primitives.capsule(radius, radius, Math.abs(length) + 2 * radius);
    const first = vertices.positions.length / 3;
    vertices.indices.push(...shape.indices.map((index) => first + index));
    vertices.normals.push(...shape.normals);
    for (let i = 0; i < shape.positions.length; i += 3) {
      const [x, y, z] = shape.positions.slice(i, i + 3);
      const bent = Math.min(1, Math.max(0, 0.5 + (2 * y) / length));
      vertices.positions.push(start.x + x, start.y + length / 2 + y, start.z + z);
      vertices.joints.push(2 * limb, 2 * limb + 1, 0, 0);
      vertices.weights.push(1 - bent, bent, 0, 0);
    }
  });
  return Mesh.fromData([
    {
      positions: Float32Array.from(vertices.positions),
      normals: Float32Array.from(vertices.normals),
      joints: Uint16Array.from(vertices.joints),
      weights: Float32Array.from(vertices.weights),
      indices: Uint16Array.from(vertices.indices),
    },
  ]);
}

/** A looping clip with 16 steps. It has a track for every joint, so that it can blend with any other. */
function clipOf(
  name: string,
  duration: number,
  motion: Motion,
  { joints }: Skeleton,
): AnimationClip {
  const clip = Object.assign(new AnimationClip(name), { duration, enableTrsBlending: true });
  clip.wrapMode = AnimationClip.WrapMode.Loop;
  const steps = Array.from({ length: 17 }, (_, i) => i / 16);
  for (const path of joints) {
    const track = new animation.QuatTrack();
    track.path = new animation.TrackPath().toHierarchy(path).toProperty('rotation');
    const keys = steps.map((step) => {
      const { x, y, z } = motion(2 * Math.PI * step)[path] ?? v3();
      return { value: Quat.fromEuler(new Quat(), x, y, z) };
    });
    track.channel.curve.assignSorted(
      steps.map((step) => step * duration),
      keys,
    );
    clip.addTrack(track);
  }
  return clip;
}

function addShape(
  parent: Node,
  name: string,
  position: Vec3,
  shape: primitives.IGeometry,
  color: Color,
) {
  const renderer = addNode(parent, name, position).addComponent(MeshRenderer);
  renderer.mesh = utils.createMesh(shape);
  renderer.material!.setProperty('mainColor', color);
}

function addNode(parent: Node, name: string, position: Vec3): Node {
  const node = new Node(name);
  node.position = position;
  node.parent = parent;
  return node;
}
