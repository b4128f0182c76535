export { physics2dPlugin } from './plugin';
export type { Physics2DOptions } from './plugin';
