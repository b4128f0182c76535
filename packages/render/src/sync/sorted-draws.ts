// Blended meshes are drawn from back to front. Those that follow each other in that order, and share
// a geometry and a surface, are the instances of one draw call.
import type { Node } from '@copra/core';
import { copyWorldMatrix, worldData, worldOffset } from '@copra/core/internal';
import { Group, InstancedBufferAttribute, InstancedMesh, Mesh, Sphere, Vector4 } from 'three';
import type { Matrix4, Object3D } from 'three';
import { Draw } from './draws';
import type { Part } from './draws';
import type { Geometry } from './geometries';
import { GpuArray } from './gpu-array';
import type { Surface } from './surfaces/surface';

const point = /* @__PURE__ */ new Vector4();
let lastStamp = 0;

/** A part's place in the order. */
class Entry {
  /** It decides between equal depths. */
  readonly id = ++lastStamp;
  /** A new one after each move and each change of colour. */
  stamp = this.id;
  node!: Node;
  /** In the world. */
  readonly sphere = new Sphere();
  depth = 0;
  isRemoved = false;

  constructor(
    readonly part: Part,
    readonly draw: SortedDraw,
    readonly order: number,
  ) {}
}

const compare = (a: Entry, b: Entry): number =>
  a.order - b.order || b.depth - a.depth || a.id - b.id;
const farthestFirst = (a: number, b: number): number => b - a;

/** The blended parts that may share draw calls. Its own object only holds their settings. */
export class SortedDraw extends Draw {
  readonly object = Object.assign(new Mesh(this.geometry.three, this.surface.three), {
    visible: false,
  });
  private readonly entries = new Map<Part, Entry>();

  constructor(
    geometry: Geometry,
    surface: Surface,
    onDispose: (draw: Draw) => void,
    private readonly all: SortedDraws,
  ) {
    super(geometry, surface, onDispose);
  }

  override add(part: Part): void {
    const entry = new Entry(part, this, this.object.renderOrder);
    this.entries.set(part, entry);
    this.all.entries.push(entry);
    this.all.isStale = true;
  }

  override remove(part: Part): void {
    this.touch(part).isRemoved = this.all.hasRemoved = true;
    this.entries.delete(part);
  }

  place(part: Part, node: Node): void {
    const entry = this.touch(part);
    const { center, radius } = this.geometry.three.boundingSphere as Sphere;
    const { x, y, z } = center;
    const m = worldData(node);
    const at = worldOffset(node);
    let squares = 0;
    for (let i = at; i < at + 9; i++) squares += m[i] * m[i];
    entry.node = node;
    entry.sphere.radius = radius * Math.sqrt(squares);
    entry.sphere.center.set(
      m[at] * x + m[at + 3] * y + m[at + 6] * z + m[at + 9],
      m[at + 1] * x + m[at + 4] * y + m[at + 7] * z + m[at + 10],
      m[at + 2] * x + m[at + 5] * y + m[at + 8] * z + m[at + 11],
    );
  }

  override tint(part: Part): void {
    this.touch(part);
  }

  private touch(part: Part): Entry {
    const entry = this.entries.get(part) as Entry;
    entry.stamp = ++lastStamp;
    this.all.isStale = true;
    return entry;
  }
}

/** One draw call, for entries that follow each other. */
class Run {
  readonly object = new InstancedMesh(undefined, undefined, 0);
  private readonly sphere = (this.object.boundingSphere = new Sphere());
  private readonly matrices = new GpuArray(Float32Array, 16, 0, InstancedBufferAttribute);
  private readonly colors = new GpuArray(Float32Array, 3, 0, InstancedBufferAttribute);
  /** The stamp of the entry that each instance was written from. */
  private readonly stamps: number[] = [];

  constructor() {
    this.object.matrixAutoUpdate = this.object.matrixWorldAutoUpdate = false;
  }

  start({ draw, sphere }: Entry): void {
    const { object } = this;
    const settings = draw.object;
    object.geometry = settings.geometry;
    object.material = settings.material;
    object.customDepthMaterial = settings.customDepthMaterial;
    object.castShadow = settings.castShadow;
    object.receiveShadow = settings.receiveShadow;
    object.renderOrder = settings.renderOrder;
    object.count = 0;
    // three sorts by this centre, so the run takes the place of its first entry.
    this.sphere.copy(sphere);
  }

  push({ part, draw, node, sphere, stamp }: Entry): void {
    const { object, matrices, colors } = this;
    const slot = object.count++;
    const reach = this.sphere.center.distanceTo(sphere.center) + sphere.radius;
    if (reach > this.sphere.radius) this.sphere.radius = reach;
    if (this.stamps[slot] === stamp) return;
    this.stamps[slot] = stamp;
    if (slot === matrices.attribute.count) {
      object.dispose();
      matrices.reserve(slot + 1);
      colors.reserve(slot + 1);
      object.instanceMatrix = matrices.attribute as InstancedBufferAttribute;
      object.instanceColor = colors.attribute as InstancedBufferAttribute;
    }
    copyWorldMatrix(node, matrices.array, 16 * slot);
    draw.surface.writeTint(part.pass, colors.array, 3 * slot);
    matrices.touch(slot, 1);
    colors.touch(slot, 1);
  }

  flush(): void {
    this.matrices.flush();
    this.colors.flush();
  }
}

/** Sorts the parts of all SortedDraws for a camera, and joins them into runs. */
export class SortedDraws {
  readonly root = Object.assign(new Group(), { name: 'Blended', matrixAutoUpdate: false });
  readonly entries: Entry[] = [];
  isStale = false;
  hasRemoved = false;
  /** In the order in which they were made, by which three sorts equal depths. */
  private readonly runs: Run[] = [];
  /** The most runs that a camera has needed since the last sweep. */
  private peak = 0;
  private runCount = 0;
  /** What the runs were made for. */
  private mask = 0;
  private lensVersion = NaN;
  /** The depths of the other blended objects, which no run may reach across. */
  private readonly others: number[] = [];
  private hadOthers = false;
  private viewProjection!: Matrix4;

  /**
   * Makes the runs for a view, unless those that it has still fit.
   *
   * @param scene All that the camera draws, with only the objects that it sees visible.
   */
  arrange(scene: Object3D, viewProjection: Matrix4, lensVersion: number, mask: number): void {
    const { others } = this;
    this.viewProjection = viewProjection;
    this.root.visible = false;
    let count = 0;
    for (let i = 0; i < scene.children.length; i++)
      count = this.findOthers(scene.children[i], count);
    this.root.visible = true;
    const isSameView = lensVersion === this.lensVersion && mask === this.mask;
    if (this.isStale || !isSameView || count > 0 || this.hadOthers) {
      others.fill(-Infinity, count);
      if (count > 1) others.sort(farthestFirst);
      if (this.isStale || !isSameView) this.sort();
      this.isStale = false;
      this.hadOthers = count > 0;
      this.lensVersion = lensVersion;
      this.mask = mask;
      this.join(count);
    }
    if (this.runCount > this.peak) this.peak = this.runCount;
  }

  /** Forgets the parts that have gone, and frees the runs that were far from being needed. */
  sweep(): void {
    const { runs } = this;
    this.dropRemoved();
    while (runs.length > 2 * this.peak) {
      runs.pop()?.object.removeFromParent().dispose();
      this.isStale = true;
    }
    this.peak = 0;
  }

  /** Notes depths as three will compute them. @returns The new number of `others`. */
  private findOthers(object: Object3D, count: number): number {
    if (!object.visible) return count;
    const { geometry, material, children } = object as Mesh;
    if (object.matrixWorldAutoUpdate) object.updateWorldMatrix(false, false, true);
    if (material && (Array.isArray(material) || material.transparent)) {
      const bounded = 'boundingSphere' in object ? (object as InstancedMesh) : geometry;
      if (!bounded.boundingSphere) bounded.computeBoundingSphere();
      const { x, y, z } = (bounded.boundingSphere as Sphere).center;
      point.set(x, y, z, 1).applyMatrix4(object.matrixWorld).applyMatrix4(this.viewProjection);
      this.others[count++] = point.z;
    }
    for (let i = 0; i < children.length; i++) count = this.findOthers(children[i], count);
    return count;
  }

  private dropRemoved(): void {
    if (!this.hasRemoved) return;
    this.hasRemoved = false;
    const { entries } = this;
    let kept = 0;
    for (let i = 0; i < entries.length; i++)
      if (!entries[i].isRemoved) entries[kept++] = entries[i];
    entries.length = kept;
  }

  private sort(): void {
    this.dropRemoved();
    const { entries } = this;
    const m = this.viewProjection.elements;
    let isSorted = true;
    for (let i = 0; i < entries.length; i++) {
      const { x, y, z } = entries[i].sphere.center;
      // Rounded exactly as three's depth is, so that three keeps the order of the runs.
      entries[i].depth = m[2] * x + m[6] * y + m[10] * z + m[14];
      if (i > 0 && isSorted) isSorted = compare(entries[i - 1], entries[i]) < 0;
    }
    if (!isSorted) entries.sort(compare);
  }

  private join(otherCount: number): void {
    const { entries, runs, others } = this;
    let count = 0;
    let last: Entry | null = null;
    let other = 0;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      if ((entry.draw.layer & this.mask) === 0) continue;
      if (entry.order !== last?.order) other = 0;
      let joins = entry.draw === last?.draw;
      if (last && joins && entry.depth < last.depth) {
        while (other < otherCount && others[other] > last.depth) other++;
        joins = !(other < otherCount && others[other] >= entry.depth);
      }
      if (!joins) {
        if (count === runs.length) this.root.add((runs[count] = new Run()).object);
        runs[count++].start(entry);
      }
      runs[count - 1].push((last = entry));
    }
    for (let i = 0; i < runs.length; i++) {
      runs[i].object.visible = i < count;
      runs[i].flush();
    }
    this.runCount = count;
  }
}
