export { effectLoader } from '../effects/effect-asset';
export { frameStats } from '../frame-stats';
export { render2dPlugin } from '../plugin-2d';
export type { Render2DOptions } from '../plugin-2d';
export { particleLoader } from '../particles/2d/particle-asset';
