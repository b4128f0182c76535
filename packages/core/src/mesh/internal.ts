export { raycastMesh } from './raycast-mesh';
