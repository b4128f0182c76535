// A rotation has many sets of Euler angles, and the engine gives the one with z between -90 and 90.
// The inspector needs the set that a person expects, or a change to one axis would turn the others.
import { Quat, Vec3 } from '@copra/cc';
import type { Node } from '@copra/cc';

const typedWorldAngles = new WeakMap<Node, Vec3>();

const gives = ({ x, y, z }: Readonly<Vec3>, rotation: Readonly<Quat>): boolean =>
  Quat.angle(Quat.fromEuler(new Quat(), x, y, z), rotation) < 1e-5;

/** Of the angles that give a rotation, those nearest to `hint`. */
function anglesNear(hint: Readonly<Vec3>, rotation: Readonly<Quat>): Vec3 {
  if (gives(hint, rotation)) return hint.clone();
  const near = (angle: number, to: number) => angle + 360 * Math.round((to - angle) / 360);
  const { x, y, z } = Quat.toEuler(new Vec3(), rotation);
  const [first, second] = [
    [x, y, z],
    [x + 180, y + 180, 180 - z],
  ].map(([x, y, z]) => new Vec3(near(x, hint.x), near(y, hint.y), near(z, hint.z)));
  return Vec3.distance(first, hint) <= Vec3.distance(second, hint) ? first : second;
}

export function worldAnglesOf(node: Node): Vec3 {
  const typed = typedWorldAngles.get(node);
  if (typed && gives(typed, node.worldRotation)) return typed.clone();
  const sum = new Vec3();
  for (let each: Node | null = node; each; each = each.parent) sum.add(each.eulerAngles);
  return anglesNear(sum, node.worldRotation);
}

export function setWorldAngles(node: Node, angles: Vec3): void {
  const change = Vec3.subtract(new Vec3(), angles, worldAnglesOf(node));
  const expected = change.add(node.eulerAngles);
  node.setWorldRotationFromEuler(angles.x, angles.y, angles.z);
  node.eulerAngles = anglesNear(expected, node.rotation);
  typedWorldAngles.set(node, angles);
}
