// The `_decorator` namespace.
export * from './class-decorators';
export * from './property-decorators';
