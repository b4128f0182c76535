export { audioPlugin } from './plugin';
