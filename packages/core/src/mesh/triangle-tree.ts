import type { MeshData } from './mesh-data';

const LEAF_SIZE = 8;
/** Below this depth, nodes split by count, which bounds the depth however triangles are spread. */
const MAX_SPATIAL_DEPTH = 40;

/** A bounding volume hierarchy, stored depth first so that a walk needs no stack. */
export interface TriangleTree {
  /** Six numbers a node: its lowest and its highest corner. */
  boxes: Float32Array;
  /** Three numbers a node: the node after its subtree, and a leaf's range in `triangles`. */
  links: Uint32Array;
  /** Where each triangle starts in the mesh's indices, leaf by leaf. */
  triangles: Uint32Array;
}

const trees = /* @__PURE__ */ new WeakMap<MeshData, TriangleTree>();

/** The first call for a mesh builds the tree. */
export function treeOf(data: MeshData): TriangleTree {
  let tree = trees.get(data);
  if (!tree) trees.set(data, (tree = buildTriangleTree(data)));
  return tree;
}

function buildTriangleTree({ positions, indices }: MeshData): TriangleTree {
  const triangles = new Uint32Array(indices.length / 3).map((_, i) => i * 3);
  const boxes: number[] = [];
  const links: number[] = [];
  // The sum of each triangle's corners, at the triangle's own place in the indices.
  const centers = new Float64Array(indices.length);
  indices.forEach((vertex, i) => {
    for (let axis = 0; axis < 3; axis++)
      centers[i - (i % 3) + axis] += positions[vertex * 3 + axis];
  });

  /** Sorts a range about the middle of its longest side, and returns where the upper part starts. */
  function partition(start: number, end: number): number {
    let axis = 0;
    let longest = 0;
    let middle = -Infinity;
    for (let candidate = 0; candidate < 3; candidate++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = start; i < end; i++) {
        low = Math.min(low, centers[triangles[i] + candidate]);
        high = Math.max(high, centers[triangles[i] + candidate]);
      }
      if (high - low > longest) [axis, longest, middle] = [candidate, high - low, (low + high) / 2];
    }
    let upper = start;
    for (let i = start; i < end; i++) {
      const triangle = triangles[i];
      if (centers[triangle + axis] >= middle) continue;
      triangles[i] = triangles[upper];
      triangles[upper++] = triangle;
    }
    return upper;
  }

  function grow(node: number, values: ArrayLike<number>, offset: number): void {
    for (let axis = 0, i = node * 6; axis < 3; axis++, i++) {
      boxes[i] = Math.min(boxes[i], values[offset + axis]);
      boxes[i + 3] = Math.max(boxes[i + 3], values[offset + axis]);
    }
  }

  function addNode(start: number, end: number, depth: number, parent: number): void {
    const node = links.length / 3;
    const isLeaf = end - start <= LEAF_SIZE;
    boxes.push(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
    links.push(0, start, isLeaf ? end : start);
    if (isLeaf) {
      for (let i = start; i < end; i++) {
        for (let corner = 0; corner < 3; corner++)
          grow(node, positions, indices[triangles[i] + corner] * 3);
      }
    } else {
      let split = depth < MAX_SPATIAL_DEPTH ? partition(start, end) : start;
      if (split === start) split = (start + end) >>> 1;
      addNode(start, split, depth + 1, node);
      addNode(split, end, depth + 1, node);
    }
    links[node * 3] = links.length / 3;
    grow(parent, boxes, node * 6);
    grow(parent, boxes, node * 6 + 3);
  }

  addNode(0, triangles.length, 0, 0);
  return { boxes: new Float32Array(boxes), links: new Uint32Array(links), triangles };
}
