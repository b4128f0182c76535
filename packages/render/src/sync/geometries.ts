import type { MeshData } from '@copra/core';
import { BufferAttribute, BufferGeometry, Sphere } from 'three';
import { Shared, SharedCache } from './shared';

const ARRAYS = ['positions', 'normals', 'uvs', 'colors', 'indices'] as const;

/** A sub-mesh on the GPU. */
export class Geometry extends Shared {
  readonly three = new BufferGeometry();
  /** How far its vertices reach from its origin. */
  readonly reach: number;

  constructor(readonly data: MeshData) {
    super();
    const { three } = this;
    three.setIndex(new BufferAttribute(data.indices, 1));
    three.setAttribute('position', new BufferAttribute(data.positions, 3));
    if (data.uvs) three.setAttribute('uv', new BufferAttribute(data.uvs, 2));
    if (data.colors) three.setAttribute('color', new BufferAttribute(data.colors, 4));
    if (data.normals) three.setAttribute('normal', new BufferAttribute(data.normals, 3));
    else three.computeVertexNormals();
    three.computeBoundingSphere();
    const { center, radius } = three.boundingSphere ?? new Sphere();
    this.reach = center.length() + radius;
  }

  dispose(): void {
    this.three.dispose();
  }
}

function hashOf(data: MeshData): number {
  let hash = 0;
  for (const name of ARRAYS) {
    const array = data[name];
    if (!array) continue;
    const words =
      name === 'indices' ? array : new Int32Array(array.buffer, array.byteOffset, array.length);
    for (let i = 0; i < words.length; i++) {
      hash = Math.imul(hash ^ words[i], 0x9e3779b1) + i;
      hash ^= hash >>> 15;
    }
  }
  return hash;
}

function areEqual(a: MeshData, b: MeshData): boolean {
  return ARRAYS.every((name) => {
    const [left, right = []] = [a[name] ?? [], b[name]];
    return left.length === right.length && left.every((value, i) => value === right[i]);
  });
}

/** Scripts often build the same box for every node, so meshes are shared by their content. */
export class GeometryCache extends SharedCache<Geometry> {
  private readonly known = new WeakMap<MeshData, Geometry>();

  find(data: MeshData): Geometry {
    const known = this.known.get(data);
    if (known && this.get(known.key) === known) return known;
    let key = hashOf(data);
    let found = this.get(key);
    while (found && !areEqual(found.data, data)) found = this.get(++key);
    found ??= this.add(key, new Geometry(data));
    this.known.set(data, found);
    return found;
  }
}
