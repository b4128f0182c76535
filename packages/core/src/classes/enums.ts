const enums = /* @__PURE__ */ new WeakSet<object>();

/** Numbers the members that are -1, and lets each value be looked up for its name. */
function complete<T extends object>(members: T, next: (previous: number) => number): T {
  const table = members as Record<string, unknown>;
  let previous = -1;
  for (const [name, given] of Object.entries(table)) {
    // A TypeScript enum has its reverse entries already.
    if (typeof given !== 'number') continue;
    table[name] = previous = given === -1 ? next(previous) : given;
    if (!(previous in table)) Object.defineProperty(table, previous, { value: name });
  }
  enums.add(members);
  return members;
}

/** Marks an object as an enumeration. A member of -1 gets the number after the one before it. */
export function Enum<T extends object>(members: T): T {
  return complete(members, (previous) => previous + 1);
}

Enum.isEnum = isEnum;
/** The members, by rising value. */
Enum.getList = (members: object): { name: string; value: number }[] =>
  Object.entries(members)
    .flatMap(([name, value]) => (typeof value === 'number' ? { name, value } : []))
    .sort((a, b) => a.value - b.value);

/** Marks an object as a set of bits. A member of -1 gets the bit after the one before it. */
export function BitMask<T extends object>(members: T): T {
  return complete(members, (previous) => (previous > 0 ? previous * 2 : 1));
}

/** Marks a TypeScript `enum` for use as a property's type. */
export function ccenum(members: object): void {
  enums.add(members);
}

export function isEnum(value: object): boolean {
  return enums.has(value);
}
