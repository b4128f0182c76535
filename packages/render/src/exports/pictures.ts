export { SpriteAtlas } from '../assets/sprite-atlas';
