export { effectLoader } from '../effects/effect-asset';
