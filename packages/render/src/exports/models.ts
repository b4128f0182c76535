export { loadModel } from '../assets/load-model';
