import type { MeshData } from '@copra/core';
import { packInfluences } from '@copra/core/internal';
import type { Influence, ModelMesh } from '@copra/core/internal';
import { BufferAttribute, Matrix3, ShapeUtils, Vector2, Vector3 } from 'three';
import type { Matrix4 } from 'three';
import { numbersOf, textOf } from './fbx-file';
import type { FbxObject, FbxRecord } from './fbx-file';
import type { FbxShape } from './shapes';

/** Gives the index of a corner's value among a layer's values. */
type Lookup = (corner: number, vertex: number, polygon: number) => number;

interface Layer {
  name: 'normals' | 'uvs' | 'uvs1' | 'colors';
  size: number;
  values: number[];
  lookup: Lookup;
}

/** Each attribute, its layer's record, which of those it is, its values, their indices and their size. */
const LAYERS = [
  ['normals', 'LayerElementNormal', 0, 'Normals', 'NormalsIndex', 3],
  ['uvs', 'LayerElementUV', 0, 'UV', 'UVIndex', 2],
  ['uvs1', 'LayerElementUV', 1, 'UV', 'UVIndex', 2],
  ['colors', 'LayerElementColor', 0, 'Colors', 'ColorIndex', 4],
] as const;

function lookupOf(layer: FbxRecord | undefined, indexName: string): Lookup {
  const mapping = textOf(layer, 'MappingInformationType');
  const direct: Lookup =
    mapping === 'ByPolygonVertex'
      ? (corner) => corner
      : mapping === 'ByPolygon'
        ? (_corner, _vertex, polygon) => polygon
        : (_corner, vertex) => (mapping === 'AllSame' ? 0 : vertex);
  const indices =
    textOf(layer, 'ReferenceInformationType') === 'Direct' ? [] : numbersOf(layer, indexName);
  return indices.length > 0
    ? (corner, vertex, polygon) => indices[direct(corner, vertex, polygon)]
    : direct;
}

/** Makes equal values share one index, so that corners can be compared by their indices. */
function withoutRepeats(layer: Layer): Layer {
  const { values, size, lookup } = layer;
  const bits = new Uint32Array(Float32Array.from(values).buffer);
  const firstByHash = new Map<number, number>();
  const firsts = Int32Array.from({ length: values.length / size }, (_, index) => {
    let hash = 0;
    for (let i = 0; i < size; i++) hash = Math.imul(hash ^ bits[index * size + i], 0x9e3779b1) >> 2;
    const first = firstByHash.get(hash);
    if (first === undefined) firstByHash.set(hash, index);
    for (let i = 0; i < size; i++)
      if (bits[first! * size + i] !== bits[index * size + i]) return index;
    return first!;
  });
  return {
    ...layer,
    lookup: (corner, vertex, polygon) => firsts[lookup(corner, vertex, polygon)] ?? -1,
  };
}

function readLayers({ record }: FbxObject): Layer[] {
  return LAYERS.flatMap(([name, type, nth, valueName, indexName, size]) => {
    const layer = record.nodes.filter((child) => child.name === type)[nth];
    const values = numbersOf(layer, valueName);
    if (values.length === 0) return [];
    return withoutRepeats({ name, size, values, lookup: lookupOf(layer, indexName) });
  });
}

/** Three of the polygon's corners for each triangle. A polygon may be concave. */
function triangulate(polygon: number[], points: number[]): number[] {
  if (polygon.length <= 3) return polygon.length === 3 ? [0, 1, 2] : [];
  const corners = polygon.map((vertex) => new Vector3().fromArray(points, 3 * vertex));
  const at = (i: number) => corners[i % corners.length];
  const normal = corners.reduce(
    (sum, each, i) => sum.add(each.clone().cross(at(i + 1))),
    new Vector3(),
  );
  const turn = (a: Vector3, b: Vector3, c: Vector3) =>
    b.clone().sub(a).cross(c.clone().sub(a)).dot(normal);
  if (corners.every((each, i) => turn(each, at(i + 1), at(i + 2)) >= 0)) {
    return polygon.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  }
  const sizes = normal.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const flat = corners.map(
    (each) => new Vector2(each.getComponent((axis + 1) % 3), each.getComponent((axis + 2) % 3)),
  );
  return ShapeUtils.triangulateShape(flat, []).flatMap(([a, b, c]) =>
    turn(corners[a], corners[b], corners[c]) < 0 ? [a, c, b] : [a, b, c],
  );
}

/** The polygons of one material. Corners that agree in every attribute become one vertex. */
class Part {
  readonly indices: number[] = [];
  /** For each vertex: its point, then its index in each layer. */
  private readonly vertices: number[][] = [];
  private readonly byPoint = new Map<number, number[]>();

  /** For each vertex, its index in the file's geometry. */
  get points(): number[] {
    return this.vertices.map(([point]) => point);
  }

  addVertex(key: number[]): number {
    const known = this.byPoint.get(key[0]) ?? [];
    const same = known.find((index) => this.vertices[index].every((value, i) => value === key[i]));
    if (same !== undefined) return same;
    this.byPoint.set(key[0], known);
    known.push(this.vertices.length);
    return this.vertices.push(key) - 1;
  }

  toGeometry(points: number[], layers: Layer[], influences?: Influence[][]): MeshData {
    const { vertices } = this;
    const gather = (values: number[], size: number, column: number) => {
      const gathered = new Float32Array(vertices.length * size);
      vertices.forEach((key, vertex) => {
        for (let i = 0; i < size; i++)
          gathered[vertex * size + i] = values[key[column] * size + i] || 0;
      });
      return gathered;
    };
    const geometry: MeshData = {
      positions: gather(points, 3, 0),
      indices: Uint32Array.from(this.indices),
      ...(influences && packInfluences(vertices.length, (i) => influences[vertices[i][0]] ?? [])),
    };
    layers.forEach(({ name, values, size }, i) => (geometry[name] = gather(values, size, i + 1)));
    return geometry;
  }
}

function applyTransform({ positions, normals, uvs, uvs1 }: MeshData, transform: Matrix4): void {
  new BufferAttribute(positions, 3).applyMatrix4(transform);
  if (normals)
    new BufferAttribute(normals, 3).applyNormalMatrix(new Matrix3().getNormalMatrix(transform));
  // In FBX, v starts at the bottom of a picture.
  for (const set of [uvs, uvs1]) for (let i = 1; set && i < set.length; i += 2) set[i] = 1 - set[i];
}

function readInfluences(clusters: FbxObject[]): Influence[][] {
  const influences: Influence[][] = [];
  clusters.forEach(({ record }, joint) => {
    const weights = numbersOf(record, 'Weights');
    numbersOf(record, 'Indexes').forEach((point, i) =>
      (influences[point] ??= []).push([joint, weights[i]]),
    );
  });
  return influences;
}

/**
 * The triangles of a geometry by material slot, in the order in which its polygons first use the slots.
 *
 * @param slots For each of the node's material slots, the slot that takes its polygons.
 * @param clusters The joints of its skin, if it has one.
 */
export function readGeometry(
  source: FbxObject,
  transform: Matrix4,
  slots: number[],
  clusters: FbxObject[],
  shapes: FbxShape[],
): Map<number, ModelMesh['parts'][number]> {
  const points = numbersOf(source.record, 'Vertices');
  const layers = readLayers(source);
  const slotLayer = source.record.nodes.find(({ name }) => name === 'LayerElementMaterial');
  const slotOf = slotLayer ? lookupOf(slotLayer, 'Materials') : () => 0;
  const isMirrored = transform.determinant() < 0;
  const parts = new Map<number, Part>();
  let polygon: number[] = [];
  let polygonIndex = 0;
  numbersOf(source.record, 'PolygonVertexIndex').forEach((saved, corner) => {
    // The last corner of a polygon is saved with its bits inverted.
    const point = saved < 0 ? ~saved : saved;
    if (3 * point >= points.length)
      throw new Error(`its geometry "${source.name}" lacks vertex ${point}`);
    polygon.push(point);
    if (saved >= 0) return;
    const first = corner + 1 - polygon.length;
    const slot = slots[slotOf(first, polygon[0], polygonIndex)] ?? 0;
    const triangles = triangulate(polygon, points);
    if (triangles.length > 0) {
      const part = parts.get(slot) ?? parts.set(slot, new Part()).get(slot)!;
      const vertices = polygon.map((each, i) =>
        part.addVertex([
          each,
          ...layers.map(({ lookup }) => lookup(first + i, each, polygonIndex)),
        ]),
      );
      for (const i of isMirrored ? triangles.reverse() : triangles) part.indices.push(vertices[i]);
    }
    polygon = [];
    polygonIndex++;
  });
  const influences = clusters.length > 0 ? readInfluences(clusters) : undefined;
  return new Map(
    Array.from(parts, ([slot, part]) => {
      const geometry = part.toGeometry(points, layers, influences);
      applyTransform(geometry, transform);
      const used = part.points;
      return [
        slot,
        { geometry, shapes: shapes.map((it) => it.displace(geometry, used, transform)) },
      ];
    }),
  );
}
