import type { Node } from '@copra/core';
import {
  AABB,
  Change,
  ChangeQueue,
  hitShapes,
  pointerTargets,
  uiTransformOf,
  viewpointOf2D,
  worldData,
  worldOffset,
} from '@copra/core/internal';
import type { HitShape, Viewpoint, Watch } from '@copra/core/internal';
import { RectangleIndex } from './rectangle-index';
import { SpatialIndex } from './spatial-index';

const bounds = /* @__PURE__ */ new AABB();

const NOT_MOVES = Change.Tree | Change.Size | Change.Appearance | Change.Layer;
/** A node that moves twice within this many searches counts as moving all the time. */
const RESTLESS_WITHIN = 8;
/** Moving nodes are checked for having stopped once in this many searches. */
const REVIEW_PERIOD = 64;

class Entry<T, Index extends SpatialIndex<T> = SpatialIndex<T>> {
  slot = -1;
  index: Index | null = null;
  watch!: Watch;

  constructor(readonly item: T) {}

  moveTo(index: Index | null): void {
    if (index === this.index) return;
    this.index?.remove(this.slot);
    this.index = index;
    if (index) this.slot = index.add(this.item);
  }
}

class NodeEntry extends Entry<Node, RectangleIndex<NodeEntry>> {
  /** The viewpoint whose index has the node's rectangle. */
  viewpoint: Viewpoint | null = null;
  /** Its place among that index's moving rectangles, or -1. */
  place = -1;
  /** The search before which it last moved. */
  movedAt = -RESTLESS_WITHIN;
  /** A digest of its world matrix at the last review. */
  pose = 0;
}

/** A number that changes with the node's world matrix. A clash costs only time. */
function poseOf(node: Node): number {
  const world = worldData(node);
  const at = worldOffset(node);
  return (
    ((world[at] * 3 +
      world[at + 4] * 5 +
      world[at + 9] * 1009 +
      world[at + 10] * 31 +
      world[at + 11]) *
      1024) |
    0
  );
}

/**
 * Keeps the rectangles of listening nodes, and all 3D shapes, in spatial indexes. Changes wait in
 * queues until something is picked, and shapes are not even watched until a 3D node listens.
 */
export class SceneIndex {
  private readonly nodeQueue = new ChangeQueue<NodeEntry>(Change.Transform | NOT_MOVES);
  /** Follows the moving rectangles, whose transforms are read at each search instead. */
  private readonly movingQueue = new ChangeQueue<NodeEntry>(NOT_MOVES);
  private readonly shapeQueue = new ChangeQueue<Entry<HitShape>>(Change.Transform | Change.Shape);
  private readonly nodes = new Map<Node, NodeEntry>();
  private readonly shapes = new Map<HitShape, Entry<HitShape>>();
  private readonly rectangleIndexes = new Map<Viewpoint, RectangleIndex<NodeEntry>>();
  private readonly shapeIndex: SpatialIndex<HitShape>;
  private rectangles = 0;
  private searches = 0;
  private readonly stopNodes: () => void;
  private stopShapes: (() => void) | undefined;

  /** The callbacks receive what the searches of the indexes find. */
  constructor(
    private readonly visitRectangle: (node: Node) => void,
    visitShape: (shape: HitShape) => void,
  ) {
    this.shapeIndex = new SpatialIndex(visitShape);
    this.stopNodes = pointerTargets.observe({
      added: (node) => {
        const entry = new NodeEntry(node);
        entry.watch = this.nodeQueue.watch(node, entry);
        this.nodes.set(node, entry);
      },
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
    return this.nodes.size > this.rectangles;
  }

  /** Takes in the changes of the listening nodes. Each search of all nodes begins with it. */
  update(): void {
    if (++this.searches % REVIEW_PERIOD === 0) this.rectangleIndexes.forEach(this.review);
    this.nodeQueue.drain(this.updateNode);
    this.movingQueue.drain(this.updateMoving);
  }

  rectanglesSeenBy(viewpoint: Viewpoint): RectangleIndex<NodeEntry> | undefined {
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
      added: (shape) => {
        const entry = new Entry(shape);
        entry.watch = this.shapeQueue.watch(shape.node, entry);
        this.shapes.set(shape, entry);
      },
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
      entry.moveTo(this.assign(entry, ui && viewpointOf2D(node)));
      if (ui) entry.index?.measure(entry.slot, ui);
    } else if (entry.index && node.parent && this.searches - entry.movedAt < RESTLESS_WITHIN) {
      entry.moveTo(null);
      return this.follow(entry, this.movingQueue);
    } else {
      entry.movedAt = this.searches;
    }
    entry.index?.follow(entry.slot, node);
  };

  private readonly updateMoving = (entry: NodeEntry): void => {
    const ui = uiTransformOf(entry.item);
    const index = this.assign(entry, ui && viewpointOf2D(entry.item));
    if (ui) index?.moving.set(entry, ui);
  };

  /** Gives the moving rectangles that have stopped their boxes back. */
  private readonly review = ({ moving }: RectangleIndex<NodeEntry>): void => {
    for (let i = moving.movers.length - 1; i >= 0; i--) {
      const entry = moving.movers[i];
      const before = entry.pose;
      if ((entry.pose = poseOf(entry.item)) !== before) continue;
      moving.remove(entry);
      this.follow(entry, this.nodeQueue);
    }
  };

  private follow(entry: NodeEntry, queue: ChangeQueue<NodeEntry>): void {
    entry.watch.stop();
    entry.watch = queue.watch(entry.item, entry);
  }

  private readonly updateShape = (entry: Entry<HitShape>): void => {
    entry.moveTo(entry.item.__getWorldBounds(bounds) ? this.shapeIndex : null);
    entry.index?.place(entry.slot, bounds);
  };

  /** Takes the node out of any other viewpoint's index, and returns the index that it belongs in. */
  private assign(entry: NodeEntry, viewpoint: Viewpoint | null): RectangleIndex<NodeEntry> | null {
    const { rectangleIndexes: indexes } = this;
    const { viewpoint: old } = entry;
    if (viewpoint !== old) {
      const left = old && indexes.get(old);
      if (entry.place >= 0) left?.moving.remove(entry);
      entry.moveTo(null);
      entry.viewpoint = viewpoint;
      if (left && left.size + left.moving.movers.length === 0) indexes.delete(old);
      this.rectangles += Number(viewpoint !== null) - Number(old !== null);
    }
    if (!viewpoint) return null;
    if (!indexes.has(viewpoint)) indexes.set(viewpoint, new RectangleIndex(this.visitRectangle));
    return indexes.get(viewpoint)!;
  }
}
