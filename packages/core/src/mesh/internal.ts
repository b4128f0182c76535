export { visitTrianglesIn } from './triangles-in-box';
export { raycastMesh } from './raycast-mesh';
export { meshEdits } from './mesh';
export { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, SHADER_NAMES } from './mesh-data';
export { encodeMesh, meshLoader } from './mesh-file';
export { MeshShapes } from './morph';
export type { Displacements, MorphData, MorphedPart } from './morph';
