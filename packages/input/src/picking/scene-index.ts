import type { Node } from '@copra/core';
import {
  AABB,
  Change,
  ChangeQueue,
  hitShapes,
  pointerTargets,
  uiTransformOf,
  viewpointOf2D,
} from '@copra/core/internal';
import type { HitShape, Viewpoint, Watch } from '@copra/core/internal';
import { RectangleIndex } from './rectangle-index';
import { SpatialIndex } from './spatial-index';

const bounds = /* @__PURE__ */ new AABB();

type NodeEntry = Entry<Node, RectangleIndex>;

class Entry<T, Index extends SpatialIndex<T> = SpatialIndex<T>> {
  slot = -1;
  /** The viewpoint whose index has the node's rectangle. */
  viewpoint: Viewpoint | null = null;
  index: Index | null = null;
  readonly watch: Watch;

  constructor(
    readonly item: T,
    node: Node,
    queue: ChangeQueue<Entry<T, Index>>,
  ) {
    this.watch = queue.watch(node, this);
  }

  moveTo(index: Index | null): void {
    if (index === this.index) return;
    this.index?.remove(this.slot);
    this.index = index;
    if (index) this.slot = index.add(this.item);
  }
}

/**
 * Keeps the rectangles of listening nodes, and all 3D shapes, in spatial indexes. Changes wait in
 * queues until something is picked, and shapes are not even watched until a 3D node listens.
 */
export class SceneIndex {
  private readonly nodeQueue = new ChangeQueue<NodeEntry>(
    Change.Transform | Change.Tree | Change.Size | Change.Appearance,
  );
  private readonly shapeQueue = new ChangeQueue<Entry<HitShape>>(Change.Transform | Change.Shape);
  private readonly nodes = new Map<Node, NodeEntry>();
  private readonly shapes = new Map<HitShape, Entry<HitShape>>();
  private readonly rectangleIndexes = new Map<Viewpoint, RectangleIndex>();
  private readonly shapeIndex: SpatialIndex<HitShape>;
  private rectangles = 0;
  private readonly stopNodes: () => void;
  private stopShapes: (() => void) | undefined;

  /** The callbacks hear what the searches of the indexes find. */
  constructor(
    private readonly visitRectangle: (node: Node) => void,
    visitShape: (shape: HitShape) => void,
  ) {
    this.shapeIndex = new SpatialIndex(visitShape);
    this.stopNodes = pointerTargets.observe({
      added: (node) => this.nodes.set(node, new Entry(node, node, this.nodeQueue)),
      removed: (node) => {
        const entry = this.nodes.get(node) as NodeEntry;
        this.assign(entry, null);
        entry.watch.stop();
        this.nodes.delete(node);
      },
    });
  }

  /** Whether some listening node has no rectangle, and so is hit through shapes. */
  get has3DTargets(): boolean {
    this.nodeQueue.drain(this.updateNode);
    return this.nodes.size > this.rectangles;
  }

  rectanglesSeenBy(viewpoint: Viewpoint): RectangleIndex | undefined {
    this.nodeQueue.drain(this.updateNode);
    return this.rectangleIndexes.get(viewpoint);
  }

  currentShapes(): SpatialIndex<HitShape> {
    this.stopShapes ??= this.watchShapes();
    this.shapeQueue.drain(this.updateShape);
    return this.shapeIndex;
  }

  dispose(): void {
    this.stopNodes();
    this.stopShapes?.();
  }

  private watchShapes(): () => void {
    return hitShapes.observe({
      added: (shape) => this.shapes.set(shape, new Entry(shape, shape.node, this.shapeQueue)),
      removed: (shape) => {
        const entry = this.shapes.get(shape) as Entry<HitShape>;
        entry.moveTo(null);
        entry.watch.stop();
        this.shapes.delete(shape);
      },
    });
  }

  private readonly updateNode = (entry: NodeEntry, changes: number): void => {
    const node = entry.item;
    if (changes !== Change.Transform) {
      const ui = uiTransformOf(node);
      this.assign(entry, ui && viewpointOf2D(node));
      if (ui) entry.index?.measure(entry.slot, ui);
    }
    entry.index?.follow(entry.slot, node);
  };

  private readonly updateShape = (entry: Entry<HitShape>): void => {
    entry.moveTo(entry.item.getWorldBounds(bounds) ? this.shapeIndex : null);
    entry.index?.place(entry.slot, bounds);
  };

  private assign(entry: NodeEntry, viewpoint: Viewpoint | null): void {
    const { rectangleIndexes: indexes } = this;
    const { viewpoint: old } = entry;
    if (viewpoint === old) return;
    if (viewpoint && !indexes.has(viewpoint)) {
      indexes.set(viewpoint, new RectangleIndex(this.visitRectangle));
    }
    entry.viewpoint = viewpoint;
    entry.moveTo((viewpoint && indexes.get(viewpoint)) ?? null);
    if (old && indexes.get(old)?.size === 0) indexes.delete(old);
    this.rectangles += Number(viewpoint !== null) - Number(old !== null);
  }
}
