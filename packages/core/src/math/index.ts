export * from './members';
export * as math from './members';
export { ValueType } from './value-type';
