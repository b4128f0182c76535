// A model file's content as plain data, in glTF's terms. Items refer to each other by index.
import type { ModelTrack } from '../animation/model/encode';
import type { MeshData } from '../mesh/mesh-data';
import type { Displacements } from '../mesh/morph';

export interface ModelData {
  nodes: ModelNode[];
  /** Each scene lists its top nodes. */
  scenes: { name: string; children: number[] }[];
  defaultScene: number;
  meshes: ModelMesh[];
  skins: ModelSkin[];
  materials: ModelMaterial[];
  textures: ModelTexture[];
  images: ModelImage[];
  clips: ModelClip[];
  /** What the file has and this data lacks, such as `NURBS surfaces`. */
  skipped: Set<string>;
}

export interface ModelPose {
  position: number[];
  rotation: number[];
  scale: number[];
}

export interface ModelNode extends ModelPose {
  /** Empty if the file gives none, as are all other names. */
  name: string;
  children: number[];
  mesh?: number;
  skin?: number;
}

export interface ModelMesh {
  name: string;
  parts: { geometry: MeshData; material?: number; shapes?: Displacements[] }[];
  /** For each shape, if it has any. */
  weights?: number[];
  shapeNames?: string[];
}

export interface ModelSkin {
  name: string;
  joints: number[];
  /** 16 numbers per joint, column by column. */
  bindposes: number[];
}

/** How a material uses a texture. */
export interface ModelMap {
  texture: number;
  uvSet: number;
  offset: number[];
  scale: number[];
  /** In radians. */
  rotation: number;
}

/** Its colours are linear. */
export interface ModelMaterial {
  name: string;
  unlit: boolean;
  twoSided: boolean;
  alphaMode: string;
  alphaCutoff: number;
  color: number[];
  emissive: number[];
  emissiveStrength: number;
  metallic: number;
  roughness: number;
  normalStrength: number;
  occlusion: number;
  maps: Partial<
    Record<'color' | 'metallicRoughness' | 'normal' | 'occlusion' | 'emissive', ModelMap>
  >;
}

/** The modes and filters have the names that a `.meta` gives them. */
export interface ModelTexture {
  name: string;
  image: number;
  sampler: Record<'wrapModeS' | 'wrapModeT' | 'minfilter' | 'magfilter' | 'mipfilter', string>;
}

/** It is in the model's file, or in another one. */
export interface ModelImage {
  name: string;
  bytes?: Uint8Array;
  uri?: string;
}

export interface ModelClip {
  name: string;
  duration: number;
  tracks: (Omit<ModelTrack, 'path'> & { node: number })[];
  weightTracks: WeightTrack[];
}

/** The weight of one shape of a node's mesh. A key has one number, or three if it is cubic. */
export interface WeightTrack extends Pick<ModelTrack, 'interpolation' | 'times' | 'values'> {
  node: number;
  shape: number;
}

/** A white material that is not metal. */
export function plainMaterial(name = ''): ModelMaterial {
  return {
    name,
    unlit: false,
    twoSided: false,
    alphaMode: 'OPAQUE',
    alphaCutoff: 0.5,
    color: [1, 1, 1, 1],
    emissive: [0, 0, 0],
    emissiveStrength: 1,
    metallic: 0,
    roughness: 1,
    normalStrength: 1,
    occlusion: 1,
    maps: {},
  };
}

/** Whether a node's mesh moves with the joints of a skin. */
export function isSkinned({ meshes }: ModelData, { mesh, skin }: ModelNode): boolean {
  if (mesh === undefined || skin === undefined) return false;
  return meshes[mesh].parts.some(({ geometry }) => geometry.joints);
}

/** A linear colour channel from 0 to 1 as an sRGB one from 0 to 255. */
export function toSrgbByte(linear: number): number {
  const srgb = linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
  return Math.round(255 * Math.min(1, Math.max(0, srgb)));
}
