// Creator can repack a model with gltfpack, after which its `.meta` and its scenes refer to the packed file.
import { Mat4, Mesh } from '@copra/core';
import type { MeshData } from '@copra/core';
import { isSkinned, morphOf } from '@copra/core/internal';
import { asObject } from '../../files/json';
import type { Meta } from '../importer';
import type { SourceModel } from './source-model';
import { matrixOf } from './tree';

export function usesGltfpack({ userData: { meshOptimizer } }: Meta): boolean {
  const { enable, algorithm } = asObject(meshOptimizer);
  return meshOptimizer === true || (!!enable && algorithm === 'gltfpack');
}

function turnedInsideOut(geometry: MeshData): MeshData {
  return { ...geometry, indices: geometry.indices.slice().reverse() };
}

/**
 * What gltfpack makes of a model in which nothing moves: one unnamed node, whose mesh has one part for
 * each material. Undefined for any other model.
 */
export function packStillModel(model: SourceModel): SourceModel | undefined {
  const { nodes, meshes, scenes, clips } = model;
  const moves =
    clips.length > 0 || meshes.some(morphOf) || nodes.some((it) => isSkinned(model, it));
  if (moves || scenes.length !== 1) return undefined;
  const worlds = new Map<number, Mat4>(scenes[0].children.map((it) => [it, matrixOf(nodes[it])]));
  for (const [index, world] of worlds) {
    for (const child of nodes[index].children)
      worlds.set(child, Mat4.multiply(new Mat4(), world, matrixOf(nodes[child])));
  }
  const merged: { mesh: Mesh; material?: number }[] = [];
  nodes.forEach((node, index) => {
    const world = worlds.get(index);
    if (!world || node.mesh === undefined) return;
    for (const { geometry, material } of meshes[node.mesh].parts) {
      const part = Mesh.fromData([world.determinant() < 0 ? turnedInsideOut(geometry) : geometry]);
      let into = merged.find((it) => it.material === material && it.mesh.validateMergingMesh(part));
      if (!into) merged.push((into = { mesh: new Mesh(), material }));
      into.mesh.merge(part, world);
    }
  });
  const parts = merged.map(({ mesh, material }) => ({ geometry: mesh.subMeshes[0], material }));
  const pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  return {
    ...model,
    nodes: [{ name: '', children: [], mesh: 0, ...pose }],
    scenes: [{ name: scenes[0].name, children: [0] }],
    meshes: [{ name: '', parts }],
    skins: [],
  };
}
