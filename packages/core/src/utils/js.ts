// The `js` namespace: the helpers of Cocos's that scripts use.
export {
  getClassByName,
  classNameOf as getClassName,
  setClassAlias,
  setClassName,
  unregisterClass,
} from '../classes/class-registry';
export * as array from './js-array';
export * from './js-object';
