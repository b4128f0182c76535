const uuids = /* @__PURE__ */ new WeakMap<object, string>();
let count = 0;

/** An id that is unique in this realm, made on first need. */
export function uuidOf(object: object, kind: string): string {
  let uuid = uuids.get(object);
  if (uuid === undefined) uuids.set(object, (uuid = `${kind}.${++count}`));
  return uuid;
}
