export * from './2d/internal';
export * from './loaders';
