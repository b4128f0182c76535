export { encodeModelClip } from './clips';
export { readGltf } from './gltf/read-gltf';
export { isSkinned, plainMaterial, toSrgbByte } from './model-data';
export type * from './model-data';
export { computeNormals, packInfluences, withFlatNormals } from './vertices';
export type { Influence } from './vertices';
export { displacementsOf, morphOf, weightTracksOf } from './shapes';
