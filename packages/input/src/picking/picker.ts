import { Vec3 } from '@copra/core';
import type { IPointerHit, Node } from '@copra/core';
import {
  activeCameras,
  areEventsPaused,
  compareTreeOrder,
  intersectRectangle,
  isCanvasCamera,
  isInteractive,
  isMatchedByLayer,
  Lens,
  listensToMouse,
  passesClips,
  Ray,
  screenSpace,
  uiTransformOf,
  viewMetrics,
  viewpointOf2D,
} from '@copra/core/internal';
import type { HitShape, Viewpoint } from '@copra/core/internal';
import type { Point } from '../events/coordinates';
import { SceneIndex } from './scene-index';

/** What is pointing. `'w3c'` is a touch that hits no child outside its parent. */
export type PointerKind = 'mouse' | 'cocos' | 'w3c';

/** A node under the pointer, and where the ray met it. */
export class Hit implements IPointerHit {
  constructor(
    readonly node: Node,
    readonly point: Readonly<Vec3>,
    readonly normal: Readonly<Vec3>,
    readonly distance: number,
  ) {}
}

/**
 * Finds the node under a pixel. Screen space comes first, then the cameras by priority. Within a
 * camera 2D nodes come first, by drawing order, and then 3D nodes, by distance.
 */
export class Picker {
  private readonly lens = new Lens();
  private readonly ray = new Ray();
  private readonly point = new Vec3();
  private readonly normal = new Vec3();

  // The search in progress
  private kind: PointerKind = 'mouse';
  private only: Node | null = null;
  /** While all hits are wanted: those of the present stage, and those of the stages before. */
  private found: Map<Node, Hit> | null = null;
  private readonly all = new Map<Node, Hit>();
  private visibility = 0;
  private inOtherIndex = false;
  /** How far along the camera's ray `ray` starts. */
  private offset = 0;
  private best: Node | null = null;
  private bestDistance = 0;
  private readonly bestNormal = new Vec3();
  private lastHit: Hit | null = null;

  private readonly index = new SceneIndex(
    (node) => this.tryRectangle(node),
    (shape) => this.tryShape(shape),
  );

  /** The top node that listens to this kind of pointer. */
  pick(at: Point, kind: PointerKind): Hit | null {
    return this.search(at, kind, null) ? this.result() : null;
  }

  /** All the other nodes that listen there, from the top down. */
  pickOthers(at: Point, kind: PointerKind, top: Node): Hit[] {
    const { all } = this;
    this.found = new Map();
    this.search(at, kind, null);
    this.found = null;
    all.delete(top);
    const hits = [...all.values()];
    all.clear();
    return hits;
  }

  /** Whether the pixel is on this node, whatever covers it. */
  isOn(node: Node, at: Point, kind: PointerKind): boolean {
    return this.search(at, kind, node);
  }

  /** As `isOn`, saying where. */
  hitOn(node: Node, at: Point, kind: PointerKind): Hit | null {
    return this.isOn(node, at, kind) ? this.result() : null;
  }

  dispose(): void {
    this.index.dispose();
  }

  /** Hits and normals are shared where they are equal, as those of a drag's two events are. */
  private result(): Hit {
    const { ray, point, bestNormal, lastHit: last } = this;
    const distance = this.bestDistance + this.offset;
    Vec3.scaleAndAdd(point, ray.o, ray.d, this.bestDistance);
    const normal = last?.normal.strictEquals(bestNormal) ? last.normal : bestNormal.clone();
    const same = last?.node === this.best && last.normal === normal && last.distance === distance;
    if (same && last.point.strictEquals(point)) return last;
    return (this.lastHit = new Hit(this.best as Node, point.clone(), normal, distance));
  }

  private search(at: Point, kind: PointerKind, only: Node | null): boolean {
    this.kind = kind;
    this.only = only;
    this.best = null;
    if (!isOnCanvas(at)) return false;
    if (!only) this.index.update();
    const shapes = only ? !uiTransformOf(only) : this.index.has3DTargets;
    this.searchRectangles(screenSpace, at);
    for (let i = activeCameras.length - 1; i >= 0 && !this.best; i--) {
      const camera = activeCameras[i];
      this.searchRectangles(camera, at);
      if (shapes && !this.best && !isCanvasCamera(camera)) this.searchShapes(camera, at);
    }
    return this.best !== null;
  }

  private aim(viewpoint: Viewpoint, at: Point): boolean {
    if (!viewpoint.__readLens(this.lens).covers(at.x, at.y)) return false;
    this.lens.rayThrough(at.x, at.y, this.ray);
    this.visibility = viewpoint.visibility;
    this.offset = 0;
    return true;
  }

  private searchRectangles(viewpoint: Viewpoint, at: Point): void {
    const { only } = this;
    const isCamera = viewpoint !== screenSpace;
    if (only) {
      const seen = viewpointOf2D(only) === viewpoint || (isCamera && isMatchedByLayer(only));
      if (seen && uiTransformOf(only) && this.aim(viewpoint, at)) this.tryRectangle(only);
      return;
    }
    const index = this.index.rectanglesSeenBy(viewpoint);
    if (index && this.aim(viewpoint, at)) index.search(this.ray);
    // A node is in the index of its main camera alone, but a minimap shows it too.
    this.inOtherIndex = true;
    for (let i = 0; isCamera && i < activeCameras.length; i++) {
      const other = activeCameras[i];
      if (other === viewpoint || !(other.visibility & viewpoint.visibility)) continue;
      const shared = this.index.rectanglesSeenBy(other);
      if (shared && this.aim(viewpoint, at)) shared.search(this.ray);
    }
    this.inOtherIndex = false;
    this.closeStage(byDrawingOrder);
  }

  /** Only what lies between the near and far planes is drawn, so only that is hit. */
  private searchShapes(viewpoint: Viewpoint, at: Point): void {
    const { lens, ray } = this;
    const shapes = this.index.currentShapes();
    if (!this.aim(viewpoint, at)) return;
    const slant = Vec3.dot(ray.d, Vec3.transformQuat(this.point, Vec3.FORWARD, lens.rotation));
    this.offset = lens.orthographic ? 0 : lens.near / slant;
    this.bestDistance = (lens.far - lens.near) / slant;
    Vec3.scaleAndAdd(ray.o, ray.o, ray.d, this.offset);
    shapes.search(ray);
    this.closeStage(byDistance);
  }

  private closeStage(order: (a: Hit, b: Hit) => number): void {
    const { found, all } = this;
    if (!found) return;
    for (const hit of [...found.values()].sort(order))
      if (!all.has(hit.node)) all.set(hit.node, hit);
    found.clear();
  }

  private listens(node: Node): boolean {
    if (this.only) return node === this.only;
    const listening = this.kind === 'mouse' ? listensToMouse(node) : node.touchEnabled;
    return listening && !areEventsPaused(node);
  }

  private tryRectangle(node: Node): void {
    const { ray, best } = this;
    const ui = uiTransformOf(node);
    if (!ui || !(node.layer & this.visibility) || !this.listens(node)) return;
    if (this.inOtherIndex && !isMatchedByLayer(node)) return;
    if (best && compareTreeOrder(node, best) < 0) return;
    const distance = intersectRectangle(ui, ray, Infinity, this.normal);
    if (distance < 0 || !isInteractive(node)) return;
    if (!passesClips(node, Vec3.scaleAndAdd(this.point, ray.o, ray.d, distance))) return;
    if (this.kind !== 'w3c' || this.isInsideAncestors(node)) this.accept(node, distance);
  }

  private isInsideAncestors(node: Node): boolean {
    for (let above = node.parent; above; above = above.parent) {
      const ui = uiTransformOf(above);
      if (!ui?.width || !ui.height) continue;
      if (intersectRectangle(ui, this.ray, Infinity, this.point) < 0) return false;
    }
    return true;
  }

  private tryShape(shape: HitShape): void {
    if (!(shape.node.layer & this.visibility)) return;
    let node: Node | null = shape.node;
    while (node && (uiTransformOf(node) || !this.listens(node))) {
      node = shape.countsForOwnNodeOnly ? null : node.parent;
    }
    if (!node || !isInteractive(shape.node)) return;
    const distance = shape.__intersectRay(this.ray, this.bestDistance + TIE, this.normal);
    if (distance < 0) return;
    // The tree breaks a tie, so that the answer does not depend on the state of the index.
    const tie = this.best && distance > this.bestDistance - TIE;
    if (tie && compareTreeOrder(node, this.best as Node) <= 0) return;
    this.accept(node, distance);
    if (this.best) this.index.currentShapes().shorten(distance + TIE);
  }

  private accept(node: Node, distance: number): void {
    const { found, ray, offset } = this;
    if (found) {
      if ((found.get(node)?.distance ?? Infinity) <= distance + offset) return;
      const point = Vec3.scaleAndAdd(new Vec3(), ray.o, ray.d, distance);
      found.set(node, new Hit(node, point, this.normal.clone(), distance + offset));
      return;
    }
    this.best = node;
    this.bestDistance = distance;
    Vec3.copy(this.bestNormal, this.normal);
  }
}

/** Distances that are closer than this count as equal. */
const TIE = 1e-9;

function byDrawingOrder(a: Hit, b: Hit): number {
  return compareTreeOrder(b.node, a.node);
}

function byDistance(a: Hit, b: Hit): number {
  return Math.abs(a.distance - b.distance) < TIE ? byDrawingOrder(a, b) : a.distance - b.distance;
}

export function isOnCanvas({ x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x <= viewMetrics.pixelWidth && y <= viewMetrics.pixelHeight;
}
