import { Mat4, Quat, Vec3 } from '@copra/core';
import { Lens } from '@copra/core/internal';

let changes = 0;

/** The matrices of one viewpoint. They are computed only after its lens has changed. */
export class ViewMatrices {
  readonly view = new Mat4();
  readonly projection = new Mat4();
  readonly lens = new Lens();
  /** A number that no other matrices have had. */
  version = 0;
  private readonly product = new Mat4();
  private readonly combined = new Float32Array(16);
  private isStale = true;

  look(lens: Lens): void {
    const old = this.lens;
    if (lens.version === old.version) return;
    old.version = lens.version;
    const isSame =
      Vec3.strictEquals(old.position, lens.position) &&
      Quat.strictEquals(old.rotation, lens.rotation) &&
      old.orthographic === lens.orthographic &&
      old.halfWidth === lens.halfWidth &&
      old.halfHeight === lens.halfHeight &&
      old.near === lens.near &&
      old.far === lens.far &&
      old.width === lens.width &&
      old.height === lens.height;
    if (isSame) return;
    old.position.set(lens.position);
    old.rotation.set(lens.rotation);
    old.orthographic = lens.orthographic;
    old.halfWidth = lens.halfWidth;
    old.halfHeight = lens.halfHeight;
    old.near = lens.near;
    old.far = lens.far;
    old.width = lens.width;
    old.height = lens.height;
    this.isStale = true;
    this.version = ++changes;
  }

  /** From the world into clip space. Reading it also brings the other two up to date. */
  get viewProjection(): Float32Array {
    if (!this.isStale) return this.combined;
    this.isStale = false;
    const { view, projection } = this;
    const { position, rotation, orthographic, halfWidth: x, halfHeight: y, near, far } = this.lens;
    Mat4.invert(view, Mat4.fromRT(view, rotation, position));
    if (orthographic) Mat4.ortho(projection, -x, x, -y, y, near, far);
    else Mat4.perspective(projection, 2 * Math.atan(y), x / y, near, far);
    return Mat4.toArray(this.combined, Mat4.multiply(this.product, projection, view));
  }
}
