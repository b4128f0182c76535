export { Material } from '../assets/material';
export type { IMaterialInfo, MaterialDefines, MaterialStates } from '../assets/render-state';
export type { MaterialProperty } from '../assets/material-properties';
export { DirectionalLight, Light, SphereLight, SpotLight } from '../components/lights';
export { MeshRenderer } from '../components/mesh-renderer';
export { Object3DMount } from '../components/object-3d-mount';
