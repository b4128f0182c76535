import { badValue } from '../base/errors';
import { refuse } from '../base/strictness';
import type { AbstractConstructor } from '../base/types';
import { setClassAlias, setClassName } from './class-registry';
import { editMetadata } from './metadata';
import type { ClassSettings } from './metadata';
import { noteScriptClass } from '../base/script-scope';

/** A decorator that is written either bare or with one argument. */
type OptionalArgument<T> = ClassDecorator & ((argument?: T) => ClassDecorator);

function optionalArgument<T>(
  apply: (type: AbstractConstructor, argument?: T) => void,
): OptionalArgument<T> {
  return ((first?: T | AbstractConstructor) =>
    typeof first === 'function'
      ? apply(first as AbstractConstructor)
      : (type: AbstractConstructor) => apply(type, first)) as OptionalArgument<T>;
}

function setting(settings: ClassSettings): ClassDecorator {
  return (type) => void Object.assign(editMetadata(type), settings);
}

function flag(key: keyof ClassSettings): OptionalArgument<boolean> {
  return optionalArgument<boolean>((type, on = true) => setting({ [key]: on })(type));
}

/**
 * Registers a class under a name, by default its own. A project's component is named after its
 * file instead, as in Cocos. A later class may take the name over.
 */
export const ccclass = /* @__PURE__ */ optionalArgument<string>((type, name) => {
  const fileName = noteScriptClass(type);
  if (!name) setClassAlias(type, type.name);
  setClassName(name || fileName || type.name, type);
});

/** Makes `addComponent` add these components first, where the node lacks them. */
export function requireComponent(required: object | readonly object[]): ClassDecorator {
  return (type) => {
    const metadata = editMetadata(type);
    metadata.requireComponent = [...(metadata.requireComponent ?? []), ...[required].flat()];
  };
}

/** Orders a class's callbacks among those of others: lower runs first, and the default is 0. */
export function executionOrder(order: number): ClassDecorator {
  if (Number.isFinite(order)) return setting({ executionOrder: order });
  refuse(badValue(null, 'executionOrder', 'a finite number', order));
  return setting({});
}

/** Allows one component of this class, or of a subclass, on a node. */
export const disallowMultiple = /* @__PURE__ */ flag('disallowMultiple');

// Hints for an editor, which `getClassMetadata` gives back.
export const executeInEditMode = /* @__PURE__ */ flag('executeInEditMode');
export const playOnFocus = /* @__PURE__ */ flag('playOnFocus');
export const uniquelyReferenced = /* @__PURE__ */ setting({ uniquelyReferenced: true });
export const menu = (path: string): ClassDecorator => setting({ menu: path });
export const help = (url: string): ClassDecorator => setting({ help: url });
export const icon = (url: string): ClassDecorator => setting({ icon: url });
export const inspector = (url: string): ClassDecorator => setting({ inspector: url });
