export { materialLoader } from '../assets/material-loader';
export { textureCubeLoader } from '../assets/texture-cube';
export { skeletonLoader } from '../skinning/skeleton';
