import { ccclass, disallowMultiple } from '../../classes/class-decorators';
import { check, stored } from '../../classes/field';
import { property } from '../../classes/property-decorators';
import { finite, parts, toNumber, vec2 } from '../../classes/rules';
import { NodeEventType } from '../../events/event-types';
import { AABB } from '../../geometry/aabb';
import { Ray } from '../../geometry/ray';
import { Mat4, Rect, Size, Vec2, Vec3 } from '../../math';
import { DESTROY_PENDING } from '../../object/flags';
import { badValue } from '../../base/errors';
import { refuse } from '../../base/strictness';
import { viewMetrics } from '../../screen/view-metrics';
import { Change, markChanged } from '../node/changes';
import { childrenOf } from '../node/child-list';
import { passesClips } from './clip';
import { Component } from '../component/component';
import { installComponent } from '../component/component-list';
import { Lens } from './lens';
import type { Node } from '../node/node';
import { notify } from '../events/node-events';
import { intersectRectangle, rectangleBounds } from './rectangle';
import { keepInOrder } from './sibling-priority';
import { toWorld } from '../transform/world';
import { viewpointOf2D } from './viewpoints';

const lens = /* @__PURE__ */ new Lens();
const ray = /* @__PURE__ */ new Ray();
const point = /* @__PURE__ */ new Vec3();

const anySize = /* @__PURE__ */ parts(Size, 'a finite Size', ['width', 'height']);

/** False, after a warning, in a game that is not strict. Text that holds a number passes there. */
function isPair(node: Node, name: string, a: number, b: number): boolean {
  if (Number.isFinite(a) && Number.isFinite(b)) return true;
  refuse(badValue(node, name, 'finite', [a, b]));
  return Number.isFinite(toNumber(a) + toNumber(b));
}

/** Makes a node 2D: gives it a rectangle, by which it is laid out, drawn and hit. */
@ccclass('cc.UITransform')
@disallowMultiple
export class UITransform extends Component {
  static readonly EventType = NodeEventType;

  // Numbers of their own, so that changing `contentSize` and assigning it back is seen as a change.
  @stored(finite) private _width = 100;
  @stored(finite) private _height = 100;
  @stored(finite) private _anchorX = 0.5;
  @stored(finite) private _anchorY = 0.5;
  private _priority = 0;
  #liveSize: Size | null = null;
  #liveAnchor: Vec2 | null = null;

  // Cocos saves the four numbers in these two shapes.
  @property({ rule: anySize, accessor: 'contentSize', visible: false })
  protected get _contentSize(): Size {
    return this.contentSize;
  }
  protected set _contentSize({ width, height }: Size) {
    this._width = width;
    this._height = height;
    this.#liveSize = null;
  }

  @property({ rule: vec2, accessor: 'anchorPoint', visible: false })
  protected get _anchorPoint(): Vec2 {
    return this.anchorPoint;
  }
  protected set _anchorPoint({ x, y }: Vec2) {
    this._anchorX = x;
    this._anchorY = y;
    this.#liveAnchor = null;
  }

  /** A real change emits `size-changed` on the node. */
  get contentSize(): Readonly<Size> {
    return (this.#liveSize ??= new Size(this._width, this._height));
  }
  set contentSize(value: Readonly<Size>) {
    this.setContentSize(value);
  }

  get width(): number {
    return this._width;
  }
  set width(value: number) {
    this.setContentSize(value, this._height);
  }

  get height(): number {
    return this._height;
  }
  set height(value: number) {
    this.setContentSize(this._width, value);
  }

  /**
   * Where the node's origin lies in the rectangle: (0, 0) is the bottom left and (1, 1) the top
   * right. A real change emits `anchor-changed` on the node.
   */
  get anchorPoint(): Readonly<Vec2> {
    return (this.#liveAnchor ??= new Vec2(this._anchorX, this._anchorY));
  }
  set anchorPoint(value: Readonly<Vec2>) {
    this.setAnchorPoint(value);
  }

  get anchorX(): number {
    return this._anchorX;
  }
  set anchorX(value: number) {
    this.setAnchorPoint(value, this._anchorY);
  }

  get anchorY(): number {
    return this._anchorY;
  }
  set anchorY(value: number) {
    this.setAnchorPoint(this._anchorX, value);
  }

  /** Orders siblings at the end of the frame: the highest is drawn last. Prefer `setSiblingIndex`. */
  get priority(): number {
    return this._priority;
  }
  set priority(value: number) {
    const priority = check(finite, value, this._priority, this, 'priority');
    if (priority === this._priority) return;
    this._priority = priority;
    if (this.node) keepInOrder(this.node);
  }

  /** The layers that the node's camera sees. */
  get visibility(): number {
    return viewpointOf2D(this.node).visibility;
  }

  /** The priority of the node's camera; in screen space, Infinity. */
  get cameraPriority(): number {
    return viewpointOf2D(this.node).priority;
  }

  setContentSize(size: Readonly<Size>): void;
  setContentSize(width: number, height: number): void;
  setContentSize(width: Readonly<Size> | number, height = NaN): void {
    if (typeof width === 'object' && width) return this.setContentSize(width.width, width.height);
    if (!isPair(this.node, 'contentSize', width, height)) return;
    width = +width;
    height = +height;
    this.#liveSize?.set(width, height);
    if (width === this._width && height === this._height) return;
    this._width = width;
    this._height = height;
    if (!this.node) return;
    markChanged(this.node, Change.Size);
    notify(this.node, 'size-changed');
  }

  setAnchorPoint(x: Readonly<Vec2> | number, y = NaN): void {
    if (typeof x === 'object' && x) return this.setAnchorPoint(x.x, x.y);
    if (!isPair(this.node, 'anchorPoint', x, y)) return;
    x = +x;
    y = +y;
    this.#liveAnchor?.set(x, y);
    if (x === this._anchorX && y === this._anchorY) return;
    this._anchorX = x;
    this._anchorY = y;
    if (!this.node) return;
    markChanged(this.node, Change.Size);
    notify(this.node, 'anchor-changed', this.anchorPoint);
  }

  /** Whether a point in canvas pixels is on the rectangle, and shows through any masks. */
  hitTest({ x, y }: Readonly<Vec2>, windowId = 0): boolean {
    const viewpoint = viewpointOf2D(this.node);
    if (windowId !== 0 || !(viewpoint.visibility & this.node.layer)) return false;
    if (!viewpoint.__readLens(lens).covers(x, y)) return false;
    const distance = intersectRectangle(this, lens.rayThrough(x, y, ray), Infinity, point);
    return distance >= 0 && passesClips(this.node, Vec3.scaleAndAdd(point, ray.o, ray.d, distance));
  }

  /** As `hitTest`, for a point in design units. */
  isHit({ x, y }: Readonly<Vec2>): boolean {
    const { viewport, scaleX, scaleY } = viewMetrics;
    return this.hitTest(new Vec2(viewport.x + x * scaleX, viewport.y + y * scaleY));
  }

  /** Takes a world point into the node's space, whose origin is the anchor. */
  convertToNodeSpaceAR(worldPoint: Readonly<Vec3>, out?: Vec3): Vec3 {
    return this.node.inverseTransformPoint(out ?? new Vec3(), worldPoint);
  }

  /** Takes a point from the node's space into the world's. */
  convertToWorldSpaceAR(nodePoint: Readonly<Vec3>, out?: Vec3): Vec3 {
    return toWorld(this.node, nodePoint, out ?? new Vec3());
  }

  /** The upright box around the rectangle, in the parent's space. */
  getBoundingBox(): Rect {
    return this.#boxUnder(this.node.matrix);
  }

  /** The upright box around the rectangle and those of its active descendants, in the world. */
  getBoundingBoxToWorld(): Rect {
    return this.getBoundingBoxTo(Mat4.IDENTITY);
  }

  /** As `getBoundingBoxToWorld`, in the space of the node whose world matrix is given. */
  getBoundingBoxTo(worldMatrix: Readonly<Mat4>): Rect {
    const fromWorld = Mat4.invert(new Mat4(), worldMatrix);
    const matrix = new Mat4();
    const boxOf = (ui: UITransform): Rect =>
      ui.#boxUnder(Mat4.multiply(matrix, fromWorld, ui.node.getWorldMatrix(matrix)));
    const box = boxOf(this);
    const include = (parent: Node): void => {
      for (const child of childrenOf(parent)) {
        if (!child.active) continue;
        const ui = child._uiTransform;
        if (ui && (ui.width || ui.height)) Rect.union(box, box, boxOf(ui));
        include(child);
      }
    };
    include(this.node);
    return box;
  }

  /** The box around the rectangle in 3D world space. */
  getComputeAABB(out = new AABB()): AABB {
    return rectangleBounds(this, out);
  }

  /** @internal */
  override __onAttached(): void {
    this.node._uiTransform = this;
    markChanged(this.node, Change.Size);
  }

  /** @internal */
  override _onPreDestroy(): void {
    if (this.node?._uiTransform === this) {
      this.node._uiTransform = null;
      markChanged(this.node, Change.Size);
    }
    super._onPreDestroy();
  }

  #boxUnder(matrix: Readonly<Mat4>): Rect {
    const { width, height } = this;
    return new Rect(-this._anchorX * width, -this._anchorY * height, width, height).transformMat4(
      matrix,
    );
  }
}

export function uiTransformOf(node: Node): UITransform | null {
  return node._uiTransform;
}

function ensureUITransform(node: Node): UITransform {
  if (node._uiTransform && !(node._uiTransform._objFlags & DESTROY_PENDING))
    return node._uiTransform;
  const ui = new UITransform();
  ui.setContentSize(0, 0);
  installComponent(node, ui);
  return ui;
}

export function setNodeSize(node: Node, width: number, height: number): void {
  if (isPair(node, 'contentSize', width, height))
    ensureUITransform(node).setContentSize(width, height);
}

export function setNodeAnchor(node: Node, x: number, y: number): void {
  if (isPair(node, 'anchorPoint', x, y)) ensureUITransform(node).setAnchorPoint(x, y);
}
