import type { Ray } from '../../geometry/ray';
import { Mat4 } from '../../math';
import type { Vec3 } from '../../math';
import type { Node } from '../node/node';
import type { Camera } from './camera';
import { Lens } from './lens';

const lens = /* @__PURE__ */ new Lens();

/** What `Camera.camera` gives: the view as matrices and sizes, always up to date. */
export class RenderCamera {
  readonly #owner: Camera;
  readonly #view = new Mat4();
  readonly #projection = new Mat4();
  readonly #both = new Mat4();
  readonly #inverse = new Mat4();

  constructor(owner: Camera) {
    this.#owner = owner;
  }

  get node(): Node {
    return this.#owner.node;
  }

  /** The viewport's width in canvas pixels. */
  get width(): number {
    return this.#owner.__readLens(lens).width;
  }

  get height(): number {
    return this.#owner.__readLens(lens).height;
  }

  get aspect(): number {
    return this.width / this.height;
  }

  get orthoHeight(): number {
    return this.#owner.orthoHeight;
  }

  get visibility(): number {
    return this.#owner.visibility;
  }

  get exposure(): number {
    return this.#owner.exposure;
  }

  get position(): Readonly<Vec3> {
    return this.node.worldPosition;
  }

  get forward(): Vec3 {
    return this.node.forward;
  }

  get matView(): Readonly<Mat4> {
    return this.node.getWorldRT(this.#view).invert();
  }

  get matProj(): Readonly<Mat4> {
    const { orthographic, halfWidth: x, halfHeight: y, near, far } = this.#owner.__readLens(lens);
    return orthographic
      ? Mat4.ortho(this.#projection, -x, x, -y, y, near, far)
      : Mat4.perspective(this.#projection, 2 * Math.atan(y), x / y, near, far);
  }

  get matViewProj(): Readonly<Mat4> {
    return Mat4.multiply(this.#both, this.matProj, this.matView);
  }

  get matViewProjInv(): Readonly<Mat4> {
    return Mat4.invert(this.#inverse, this.matViewProj);
  }

  /** Scripts call this after they move the camera. Each member here is computed when it is read. */
  update(_force?: boolean): void {}

  screenPointToRay(out: Ray, x: number, y: number): Ray {
    return this.#owner.screenPointToRay(x, y, out);
  }

  screenToWorld(out: Vec3, point: Readonly<Vec3>): Vec3 {
    return this.#owner.screenToWorld(point, out);
  }

  worldToScreen(out: Vec3, point: Readonly<Vec3>): Vec3 {
    return this.#owner.worldToScreen(point, out);
  }
}
