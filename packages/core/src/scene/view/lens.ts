import type { Ray } from '../../geometry/ray';
import { Quat, Vec3 } from '../../math';

const inverse = /* @__PURE__ */ new Quat();
const point = /* @__PURE__ */ new Vec3();

/** All that decides how the world lands on the canvas, as plain numbers. */
export class Lens {
  /** Two lenses with an equal version hold the same numbers. NaN, which equals nothing, if that is unknown. */
  version = NaN;
  readonly position = new Vec3();
  readonly rotation = new Quat();
  orthographic = false;
  /** Half the view's size: in world units if orthographic, else at a distance of 1. */
  halfWidth = 1;
  halfHeight = 1;
  near = 1;
  far = 1000;
  /** The viewport in canvas pixels, from the bottom left. */
  x = 0;
  y = 0;
  width = 1;
  height = 1;

  covers(x: number, y: number): boolean {
    return x >= this.x && x <= this.x + this.width && y >= this.y && y <= this.y + this.height;
  }

  /** A perspective ray starts at the lens, and an orthographic one on the near plane. */
  rayThrough(x: number, y: number, out: Ray): Ray {
    if (this.orthographic) {
      this.pointAt(x, y, this.near, out.o);
      Vec3.transformQuat(out.d, Vec3.FORWARD, this.rotation);
    } else {
      Vec3.copy(out.o, this.position);
      Vec3.transformQuat(out.d, this.viewPoint(x, y, 1, out.d).normalize(), this.rotation);
    }
    return out;
  }

  /** The world point behind a pixel, `depth` units in front of the lens. */
  pointAt(x: number, y: number, depth: number, out: Vec3): Vec3 {
    Vec3.transformQuat(out, this.viewPoint(x, y, depth, out), this.rotation);
    return Vec3.add(out, out, this.position);
  }

  /** The pixel of a world point, and in z its value in the depth buffer. */
  project(world: Readonly<Vec3>, out: Vec3): Vec3 {
    Vec3.subtract(point, world, this.position);
    Vec3.transformQuat(point, point, Quat.conjugate(inverse, this.rotation));
    const depth = -point.z;
    const spread = this.orthographic ? 1 : depth;
    const fraction = (depth - this.near) / (this.far - this.near);
    out.x = this.x + (this.width * (point.x / (this.halfWidth * spread) + 1)) / 2;
    out.y = this.y + (this.height * (point.y / (this.halfHeight * spread) + 1)) / 2;
    out.z = this.orthographic ? fraction : (fraction * this.far) / depth;
    return out;
  }

  private viewPoint(x: number, y: number, depth: number, out: Vec3): Vec3 {
    const spread = this.orthographic ? 1 : depth;
    out.x = ((2 * (x - this.x)) / this.width - 1) * this.halfWidth * spread;
    out.y = ((2 * (y - this.y)) / this.height - 1) * this.halfHeight * spread;
    out.z = -depth;
    return out;
  }
}
