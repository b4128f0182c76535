export function removeAt<T>(array: T[], index: number): void {
  array.splice(index, 1);
}

/** Removes an item by moving the last one into its place. */
export function fastRemoveAt<T>(array: T[], index: number): void {
  if (index < 0 || index >= array.length) return;
  array[index] = array[array.length - 1];
  array.pop();
}

/** Removes the first occurrence, and says whether there was one. */
export function remove<T>(array: T[], value: T): boolean {
  const index = array.indexOf(value);
  if (index >= 0) removeAt(array, index);
  return index >= 0;
}

export function fastRemove<T>(array: T[], value: T): void {
  fastRemoveAt(array, array.indexOf(value));
}

/** Removes and returns the first item that matches. */
export function removeIf<T>(array: T[], matches: (value: T) => boolean): T | undefined {
  const index = array.findIndex(matches);
  return index < 0 ? undefined : array.splice(index, 1)[0];
}

export function removeArray<T>(array: T[], removals: readonly T[]): void {
  for (const value of removals) remove(array, value);
}

export function appendObjectsAt<T>(array: T[], items: readonly T[], index: number): T[] {
  array.splice(index, 0, ...items);
  return array;
}

export function contains<T>(array: readonly T[], value: T): boolean {
  return array.includes(value);
}

export function copy<T>(array: readonly T[]): T[] {
  return array.slice();
}
