export { raycastMesh } from './raycast-mesh';
export { hitTriangle } from '../geometry/ray-triangle';
export { Triangle } from '../geometry/triangle';
export { look } from '../scene/globals/look';
export { meshEdits } from './mesh';
export { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, SHADER_NAMES } from './mesh-data';
export { encodeMesh, meshLoader } from './mesh-file';
export { rayAABB } from '../geometry/ray-tests';
export { Registry } from '../base/registry';
