import { ccclass } from '../classes/class-decorators';
import { Mesh } from './mesh';
import { box, capsule, cone, cylinder, plane, quad, sphere, torus } from './primitives';
import { createMesh } from './utils';

export enum PrimitiveType {
  BOX = 0,
  SPHERE = 1,
  CYLINDER = 2,
  CONE = 3,
  CAPSULE = 4,
  TORUS = 5,
  PLANE = 6,
  QUAD = 7,
}

const SHAPES = [box, sphere, cylinder, cone, capsule, torus, plane, quad];

/** A mesh of one of the `primitives`, at its default size. It is empty until `onLoaded` is called. */
@ccclass('cc.Primitive')
export class Primitive extends Mesh {
  static readonly PrimitiveType = PrimitiveType;

  /** The options of a box, a plane or a quad. */
  info: Record<string, number> = {};

  constructor(public type: number = PrimitiveType.BOX) {
    super();
  }

  onLoaded(): void {
    const shape = SHAPES[this.type] ?? box;
    const takesOptions = shape === box || shape === plane || shape === quad;
    if (!this.subMeshCount)
      createMesh(takesOptions ? (shape as typeof box)(this.info) : shape(), this);
  }
}

type PrimitiveKind = PrimitiveType;

// Scripts use this as a type.
export declare namespace Primitive {
  type PrimitiveType = PrimitiveKind;
}
