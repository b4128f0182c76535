import { Component } from '@copra/core';
import { placeholders, warnOnce } from '@copra/core/internal';

/** What JavaScript and test runners ask of any object. A placeholder has none of them. */
const PROBED = /^(then|toJSON|nodeType|\$\$typeof|asymmetricMatch|_.*)$/;

/**
 * Stands for something that a script names but cannot have. The script can still load: it can read
 * members, extend the placeholder, and pass it to a decorator. A call, `new` or a calculation throws.
 *
 * @param explain Gives the error's message for a name such as `sp.Skeleton`.
 */
export function placeholder(name: string, explain: (name: string) => string): object {
  const members = new Map<string, object>();
  const fail = (): never => {
    throw new Error(explain(name));
  };
  const savedClass = () => placeholders.get(name) ?? placeholders.get(`cc.${name}`);
  const hasInstance = (value: unknown): boolean => {
    warnOnce(explain(name));
    const saved = savedClass();
    return saved !== undefined && (value instanceof saved || value === saved.prototype);
  };
  const target = Object.defineProperty(function () {}, 'name', { value: name });
  // `getComponent` takes only component classes.
  Object.setPrototypeOf(target.prototype, Component.prototype);
  const self: object = new Proxy(target, {
    apply: fail,
    construct: fail,
    get(_, key, receiver) {
      if (receiver !== self) return Reflect.get(target, key, receiver);
      if (key === Symbol.toPrimitive) return fail;
      if (key === Symbol.hasInstance) return hasInstance;
      if (typeof key === 'symbol' || key in target || PROBED.test(key))
        return Reflect.get(target, key);
      const constants: unknown = Reflect.get(savedClass() ?? {}, key);
      if (constants) return constants;
      if (!members.has(key)) members.set(key, placeholder(`${name}.${key}`, explain));
      return members.get(key);
    },
  });
  return self;
}

/** The exports of a module that is missing or failed. What it did not define is a placeholder. */
export function failedExports(defined: object, explain: (name: string) => string): object {
  const members = new Map<string, object>();
  const exports: object = new Proxy(
    {},
    {
      get(_, key) {
        if (key === '__esModule') return true;
        if (typeof key === 'symbol' || key === 'then') return undefined;
        if (!members.has(key)) members.set(key, placeholder(key, explain));
        return Reflect.get(defined, key) ?? members.get(key);
      },
      // A default or namespace import reads from a new object that has this prototype.
      getPrototypeOf: () => new Proxy({}, { get: (_, key) => Reflect.get(exports, key) }),
    },
  );
  return exports;
}
