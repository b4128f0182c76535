import { ccclass } from '../../classes/class-decorators';
import { field, fieldChanged } from '../../classes/field';
import { bits, color, finite, number, oneOf, optional, parts, positive } from '../../classes/rules';
import type { Rule } from '../../classes/rules';
import { Ray } from '../../geometry/ray';
import { Color, Rect, toRadian, Vec3 } from '../../math';
import { Asset } from '../../object/asset';
import { RUNNING } from '../../object/flags';
import { viewMetrics } from '../../screen/view-metrics';
import { Component } from '../component/component';
import { Layers } from '../node/layers';
import type { Node } from '../node/node';
import {
  CameraAperture,
  CameraClearFlag,
  CameraFOVAxis,
  CameraISO,
  CameraProjection,
  CameraShutter,
  exposureOf,
} from './camera-enums';
import { Lens } from './lens';
import { LensVersion } from './lens-version';
import { RenderCamera } from './render-camera';
import { camerasChanged, placeCamera, removeCamera, viewpointOf2D } from './viewpoints';

const ENDLESS_NEAR = 0.01;
const ENDLESS_FAR = 1e5;

const viewport: Rule = {
  .../* @__PURE__ */ parts(Rect, 'finite, with no negative side', ['x', 'y', 'width', 'height']),
  accepts(value) {
    const { x, y, width, height } = (value ?? {}) as Rect;
    return Number.isFinite(x + y + width + height) && width >= 0 && height >= 0;
  },
  repair: undefined,
};

/** Projects also save other mixes of the bits: colour 1, depth 2, stencil 4 and sky 8. */
const clearBits: Rule = {
  .../* @__PURE__ */ number({ min: 0, max: 15, whole: true }),
  type: CameraClearFlag,
};

const fieldOfView = /* @__PURE__ */ number({ above: 0, max: 179.999 });

function reorder(camera: Camera): void {
  if (camera._objFlags & RUNNING) placeCamera(camera);
}

const lens = /* @__PURE__ */ new Lens();

function defaultVisibility(): number {
  const { UI_2D, GIZMOS, EDITOR, SCENE_GIZMO, PROFILER } = Layers.Enum;
  return Layers.makeMaskExclude([UI_2D, GIZMOS, EDITOR, SCENE_GIZMO, PROFILER]);
}

/**
 * Looks along its node's -z. Screen points are canvas pixels from the bottom left, and every
 * conversion uses the node's current transform, leaving out its scale.
 */
@ccclass('cc.Camera')
export class Camera extends Component {
  static readonly ProjectionType = CameraProjection;
  static readonly FOVAxis = CameraFOVAxis;
  static readonly ClearFlag = CameraClearFlag;
  static readonly Aperture = CameraAperture;
  static readonly Shutter = CameraShutter;
  static readonly ISO = CameraISO;

  @field(oneOf(CameraProjection)) projection = CameraProjection.PERSPECTIVE;
  @field(oneOf(CameraFOVAxis)) fovAxis = CameraFOVAxis.VERTICAL;
  @field(clearBits, { changed: camerasChanged }) clearFlags = CameraClearFlag.SOLID_COLOR;
  @field(color, { savedAs: '_color' }) clearColor: Readonly<Color> = new Color(51, 51, 51, 255);
  /** A mask of the layers that it sees. By default that leaves out `UI_2D`. */
  @field(bits, { changed: camerasChanged }) visibility = defaultVisibility();
  /** Higher is drawn later and picked first. */
  @field(finite, { changed: reorder }) priority = 0;
  /** The perspective's field of view, in degrees. */
  @field({ ...fieldOfView, expected: 'a finite number above 0 and below 180' }) fov = 45;
  /** Half the height of the orthographic view, in world units. */
  @field(positive) orthoHeight = 10;
  @field(finite) near = 1;
  @field(positive) far = 1000;
  /** The viewport, in fractions of the canvas from its bottom left. */
  @field(viewport, { changed: camerasChanged }) rect = new Rect(0, 0, 1, 1);
  /** With `shutter` and `iso`, it sets how bright a Cocos project's lights look. */
  @field(oneOf(CameraAperture)) aperture = CameraAperture.F16_0;
  @field(oneOf(CameraShutter)) shutter = CameraShutter.D125;
  @field(oneOf(CameraISO)) iso = CameraISO.ISO100;
  /** Copra has no render textures, so a camera that has one draws nothing. */
  @field(optional(Asset, 'RenderTexture'), { changed: reorder }) targetTexture: Asset | null = null;

  declare private _projection: CameraProjection;
  declare private _fovAxis: CameraFOVAxis;
  declare private _fov: number;
  declare private _orthoHeight: number;
  declare private _near: number;
  declare private _far: number;
  declare private _rect: Rect;

  /** @internal How many canvases keep it aligned with the screen. */
  __alignedCanvases = 0;
  /** @internal Null while it is disabled. */
  __lensVersion: LensVersion | null = null;
  #camera: RenderCamera | null = null;

  /** The view as matrices and sizes. */
  get camera(): RenderCamera {
    return (this.#camera ??= new RenderCamera(this));
  }

  /** What light in lux is multiplied by: 1/38,400 by default. */
  get exposure(): number {
    return exposureOf(this.aperture, this.shutter, this.iso);
  }

  /** The world ray through a pixel. */
  screenPointToRay(x: number, y: number, out?: Ray): Ray {
    return this.__readLens(lens).rayThrough(x, y, out ?? new Ray());
  }

  /** The pixel of a world point, and in z its depth: 0 on the near plane and 1 on the far. */
  worldToScreen(point: Readonly<Vec3>, out?: Vec3): Vec3 {
    return this.__readLens(lens).project(point, out ?? new Vec3());
  }

  /** The world point behind a pixel, z being the fraction of the way from near to far. */
  screenToWorld({ x, y, z }: Readonly<Vec3>, out?: Vec3): Vec3 {
    const depth = this._near + z * (this._far - this._near);
    return this.__readLens(lens).pointAt(x, y, depth, out ?? new Vec3());
  }

  /** The position inside the 2D node `uiNode` that lies over a world point. */
  convertToUINode(point: Readonly<Vec3>, uiNode: Node, out?: Vec3): Vec3 {
    out = this.worldToScreen(point, out);
    const { x, y } = out;
    viewpointOf2D(uiNode).__readLens(lens);
    uiNode.inverseTransformPoint(out, lens.pointAt(x, y, lens.position.z, out));
    out.z = 0;
    return out;
  }

  /** @internal */
  __readLens(out: Lens): Lens {
    const version = this.__lensVersion?.read(this._rect, this.__alignedCanvases > 0) ?? NaN;
    if (version === out.version) return out;
    out.version = version;
    const { pixelWidth, pixelHeight, scaleX, scaleY } = viewMetrics;
    this.node.getWorldPosition(out.position);
    this.node.getWorldRotation(out.rotation);
    out.x = this._rect.x * pixelWidth;
    out.y = this._rect.y * pixelHeight;
    out.width = Math.max(1, this._rect.width * pixelWidth);
    out.height = Math.max(1, this._rect.height * pixelHeight);
    out.orthographic = this._projection === CameraProjection.ORTHO;
    // With a near plane of 0, a perspective projection puts every depth on its far plane.
    const isEndless = !out.orthographic && this._near <= 0;
    out.near = isEndless ? ENDLESS_NEAR : this._near;
    out.far = Math.max(this._far, isEndless ? ENDLESS_FAR : out.near + 1e-4);
    // Under EXACT_FIT, design units are not square.
    const aspect = (out.width / out.height) * (this.__alignedCanvases ? scaleY / scaleX : 1);
    const half = out.orthographic ? this._orthoHeight : Math.tan(toRadian(this._fov) / 2);
    const horizontal = !out.orthographic && this._fovAxis === CameraFOVAxis.HORIZONTAL;
    out.halfHeight = horizontal ? half / aspect : half;
    out.halfWidth = out.halfHeight * aspect;
    return out;
  }

  /** @internal */
  [fieldChanged](): void {
    this.__lensVersion?.invalidate();
  }

  override onEnable(): void {
    this.__lensVersion ??= new LensVersion(this.node);
    placeCamera(this);
  }

  override onDisable(): void {
    removeCamera(this);
    this.__lensVersion?.stop();
    this.__lensVersion = null;
  }
}

// Scripts use these as types too.
export declare namespace Camera {
  type ProjectionType = CameraProjection;
  type FOVAxis = CameraFOVAxis;
  type ClearFlag = CameraClearFlag;
  type Aperture = CameraAperture;
  type Shutter = CameraShutter;
  type ISO = CameraISO;
}
