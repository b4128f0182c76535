/** An object of a library that is absent. It takes every call and write, and counts as 0 or as empty. */
export function inert(): object {
  const members = new Map<string | symbol, unknown>([
    [Symbol.toPrimitive, () => 0],
    [Symbol.iterator, () => [].values()],
    ['length', 0],
    ['then', undefined],
    // A script may follow these until they end.
    ['parent', null],
    ['next', null],
  ]);
  return new Proxy(function () {}, {
    apply: inert,
    construct: inert,
    get(target, key) {
      if (key === 'prototype') return target.prototype as unknown;
      if (typeof key === 'string' && !members.has(key)) members.set(key, inert());
      return members.get(key);
    },
    set: (_, key, value) => !!members.set(key, value),
  });
}

/** Gives a class methods that only return a result, by default null. */
export function ignoring(names: string, result: () => unknown = () => null) {
  return ({ prototype }: { prototype: object }): void => {
    for (const name of names.trim().split(/\s+/))
      Object.defineProperty(prototype, name, { value: result, writable: true, configurable: true });
  };
}
