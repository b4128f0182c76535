export { look } from '@copra/core/internal';
