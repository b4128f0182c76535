// The `_decorator` namespace.
export * from './class-decorators';
export { boolean, float, integer, property, string, type } from './property-decorators';
