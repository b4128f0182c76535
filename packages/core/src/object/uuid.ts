const numbers = /* @__PURE__ */ new WeakMap<object, number>();
let count = 0;

/** A number that is unique in this realm, given on first need. */
export function numberOf(object: object): number {
  let number = numbers.get(object);
  if (number === undefined) numbers.set(object, (number = ++count));
  return number;
}

export function uuidOf(object: object, kind: string): string {
  return `${kind}.${numberOf(object)}`;
}
