import type { ModelPose } from '@copra/core/internal';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { EulerOrder } from 'three';
import type { FbxObject } from './fbx-file';

/** The properties of a node that a take can animate. */
export const CHANNELS = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'] as const;

/** Gives the value of one of `CHANNELS` of any node, at some moment. */
export type ChannelReader = (node: FbxObject, channel: (typeof CHANNELS)[number]) => number[];

export const restingValue: ChannelReader = (node, channel) =>
  node.vector(channel, channel === 'Lcl Scaling' ? 1 : 0);

/** By FBX's `RotationOrder`. three.js names the same orders backwards. */
const ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];

/** The `InheritType` of a node that ignores its parent's own scale. */
const IGNORES_PARENT_SCALE = 2;

function toQuaternion(degrees: number[], order = 0): Quaternion {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, ORDERS[order] ?? ORDERS[0]));
}

const vectorOf = (node: FbxObject, name: string, fallback = 0) =>
  new Vector3().fromArray(node.vector(name, fallback));

/** The transform that applies to a node's geometry, but not to its children. */
export function geometricTransform(node: FbxObject): Matrix4 {
  return new Matrix4().compose(
    vectorOf(node, 'GeometricTranslation'),
    toQuaternion(node.vector('GeometricRotation')),
    vectorOf(node, 'GeometricScaling', 1),
  );
}

/** Turns a file's axes so that Y is up and Z is the front. */
export function upright(settings: FbxObject): Quaternion {
  const axis = (name: string, usual: number) =>
    new Vector3().setComponent(settings.number(name, usual), settings.number(`${name}Sign`, 1));
  const [up, front] = [axis('UpAxis', 1), axis('FrontAxis', 2)];
  if (up.y === 1 || up.dot(front) !== 0) return new Quaternion();
  const basis = new Matrix4().makeBasis(up.clone().cross(front), up, front);
  return new Quaternion().setFromRotationMatrix(basis).invert();
}

/** Writes the scale with three equal signs, as both of Creator's converters do. */
function evenOutSigns(rotation: Quaternion, scale: Vector3): void {
  const signs = scale.toArray().map((value) => (value < 0 ? -1 : 1));
  const mirror = signs[0] * signs[1] * signs[2];
  const [x, y, z] = signs.map((sign) => sign * mirror);
  if (x + y + z < 3) rotation.multiply(new Quaternion(+(x > 0), +(y > 0), +(z > 0), 0));
  scale.set(scale.x * x, scale.y * y, scale.z * z);
}

/** What the conversion adds to a node's own transform. */
export interface Placement {
  parent: FbxObject;
  /** For the translation. */
  unit: number;
  /** Only top nodes have these. */
  outerScale?: number;
  outerRotation?: Quaternion;
}

/** Folds a node's pivots, offsets and fixed rotations into one local transform. */
export function poseReader(
  node: FbxObject,
  placement: Placement,
): (read: ChannelReader) => ModelPose {
  const { parent, unit, outerScale = 1, outerRotation = new Quaternion() } = placement;
  const order = node.number('RotationOrder', 0);
  const before = toQuaternion(node.vector('PreRotation'));
  const after = toQuaternion(node.vector('PostRotation')).invert();
  const rotationPivot = vectorOf(node, 'RotationPivot');
  const scalingPivot = vectorOf(node, 'ScalingPivot');
  const inner = vectorOf(node, 'ScalingOffset').add(scalingPivot).sub(rotationPivot);
  const outer = vectorOf(node, 'RotationOffset').add(rotationPivot);
  const ignoresParentScale = node.number('InheritType', 0) === IGNORES_PARENT_SCALE;
  return (read) => {
    const scale = new Vector3().fromArray(read(node, 'Lcl Scaling'));
    const rotation = toQuaternion(read(node, 'Lcl Rotation'), order)
      .premultiply(before)
      .multiply(after);
    const position = scalingPivot
      .clone()
      .multiply(scale)
      .negate()
      .add(inner)
      .applyQuaternion(rotation);
    position.add(outer).add(new Vector3().fromArray(read(node, 'Lcl Translation')));
    if (ignoresParentScale) {
      scale.divide(new Vector3().fromArray(read(parent, 'Lcl Scaling').map((value) => value || 1)));
    }
    evenOutSigns(rotation, scale);
    return {
      position: position
        .multiplyScalar(unit * outerScale)
        .applyQuaternion(outerRotation)
        .toArray(),
      rotation: rotation.premultiply(outerRotation).toArray(),
      scale: scale.multiplyScalar(outerScale).toArray(),
    };
  };
}
