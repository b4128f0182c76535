// Each shape is centred on the origin, with its fronts and normals facing out.
import { refuse } from '../base/strictness';
import { HALF_PI, TWO_PI, v3, Vec3 } from '../math';
import type { IPrimitiveGeometry } from './geometry-data';
import { buildSurface, checkShape, discPatch, flatPatch, lathePatch, sinCos } from './surface';
import type { IGeometryOptions, Patch } from './surface';

export { invWinding, scale, translate } from './geometry-data';
export type {
  ICreateDynamicMeshOptions,
  IDynamicGeometry,
  IGeometry,
  IPrimitiveGeometry,
} from './geometry-data';
export type { IGeometryOptions } from './surface';

type Options<Name extends string> = Partial<IGeometryOptions & Record<Name, number>>;
type CylinderOptions = Options<'radialSegments' | 'heightSegments' | 'arc'> & { capped?: boolean };

/** The options of `utils.createMesh`. */
export interface ICreateMeshOptions {
  /** A mesh always has its bounds, so this is true whatever is passed. */
  calculateBounds?: boolean;
}

/** A box: 1 along x (`width`), y (`height`) and z (`length`) by default. Each face shows the whole image. */
export function box(
  options: Options<
    'width' | 'height' | 'length' | 'widthSegments' | 'heightSegments' | 'lengthSegments'
  > = {},
): IPrimitiveGeometry {
  const { width = 1, height = 1, length = 1 } = options;
  const { widthSegments = 1, heightSegments = 1, lengthSegments = 1 } = options;
  checkShape('box', { width, height, length }, { widthSegments, heightSegments, lengthSegments });
  const size = v3(width, height, length);
  const segments = (side: Vec3): number =>
    Math.abs(side.dot(v3(widthSegments, heightSegments, lengthSegments)));
  const face = (right: Vec3, down = v3(0, -1, 0)): Patch => {
    const center = down.clone().cross(right).multiplyScalar(0.5);
    return flatPatch(segments(right), segments(down), center, right, down, size);
  };
  const walls = [v3(1, 0, 0), v3(0, 0, -1), v3(-1, 0, 0), v3(0, 0, 1)].map((right) => face(right));
  const lids = [v3(0, 0, 1), v3(0, 0, -1)].map((down) => face(v3(1, 0, 0), down));
  return buildSurface([...walls, ...lids], options);
}

/** A floor that faces +y: 10 by 10, in 10 by 10 segments, by default. The image's top is at -z. */
export function plane(
  options: Options<'width' | 'length' | 'widthSegments' | 'lengthSegments'> = {},
): IPrimitiveGeometry {
  const { width = 10, length = 10, widthSegments = 10, lengthSegments = 10 } = options;
  checkShape('plane', { width, length }, { widthSegments, lengthSegments });
  const size = v3(width, 1, length);
  return buildSurface(
    [flatPatch(widthSegments, lengthSegments, v3(), v3(1, 0, 0), v3(0, 0, 1), size)],
    options,
  );
}

/** A 1 by 1 square that faces +z. */
export function quad(options: Partial<IGeometryOptions> = {}): IPrimitiveGeometry {
  return buildSurface([flatPatch(1, 1, v3(), v3(1, 0, 0), v3(0, -1, 0), Vec3.ONE)], options);
}

/** A disc of radius 1 that faces +z, in 64 `segments` by default. */
export function circle(options: Options<'segments'> = {}): IPrimitiveGeometry {
  const { segments = 64 } = options;
  checkShape('circle', {}, { segments });
  const disc: Patch = [
    segments,
    1,
    (u, v) => {
      const [y, x] = sinCos(u * TWO_PI).map((part) => part * v);
      return [v3(x, y, 0), Vec3.UNIT_Z, (1 + x) / 2, (1 - y) / 2];
    },
  ];
  return buildSurface([disc], options);
}

/** A sphere, in 32 `segments` each way by default. */
export function sphere(radius = 0.5, options: Options<'segments'> = {}): IPrimitiveGeometry {
  const { segments = 32 } = options;
  checkShape('sphere', { radius }, { segments });
  const skin = lathePatch(segments, segments, TWO_PI, (v) => {
    const [sin, cos] = sinCos(v * Math.PI);
    return [sin * radius, cos * radius, sin, cos, v];
  });
  return buildSurface([skin], options);
}

/** A cylinder along y. By default it is `capped`, has 32 `radialSegments`, and its `arc` is 2π. */
export function cylinder(
  radiusTop = 0.5,
  radiusBottom = 0.5,
  height = 2,
  options: CylinderOptions = {},
): IPrimitiveGeometry {
  const { radialSegments = 32, heightSegments = 1, arc = TWO_PI, capped = true } = options;
  checkShape(
    'cylinder',
    { radiusTop, radiusBottom, height, arc },
    { radialSegments, heightSegments },
  );
  const patches = [
    lathePatch(radialSegments, heightSegments, arc, (v) => [
      mix(radiusTop, radiusBottom, v),
      height * (0.5 - v),
      height,
      radiusBottom - radiusTop,
      v,
    ]),
  ];
  if (capped && radiusTop) patches.push(discPatch(radialSegments, arc, radiusTop, height / 2, 1));
  if (capped && radiusBottom)
    patches.push(discPatch(radialSegments, arc, radiusBottom, -height / 2, -1));
  return buildSurface(patches, options);
}

/** A cone with its tip at +y. Its options are those of `cylinder`. */
export function cone(radius = 0.5, height = 1, options: CylinderOptions = {}): IPrimitiveGeometry {
  return cylinder(0, radius, height, options);
}

/**
 * A capsule along y, with 32 `sides` and 32 `heightSegments` by default. Its ends are always closed.
 *
 * @param height From tip to tip, so at least the sum of the radii.
 */
export function capsule(
  radiusTop = 0.5,
  radiusBottom = 0.5,
  height = 2,
  options: Options<'sides' | 'heightSegments' | 'arc'> & { capped?: boolean } = {},
): IPrimitiveGeometry {
  const { sides = 32, heightSegments = 32, arc = TWO_PI } = options;
  checkShape('capsule', { radiusTop, radiusBottom, height, arc }, { sides, heightSegments });
  const top = height / 2 - radiusTop;
  const bottom = radiusBottom - height / 2;
  if (top < bottom - height * 1e-9) {
    refuse(
      new RangeError(
        `primitives.capsule: height must be at least the sum of the radii, ${radiusTop + radiusBottom}, but got ${height}.`,
      ),
    );
  }
  const rows = (length: number): number =>
    Math.max(1, Math.round((heightSegments * length) / (height || 1)));
  const vAt = (y: number): number => 0.5 - y / (height || 1);
  const dome = (radius: number, center: number, startAngle: number): Patch =>
    lathePatch(sides, rows(radius), arc, (along) => {
      const [sin, cos] = sinCos(startAngle + along * HALF_PI);
      return [sin * radius, center + cos * radius, sin, cos, vAt(center + cos * radius)];
    });
  const body = lathePatch(sides, rows(top - bottom), arc, (along) => {
    const y = mix(top, bottom, along);
    return [
      mix(radiusTop, radiusBottom, along),
      y,
      top - bottom || 1,
      radiusBottom - radiusTop,
      vAt(y),
    ];
  });
  return buildSurface(
    [dome(radiusTop, top, 0), body, dome(radiusBottom, bottom, HALF_PI)],
    options,
  );
}

/**
 * A ring that lies flat, with 32 `radialSegments` around the tube and 32 `tubularSegments` along it
 * by default.
 *
 * @param radius From the centre to the middle of the tube.
 * @param tube The radius of the tube.
 */
export function torus(
  radius = 0.4,
  tube = 0.1,
  options: Options<'radialSegments' | 'tubularSegments' | 'arc'> = {},
): IPrimitiveGeometry {
  const { radialSegments = 32, tubularSegments = 32, arc = TWO_PI } = options;
  checkShape('torus', { radius, tube, arc }, { radialSegments, tubularSegments });
  const skin = lathePatch(tubularSegments, radialSegments, arc, (v) => {
    const [sin, cos] = sinCos(v * TWO_PI);
    return [radius - cos * tube, sin * tube, -cos, sin, v];
  });
  return buildSurface([skin], options);
}

/** Interpolates so that both ends are met exactly, which keeps neighbouring patches joined. */
function mix(from: number, to: number, ratio: number): number {
  return from * (1 - ratio) + to * ratio;
}
