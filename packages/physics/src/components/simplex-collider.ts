import { _decorator, Quat, utils, Vec3 } from '@copra/core';
import type { IVec3Like, Mesh } from '@copra/core';
import { check, field, fieldChanged, listOf, oneOf, stored } from '@copra/core/internal';
import { isSaneVector, vector } from '../checks';
import { EColliderType, ESimplexType } from '../enums';
import type { Solid } from '../shapes/solid';
import { Collider } from './collider';
import { DESCRIBE } from './keys';

const { ccclass } = _decorator;

/** A point or a line is this thick on each side, since it needs a volume to touch anything. */
const RADIUS = 0.01;
const FACES = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];

const start = /* @__PURE__ */ new Vec3();
const span = /* @__PURE__ */ new Vec3();

/** A collider in the shape of a point, a line, a triangle or a tetrahedron. */
@ccclass('cc.SimplexCollider')
export class SimplexCollider extends Collider {
  static readonly ESimplexType = ESimplexType;

  /** How many of the vertices count. */
  @field(oneOf(ESimplexType)) shapeType = ESimplexType.TETRAHEDRON;
  @stored(listOf(vector)) protected _vertices = [
    new Vec3(0, 0, 0),
    new Vec3(0, 0, 1),
    new Vec3(1, 0, 0),
    new Vec3(0, 1, 0),
  ];
  #mesh: Mesh | null = null;

  constructor() {
    super(EColliderType.SIMPLEX);
  }

  /** The four vertices, in the node's space. Call `updateVertices` after changing them in place. */
  get vertices(): IVec3Like[] {
    return this._vertices;
  }

  get vertex0(): IVec3Like {
    return this._vertices[0];
  }
  set vertex0(value: IVec3Like) {
    this.#setVertex(0, value);
  }

  get vertex1(): IVec3Like {
    return this._vertices[1];
  }
  set vertex1(value: IVec3Like) {
    this.#setVertex(1, value);
  }

  get vertex2(): IVec3Like {
    return this._vertices[2];
  }
  set vertex2(value: IVec3Like) {
    this.#setVertex(2, value);
  }

  get vertex3(): IVec3Like {
    return this._vertices[3];
  }
  set vertex3(value: IVec3Like) {
    this.#setVertex(3, value);
  }

  updateVertices(): void {
    if (this.node) this[fieldChanged]('vertices');
  }

  /** @internal */
  override [fieldChanged](key: string): void {
    this.#mesh = null;
    super[fieldChanged](key);
  }

  /** @internal */
  override [DESCRIBE](out: Solid, scale: Readonly<Vec3>): boolean {
    const { shapeType: count, _vertices: vertices } = this;
    const hasForm = super[DESCRIBE](out, scale);
    if (vertices.length < count || !vertices.every(isSaneVector)) return false;
    if (count >= ESimplexType.TRIANGLE) {
      this.#mesh ??= utils.createMesh({
        positions: vertices.slice(0, count).flatMap(({ x, y, z }) => [x, y, z]),
        indices: count === ESimplexType.TRIANGLE ? FACES.slice(0, 3) : FACES,
      });
      out.setMesh(this.#mesh, true, scale);
      return hasForm;
    }
    Vec3.multiply(start, vertices[0], scale);
    const length = Vec3.multiply(span, vertices[count - 1], scale)
      .subtract(start)
      .length();
    out.kind = EColliderType.CAPSULE;
    out.half.set(RADIUS, RADIUS + length / 2, RADIUS);
    out.offset.position.add(Vec3.scaleAndAdd(start, start, span, 0.5));
    if (length > 0) Quat.rotationTo(out.offset.rotation, Vec3.UNIT_Y, span.normalize());
    return hasForm;
  }

  #setVertex(index: number, value: IVec3Like): void {
    const vertex = (this._vertices[index] ??= new Vec3());
    Vec3.copy(vertex, check(vector, value, vertex, this, `vertex${index}`));
    this.updateVertices();
  }
}

export declare namespace SimplexCollider {
  type ESimplexType = import('../enums').ESimplexType;
}
