import { Mat4, Quat, Vec3 } from '../../math';
import type {
  ModelClip,
  ModelData,
  ModelNode,
  ModelPose,
  ModelSkin,
  WeightTrack,
} from '../model-data';
import { GltfFile } from './gltf-file';
import type { GltfLibrary, LinkReader } from './gltf-file';
import { readImages, readMaterial, readTextures } from './materials';
import { readMeshes } from './meshes';
import { itemOf } from './schema';
import type { GltfAnimation, GltfDocument, GltfNode } from './schema';

type Track = ModelClip['tracks'][number];

const PROPERTIES: Partial<Record<string, Track['property']>> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
};

const INTERPOLATIONS: Partial<Record<string, Track['interpolation']>> = {
  STEP: 'step',
  CUBICSPLINE: 'cubic',
};

function readPose(source: GltfNode): ModelPose {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = source;
  if (!matrix) return { position: translation, rotation, scale };
  const [r, t, s] = [new Quat(), new Vec3(), new Vec3()];
  Mat4.toSRT(Mat4.fromArray(new Mat4(), matrix), r, t, s);
  return { position: [t.x, t.y, t.z], rotation: [r.x, r.y, r.z, r.w], scale: [s.x, s.y, s.z] };
}

function readNodes(json: GltfDocument): ModelNode[] {
  return (json.nodes ?? []).map((source, index) => {
    const { name = '', children = [], mesh, skin } = source;
    if (mesh !== undefined) itemOf(json.meshes, mesh, 'mesh');
    if (skin !== undefined) itemOf(json.skins, skin, 'skin');
    const pose = readPose(source);
    const numbers = [...pose.position, ...pose.rotation, ...pose.scale];
    if (numbers.length !== 10 || !numbers.every(Number.isFinite)) {
      throw new Error(`its node ${index} has an invalid transform`);
    }
    return { name: String(name), children, mesh, skin, ...pose };
  });
}

/**
 * A file without scenes gets one, with all the nodes that have no parent.
 *
 * @throws Unless each scene is a tree.
 */
function readScenes({ scenes = [] }: GltfDocument, nodes: ModelNode[]): ModelData['scenes'] {
  if (scenes.length === 0) {
    const children = new Set(nodes.flatMap((node) => node.children));
    scenes = [{ nodes: [...nodes.keys()].filter((index) => !children.has(index)) }];
  }
  return scenes.map(({ name = '', nodes: children = [] }) => {
    const placed = new Set<number>();
    const waiting = [...children];
    for (const index of waiting) {
      if (placed.has(index)) throw new Error(`its node ${index} is in the tree twice`);
      placed.add(index);
      for (const child of itemOf(nodes, index, 'node').children) waiting.push(child);
    }
    return { name, children };
  });
}

function readSkins(file: GltfFile): ModelSkin[] {
  return (file.json.skins ?? []).map(({ name = '', joints, inverseBindMatrices }, index) => {
    for (const joint of joints) itemOf(file.json.nodes, joint, 'node');
    const bindposes =
      inverseBindMatrices === undefined
        ? joints.flatMap(() => Mat4.toArray<number[]>([], Mat4.IDENTITY))
        : Array.from(file.numbers(inverseBindMatrices, 16).subarray(0, 16 * joints.length));
    if (bindposes.length < 16 * joints.length || !bindposes.every(Number.isFinite)) {
      throw new Error(`its skin ${index} lacks a valid bind matrix for some joints`);
    }
    return { name, joints, bindposes };
  });
}

/** The file has the weights of all shapes in one track. */
function splitWeights(file: GltfFile, all: Omit<WeightTrack, 'shape'>): WeightTrack[] {
  const { mesh } = itemOf(file.json.nodes, all.node, 'node');
  const primitives = file.json.meshes?.[mesh ?? -1]?.primitives ?? [];
  const count = Math.max(0, ...primitives.map(({ targets = [] }) => targets.length));
  const length = all.times.length * (all.interpolation === 'cubic' ? 3 : 1);
  return Array.from({ length: count }, (_, shape) => {
    const values = Array.from({ length }, (_, i) => all.values[i * count + shape]);
    return { ...all, shape, values };
  });
}

function readClip(
  file: GltfFile,
  { name = '', channels = [], samplers }: GltfAnimation,
): ModelClip {
  let duration = 0;
  const weightTracks: WeightTrack[] = [];
  const tracks = channels.flatMap(({ sampler, target: { node, path } }) => {
    const {
      input,
      output,
      interpolation: mode = '',
    } = itemOf(samplers, sampler, 'animation sampler');
    const interpolation = INTERPOLATIONS[mode] ?? 'linear';
    const times = file.numbers(input, 1);
    duration = Math.max(duration, times.at(-1) ?? 0);
    if (path === 'weights' && node !== undefined) {
      const values = file.numbers(output, 1);
      weightTracks.push(...splitWeights(file, { node, interpolation, times, values }));
    }
    const property = PROPERTIES[path];
    if (!property || node === undefined) return [];
    const values = file.numbers(output, property === 'rotation' ? 4 : 3);
    return { node, property, interpolation, times, values };
  });
  return { name, duration, tracks, weightTracks };
}

/**
 * Reads a glTF or GLB file with its buffers. Linked images are left to the caller.
 *
 * @throws With a cause that continues a sentence about the file. The error has `isUnsupported` if
 * the file is valid.
 */
export async function readGltf(
  library: GltfLibrary,
  bytes: Uint8Array,
  readLink: LinkReader,
): Promise<ModelData> {
  const file = await GltfFile.open(library, bytes, readLink);
  const { json } = file;
  const skipped = new Set<string>();
  const nodes = readNodes(json);
  return {
    nodes,
    scenes: readScenes(json, nodes),
    defaultScene: json.scene ?? 0,
    meshes: readMeshes(file, skipped),
    skins: readSkins(file),
    materials: (json.materials ?? []).map((material) => readMaterial(json, material)),
    textures: readTextures(json),
    images: readImages(file),
    clips: (json.animations ?? []).map((animation) => readClip(file, animation)),
    skipped,
  };
}
