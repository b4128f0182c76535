import type { Node } from '@copra/core';
import { copyWorldMatrix, worldData, worldOffset } from '@copra/core/internal';
import type { AABB } from '@copra/core/internal';
import { InstancedBufferAttribute, InstancedMesh, Mesh, Sphere } from 'three';
import type { Material } from '../assets/material';
import type { Pass } from '../assets/pass';
import type { Geometry } from './geometries';
import { GpuArray } from './gpu-array';
import { Shared } from './shared';
import type { Surface } from './surfaces/surface';

/** One pass over one sub-mesh of one MeshRenderer. */
export interface Part {
  readonly material: Material;
  readonly pass: Pass;
  readonly draw: Draw;
  readonly isSkinned: boolean;
  /** Its place among the draw's instances. */
  slot: number;
  readonly next: Part | null;
}

/** One draw call: a three.js mesh, and the parts that it shows. */
export abstract class Draw extends Shared {
  abstract readonly object: Mesh;
  layer = 0;
  /** Its place in the list of draws. */
  index = 0;

  constructor(
    readonly geometry: Geometry,
    readonly surface: Surface,
    private readonly onDispose: (draw: Draw) => void,
  ) {
    super();
  }

  abstract place(part: Part, node: Node): void;
  add?(part: Part): void;
  remove?(part: Part): void;
  tint?(part: Part): void;
  /** Runs once per frame, after all changes. */
  flush?(): void;

  dispose(): void {
    this.onDispose(this);
  }
}

/** A part on its own, which three can sort by distance. */
export class SingleDraw extends Draw {
  readonly object = new Mesh(this.geometry.three, this.surface.three);

  place(_part: Part, node: Node): void {
    copyWorldMatrix(node, this.object.matrixWorld.elements);
  }
}

const MIN_CAPACITY = 4;
/** Bounds only grow as instances move. They are measured again after this many moves per instance. */
const MOVES_PER_MEASURE = 16;

/** The parts that share a geometry, a surface and their settings, drawn as instances. */
export class InstancedDraw extends Draw {
  readonly object = new InstancedMesh(this.geometry.three, this.surface.three, 0);
  private readonly parts: Part[] = [];
  private readonly sphere = (this.object.boundingSphere = new Sphere());
  /** The lowest and highest corners of the instances' origins, then their greatest squared scale. */
  private readonly bounds = new Float64Array(7);
  private readonly matrices = new GpuArray(Float32Array, 16, 0, InstancedBufferAttribute);
  private readonly colors = new GpuArray(Float32Array, 3, 0, InstancedBufferAttribute);
  private capacity = 0;
  private moves = 0;
  private readonly flip: number;

  /**
   * @param mirrored three turns the faces of a whole object only. So a mirrored batch is mirrored
   * itself, and its instances are mirrored back.
   */
  constructor(
    geometry: Geometry,
    surface: Surface,
    onDispose: (draw: Draw) => void,
    mirrored: boolean,
  ) {
    super(geometry, surface, onDispose);
    this.flip = mirrored ? -1 : 1;
    this.object.matrixWorld.makeScale(this.flip, 1, 1);
    this.resize(MIN_CAPACITY);
    this.measure();
  }

  override add(part: Part): void {
    if (this.parts.length === this.capacity) this.resize(this.capacity * 2);
    part.slot = this.parts.push(part) - 1;
    this.matrices.array[part.slot * 16 + 15] = 1;
    this.tint(part);
  }

  override remove({ slot }: Part): void {
    const last = this.parts.pop() as Part;
    this.moves += MOVES_PER_MEASURE;
    if (last.slot === slot) return;
    this.matrices.move(last.slot, slot);
    this.colors.move(last.slot, slot);
    this.parts[(last.slot = slot)] = last;
  }

  place({ slot }: Part, node: Node): void {
    const world = worldData(node);
    const { array } = this.matrices;
    const { flip } = this;
    const start = slot * 16;
    for (let from = worldOffset(node), to = start; to < start + 16; from += 3, to += 4) {
      array[to] = world[from] * flip;
      array[to + 1] = world[from + 1];
      array[to + 2] = world[from + 2];
    }
    this.matrices.touch(slot, 1);
    this.enclose(start);
    this.moves++;
  }

  /**
   * Places a skinned part. Its shader reads only the matrix's last row, so the other rows describe
   * its bounds.
   */
  pose({ slot }: Part, { center, halfExtents }: AABB, firstJoint: number): void {
    const { array } = this.matrices;
    const start = slot * 16;
    array[start] = halfExtents.length() / (this.geometry.reach || 1);
    array[start + 3] = firstJoint;
    array[start + 7] = this.flip;
    array[start + 12] = center.x * this.flip;
    array[start + 13] = center.y;
    array[start + 14] = center.z;
    this.matrices.touch(slot, 1);
    this.enclose(start);
    // A character leaves its old bounds behind, so they are measured in each frame.
    this.moves += MOVES_PER_MEASURE * this.parts.length;
  }

  override tint({ slot, pass }: Part): void {
    this.surface.writeTint(pass, this.colors.array, slot * 3);
    this.colors.touch(slot, 1);
  }

  override flush(): void {
    const { bounds, sphere } = this;
    const count = (this.object.count = this.parts.length);
    if (count === 0) return;
    if (count * 8 < this.capacity) this.resize(Math.max(MIN_CAPACITY, count * 2));
    this.matrices.flush(count);
    this.colors.flush(count);
    if (this.moves >= count * MOVES_PER_MEASURE) this.measure();
    const x = (bounds[3] - bounds[0]) / 2;
    const y = (bounds[4] - bounds[1]) / 2;
    const z = (bounds[5] - bounds[2]) / 2;
    sphere.center.set(bounds[0] + x, bounds[1] + y, bounds[2] + z);
    sphere.radius = Math.sqrt(x * x + y * y + z * z) + this.geometry.reach * Math.sqrt(bounds[6]);
  }

  override dispose(): void {
    this.object.dispose();
    super.dispose();
  }

  private enclose(at: number): void {
    const { bounds } = this;
    const { array } = this.matrices;
    // The sum of all nine squares is at least the square of any stretch, sheared or not.
    let squares = 0;
    for (let axis = 0; axis < 3; axis++) {
      const origin = array[at + 12 + axis];
      if (origin < bounds[axis]) bounds[axis] = origin;
      if (origin > bounds[axis + 3]) bounds[axis + 3] = origin;
      const a = array[at + axis];
      const b = array[at + 4 + axis];
      const c = array[at + 8 + axis];
      squares += a * a + b * b + c * c;
    }
    if (squares > bounds[6]) bounds[6] = squares;
  }

  private measure(): void {
    this.bounds.fill(Infinity, 0, 3).fill(-Infinity, 3, 6).fill(0, 6);
    for (let slot = 0; slot < this.parts.length; slot++) this.enclose(slot * 16);
    this.moves = 0;
  }

  private resize(capacity: number): void {
    this.object.dispose();
    this.capacity = capacity;
    this.matrices.resize(capacity);
    this.colors.resize(capacity);
    this.object.instanceMatrix = this.matrices.attribute as InstancedBufferAttribute;
    this.object.instanceColor = this.colors.attribute as InstancedBufferAttribute;
  }
}
