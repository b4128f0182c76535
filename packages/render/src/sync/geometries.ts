import type { MeshData } from '@copra/core';
import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, SHADER_NAMES } from '@copra/core/internal';
import { BufferAttribute, BufferGeometry } from 'three';
import type { Sphere } from 'three';
import { frameStats } from '../frame-stats';
import { Shared, SharedCache } from './shared';

const ARRAYS = [...ATTRIBUTE_NAMES, 'indices'] as const;

/** three's shaders read these attributes under names of their own. */
const THREE_NAMES = {
  a_position: 'position',
  a_normal: 'normal',
  a_texCoord: 'uv',
  a_texCoord1: 'uv1',
  a_color: 'color',
};

/** A sub-mesh on the GPU. */
export class Geometry extends Shared {
  readonly three = new BufferGeometry();
  /** How far its vertices reach from its origin. */
  reach: number;
  /** The radius of its bounding sphere, when it was made. */
  private readonly radius: number;

  /** @param base For vertices that morph targets move: those that they start from. */
  constructor(
    readonly data: MeshData,
    base?: MeshData,
  ) {
    super();
    const { three } = this;
    three.setIndex(new BufferAttribute(data.indices, 1));
    const { attributes } = three;
    for (const name of ATTRIBUTE_NAMES) {
      const values = data[name];
      if (values)
        attributes[SHADER_NAMES[name]] = new BufferAttribute(values, ATTRIBUTE_SIZES[name]);
    }
    for (const [name, alias] of Object.entries(THREE_NAMES)) {
      if (attributes[name]) attributes[alias] = attributes[name];
    }
    if (!data.normals) three.computeVertexNormals();
    attributes.a_normal = attributes.normal;
    // Morph targets widen the sphere of the vertices that they start from.
    const { position } = attributes;
    if (base) attributes.position = new BufferAttribute(base.positions, 3);
    three.computeBoundingSphere();
    attributes.position = position;
    const { center, radius } = three.boundingSphere as Sphere;
    this.radius = radius;
    this.reach = center.length() + radius;
  }

  /** Call it after morph targets have moved the vertices of `data`, each by at most `distance`. */
  morph(distance: number): void {
    const { position, normal } = this.three.attributes;
    const sphere = this.three.boundingSphere as Sphere;
    position.needsUpdate = normal.needsUpdate = true;
    frameStats.uploadedBytes += position.array.byteLength + normal.array.byteLength;
    sphere.radius = this.radius + distance;
    this.reach = sphere.center.length() + sphere.radius;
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
      array.BYTES_PER_ELEMENT === 2
        ? array
        : new Int32Array(array.buffer, array.byteOffset, array.length);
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

  /** The vertices of one renderer, which its morph targets change. */
  findMorphed(data: MeshData, base: MeshData): Geometry {
    return this.get(data) ?? this.add(data, new Geometry(data, base));
  }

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
