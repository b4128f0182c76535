import { triangleList } from '../../mesh/geometry-data';
import { checkIndices, checkMeshData, indexTypeFor } from '../../mesh/mesh-data';
import type { MeshData } from '../../mesh/mesh-data';
import type { Displacements } from '../../mesh/morph';
import type { ModelMesh } from '../model-data';
import { displacementsOf } from '../shapes';
import { packInfluences } from '../vertices';
import type { Influence } from '../vertices';
import type { GltfFile } from './gltf-file';
import { itemOf } from './schema';
import type { GltfPrimitive } from './schema';

const TRIANGLES = 4;
/** glTF's modes for triangles, strips and fans, as Cocos numbers them. */
const PRIMITIVE_MODES: Partial<Record<number, number>> = { 4: 7, 5: 8, 6: 9 };

const ATTRIBUTES = [
  ['positions', 'POSITION', 3],
  ['normals', 'NORMAL', 3],
  ['uvs', 'TEXCOORD_0', 2],
  ['uvs1', 'TEXCOORD_1', 2],
  ['tangents', 'TANGENT', 4],
  ['colors', 'COLOR_0', 4],
] as const;

function readInfluences(file: GltfFile, { attributes }: GltfPrimitive, vertexCount: number) {
  const sets: Float64Array[][] = [];
  while (`JOINTS_${sets.length}` in attributes) {
    const names = [`JOINTS_${sets.length}`, `WEIGHTS_${sets.length}`];
    sets.push(names.map((name) => file.numbers(attributes[name]!, 4)));
  }
  if (sets.length === 0) return undefined;
  return packInfluences(vertexCount, (vertex) => {
    const influences: Influence[] = [];
    for (const [joints, weights] of sets) {
      for (let i = 4 * vertex; i < 4 * vertex + 4; i++) influences.push([joints[i], weights[i]]);
    }
    return influences;
  });
}

function readGeometry(file: GltfFile, primitive: GltfPrimitive): MeshData {
  const { attributes, indices, mode = TRIANGLES } = primitive;
  const geometry = {} as MeshData;
  for (const [name, semantic, size] of ATTRIBUTES) {
    const accessor = attributes[semantic];
    if (accessor !== undefined) geometry[name] = new Float32Array(file.numbers(accessor, size));
  }
  const vertexCount = geometry.positions.length / 3;
  const triangles = triangleList({
    positions: geometry.positions,
    indices: indices === undefined ? undefined : file.numbers(indices, 1),
    primitiveMode: PRIMITIVE_MODES[mode],
  });
  checkIndices(triangles, vertexCount);
  geometry.indices = new (indexTypeFor(vertexCount))(triangles);
  checkMeshData(Object.assign(geometry, readInfluences(file, primitive, vertexCount)));
  return geometry;
}

function readShapes(
  file: GltfFile,
  { targets = [] }: GltfPrimitive,
  { positions }: MeshData,
): Displacements[] {
  const read = (accessor: number | undefined) => {
    const offsets = accessor === undefined ? undefined : file.numbers(accessor, 3);
    if (!offsets || offsets.length === positions.length) return offsets;
    throw new Error(`its accessor ${accessor} does not have one offset per vertex`);
  };
  return targets.map(({ POSITION, NORMAL }) =>
    displacementsOf(read(POSITION) ?? new Float32Array(positions.length), read(NORMAL)),
  );
}

export function readMeshes(file: GltfFile, skipped: Set<string>): ModelMesh[] {
  const { meshes = [], nodes = [] } = file.json;
  const nodeWeights = new Map(nodes.filter((it) => it.weights).map((it) => [it.mesh, it.weights]));
  return meshes.map(({ name = '', primitives = [], weights = [], extras }, index) => ({
    name,
    weights: (nodeWeights.get(index) ?? weights).map((it) => (Number.isFinite(it) ? it : 0)),
    shapeNames: Array.isArray(extras?.targetNames) ? extras.targetNames.map(String) : [],
    parts: primitives.flatMap((primitive) => {
      const { mode = TRIANGLES, attributes, material } = primitive;
      if (!(mode in PRIMITIVE_MODES)) skipped.add('points or lines');
      if (!(mode in PRIMITIVE_MODES) || attributes.POSITION === undefined) return [];
      if (material !== undefined) itemOf(file.json.materials, material, 'material');
      const geometry = readGeometry(file, primitive);
      return { geometry, material, shapes: readShapes(file, primitive, geometry) };
    }),
  }));
}
