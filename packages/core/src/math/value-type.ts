/** The base of types that are copied and compared by value. A subclass supplies all three methods. */
export class ValueType {
  /** Makes an independent copy. */
  clone(): ValueType {
    throw missing(this, 'clone');
  }

  /** Returns whether `other` holds the same value. */
  equals(_other: object): boolean {
    throw missing(this, 'equals');
  }

  /** Takes over the value of `other`. */
  set(_other: object): void {
    throw missing(this, 'set');
  }

  toString(): string {
    return JSON.stringify(this);
  }
}

function missing(value: ValueType, method: string): Error {
  return new Error(`${value.constructor.name} extends ValueType, so it must define ${method}().`);
}

/** Prints numbers as `(1.00, 2.50)`. */
export function formatParts(...parts: number[]): string {
  return `(${parts.map((part) => part.toFixed(2)).join(', ')})`;
}
