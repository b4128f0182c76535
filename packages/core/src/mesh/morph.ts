import type { IBufferView } from './mesh-buffer';
import type { MeshData } from './mesh-data';

/** How one shape moves the vertices of a part, at weight 1. It lists only the vertices that it moves. */
export interface Displacements {
  vertices: Uint32Array;
  /** x, y and z for each listed vertex. */
  positions: Float32Array;
  normals?: Float32Array;
}

/** The shapes of a mesh, which are also called morph targets or blend shapes. */
export interface MorphData {
  /** For each part of the mesh, its shapes. */
  parts: Displacements[][];
  /** The weight with which each shape starts. A missing one is 0. */
  weights: number[];
  names: string[];
}

/** Cocos's description of a mesh's shapes. The displacements are not in the mesh's `data`. */
export interface Morph {
  /** For each part of the mesh. Null if it has no shapes. */
  subMeshMorphs: ({
    attributes: string[];
    targets: { displacements: IBufferView[] }[];
    weights?: number[];
  } | null)[];
  weights?: number[];
  targetNames?: string[];
}

/** Adds a shape's offsets to the x, y and z of the vertices. */
function displace(
  out: Float32Array,
  vertices: Uint32Array,
  offsets: Float32Array,
  weights: Float64Array,
  shape: number,
): void {
  const weight = weights[shape];
  for (let i = 0, from = 0; i < vertices.length; i++, from += 3) {
    const to = 3 * vertices[i];
    out[to] += weight * offsets[from];
    out[to + 1] += weight * offsets[from + 1];
    out[to + 2] += weight * offsets[from + 2];
  }
}

function longestOf({ positions }: Displacements): number {
  let longest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    longest = Math.max(longest, Math.hypot(positions[i], positions[i + 1], positions[i + 2]));
  }
  return longest;
}

/** One renderer's weights for one part of a mesh, and the vertices that they give. */
export class MorphedPart {
  readonly weights: Float64Array;
  /** The mesh's own part until a weight is first above or below 0, and then a copy that `update` changes. */
  data: MeshData;
  /** After `update`: the farthest that a vertex can have moved. */
  reach = 0;
  /** Set it after a change to `weights`. */
  isStale = true;

  constructor(
    private readonly base: MeshData,
    private readonly shapes: Displacements[],
    private readonly lengths: number[],
    weights: number[],
  ) {
    this.data = base;
    this.weights = Float64Array.from(shapes, (_, i) => weights[i] ?? 0);
  }

  /** Whether `data` is the copy. */
  get isMorphed(): boolean {
    return this.data !== this.base;
  }

  update(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const { base, shapes, weights } = this;
    if (!this.isMorphed) {
      if (weights.every((weight) => weight === 0)) return;
      this.data = { ...base, positions: base.positions.slice(), normals: base.normals?.slice() };
    }
    const { positions, normals } = this.data;
    positions.set(base.positions);
    normals?.set(base.normals!);
    this.reach = 0;
    for (let i = 0; i < shapes.length; i++) {
      if (weights[i] === 0) continue;
      const shape = shapes[i];
      this.reach += Math.abs(weights[i]) * this.lengths[i];
      displace(positions, shape.vertices, shape.positions, weights, i);
      if (normals && shape.normals) displace(normals, shape.vertices, shape.normals, weights, i);
    }
  }
}

/** The shapes that a mesh has. Only the code that loads a mesh imports this class. */
export class MeshShapes {
  private readonly lengths: number[][];

  constructor(
    private readonly data: MorphData,
    private readonly original: readonly MeshData[],
  ) {
    this.lengths = data.parts.map((shapes) => shapes.map(longestOf));
  }

  /** Whether the shapes still apply to a mesh that has been given other parts. */
  fits(parts: readonly MeshData[]): boolean {
    const sizes = (list: readonly MeshData[]) => list.map((it) => it.positions.length).join();
    return sizes(parts) === sizes(this.original);
  }

  describe(): Morph {
    const { parts, weights, names } = this.data;
    const subMeshMorphs = parts.map((shapes) => {
      if (shapes.length === 0) return null;
      const attributes = ['a_position', ...(shapes.some((it) => it.normals) ? ['a_normal'] : [])];
      return { attributes, targets: shapes.map(() => ({ displacements: [] })) };
    });
    return { subMeshMorphs, weights: [...weights], targetNames: [...names] };
  }

  /** The state of one renderer. */
  instantiate(parts: readonly MeshData[]): MorphedPart[] {
    const { data, lengths } = this;
    return parts.map((part, i) => new MorphedPart(part, data.parts[i], lengths[i], data.weights));
  }
}
