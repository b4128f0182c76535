export { materialLoader } from '../assets/material-loader';
export { skeletonLoader } from '../skinning/skeleton';
