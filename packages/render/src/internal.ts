// For the sibling packages. It is no part of the public API.
export * from './exports/drawing-2d-internal';
export * from './exports/drawing-3d-internal';
export * from './exports/models-internal';
export * from './exports/pictures-internal';
export * from './exports/text-internal';
