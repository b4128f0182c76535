import { ccclass } from '../../classes/class-decorators';
import { property } from '../../classes/property-decorators';
import { Ray } from '../../geometry/ray';
import { Color, Rect, toRadian, Vec3 } from '../../math';
import { badValue } from '../../base/errors';
import { viewMetrics } from '../../screen/view-metrics';
import { Component } from '../component/component';
import { Layers } from '../node/layers';
import { Lens } from './lens';
import type { Node } from '../node/node';
import { activeCameras, placeCamera, removeCamera, viewpointOf2D } from './viewpoints';

export enum CameraProjection {
  ORTHO = 0,
  PERSPECTIVE = 1,
}

/** The direction in which `fov` is measured. */
export enum CameraFOVAxis {
  VERTICAL = 0,
  HORIZONTAL = 1,
}

/** What a camera wipes from its viewport before it draws. */
export enum CameraClearFlag {
  DONT_CLEAR = 0,
  DEPTH_ONLY = 6,
  SOLID_COLOR = 7,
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

  @property projection = CameraProjection.PERSPECTIVE;
  @property fovAxis = CameraFOVAxis.VERTICAL;
  @property clearFlags = CameraClearFlag.SOLID_COLOR;
  /** A mask of the layers that it sees. By default that leaves out `UI_2D`. */
  @property visibility = defaultVisibility();

  @property private _priority = 0;
  @property private _fov = 45;
  @property private _orthoHeight = 10;
  @property private _near = 1;
  @property private _far = 1000;
  @property private _color = new Color(51, 51, 51, 255);
  @property private _rect = new Rect(0, 0, 1, 1);

  /** @internal How many canvases keep it aligned with the screen. */
  __alignedCanvases = 0;

  /** Higher is drawn later and picked first. */
  get priority(): number {
    return this._priority;
  }
  set priority(value: number) {
    this._priority = this.check('priority', value, -Infinity, Infinity);
    if (activeCameras.includes(this)) placeCamera(this);
  }

  /** The perspective's field of view, in degrees. */
  get fov(): number {
    return this._fov;
  }
  set fov(value: number) {
    this._fov = this.check('fov', value, 0, 180);
  }

  /** Half the height of the orthographic view, in world units. */
  get orthoHeight(): number {
    return this._orthoHeight;
  }
  set orthoHeight(value: number) {
    this._orthoHeight = this.check('orthoHeight', value, 0, Infinity);
  }

  get near(): number {
    return this._near;
  }
  set near(value: number) {
    this._near = this.check('near', value, -Infinity, Infinity);
  }

  get far(): number {
    return this._far;
  }
  set far(value: number) {
    this._far = this.check('far', value, 0, Infinity);
  }

  get clearColor(): Readonly<Color> {
    return this._color;
  }
  set clearColor(value: Readonly<Color>) {
    this._color.set(value);
  }

  /** The viewport, in fractions of the canvas from its bottom left. */
  get rect(): Rect {
    return this._rect;
  }
  set rect({ x, y, width, height }: Readonly<Rect>) {
    if (!Number.isFinite(x + y + width + height) || width < 0 || height < 0) {
      throw badValue(this.node, 'Camera.rect', 'finite, with no negative side', [
        x,
        y,
        width,
        height,
      ]);
    }
    this._rect.set(x, y, width, height);
  }

  /** The world ray through a pixel. */
  screenPointToRay(x: number, y: number, out?: Ray): Ray {
    return this.readLens(lens).rayThrough(x, y, out ?? new Ray());
  }

  /** The pixel of a world point, and in z its depth: 0 on the near plane and 1 on the far. */
  worldToScreen(point: Readonly<Vec3>, out?: Vec3): Vec3 {
    return this.readLens(lens).project(point, out ?? new Vec3());
  }

  /** The world point behind a pixel, z being the fraction of the way from near to far. */
  screenToWorld({ x, y, z }: Readonly<Vec3>, out?: Vec3): Vec3 {
    const depth = this._near + z * (this._far - this._near);
    return this.readLens(lens).pointAt(x, y, depth, out ?? new Vec3());
  }

  /** The position inside the 2D node `uiNode` that lies over a world point. */
  convertToUINode(point: Readonly<Vec3>, uiNode: Node, out?: Vec3): Vec3 {
    out = this.worldToScreen(point, out);
    const { x, y } = out;
    viewpointOf2D(uiNode).readLens(lens);
    uiNode.inverseTransformPoint(out, lens.pointAt(x, y, lens.position.z, out));
    out.z = 0;
    return out;
  }

  /** @internal */
  readLens(out: Lens): Lens {
    const { pixelWidth, pixelHeight, scaleX, scaleY } = viewMetrics;
    this.node.getWorldPosition(out.position);
    this.node.getWorldRotation(out.rotation);
    out.x = this._rect.x * pixelWidth;
    out.y = this._rect.y * pixelHeight;
    out.width = Math.max(1, this._rect.width * pixelWidth);
    out.height = Math.max(1, this._rect.height * pixelHeight);
    out.orthographic = this.projection === CameraProjection.ORTHO;
    out.near = out.orthographic ? this._near : Math.max(this._near, 1e-4);
    out.far = Math.max(this._far, out.near + 1e-4);
    // Under EXACT_FIT, design units are not square.
    const aspect = (out.width / out.height) * (this.__alignedCanvases ? scaleY / scaleX : 1);
    const half = out.orthographic ? this._orthoHeight : Math.tan(toRadian(this._fov) / 2);
    const horizontal = !out.orthographic && this.fovAxis === CameraFOVAxis.HORIZONTAL;
    out.halfHeight = horizontal ? half / aspect : half;
    out.halfWidth = out.halfHeight * aspect;
    return out;
  }

  override onEnable(): void {
    placeCamera(this);
  }

  override onDisable(): void {
    removeCamera(this);
  }

  private check(name: string, value: number, above: number, below: number): number {
    if (typeof value === 'number' && value > above && value < below) return value;
    const limits = [above > -Infinity && ` above ${above}`, below < Infinity && ` below ${below}`];
    const rule = `a finite number${limits.filter(Boolean).join(' and')}`;
    throw badValue(this.node, `Camera.${name}`, rule, value);
  }
}

// Scripts use these as types too.
export declare namespace Camera {
  type ProjectionType = CameraProjection;
  type FOVAxis = CameraFOVAxis;
  type ClearFlag = CameraClearFlag;
}
