import { Vec3 } from '@copra/core';
import type { Component, IVec3Like, Node } from '@copra/core';
import { badValue, pathOf } from '@copra/core/internal';

/** The largest magnitude of any quantity, so that its square fits the solver's 32-bit floats. */
export const LIMIT = 1e12;

type Place = Node | null;

export function isSane(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= LIMIT;
}

export function isSaneVector(value: Readonly<IVec3Like>): boolean {
  return isSane(value.x) && isSane(value.y) && isSane(value.z);
}

export function checkNumber(node: Place, property: string, value: number): number {
  if (isSane(value)) return value;
  throw badValue(node, property, 'a finite number within ±1e12', value);
}

export function checkNotNegative(node: Place, property: string, value: number): number {
  if (checkNumber(node, property, value) >= 0) return value;
  throw badValue(node, property, '0 or more', value);
}

export function checkPositive(node: Place, property: string, value: number, fix?: string): number {
  if (checkNumber(node, property, value) > 0) return value;
  throw badValue(node, property, 'above 0', value, fix);
}

/** The error for a refused vector, which shows its three numbers. */
export function badVector(
  node: Place,
  property: string,
  rule: string,
  value: Readonly<IVec3Like>,
  fix?: string,
): RangeError {
  const isObject = typeof value === 'object' && value !== null;
  return badValue(node, property, rule, isObject ? [value.x, value.y, value.z] : value, fix);
}

export function checkVector(node: Place, property: string, value: Readonly<IVec3Like>): void {
  if (value && isSaneVector(value)) return;
  throw badVector(node, property, 'a vector of finite numbers within ±1e12', value);
}

export function checkDirection(node: Place, property: string, value: Readonly<IVec3Like>): void {
  checkVector(node, property, value);
  if (Vec3.lengthSqr(value) === 0) throw badVector(node, property, 'longer than 0', value);
}

/** Accepts 32 bits, signed or not. */
export function checkBits(node: Place, property: string, value: number): number {
  if (typeof value === 'number' && (value === (value | 0) || value === value >>> 0)) return value;
  throw badValue(
    node,
    property,
    'a 32-bit mask',
    value,
    'Write a group as 1 << n, n being 0 to 31.',
  );
}

export function checkMember(node: Place, property: string, value: number, values: object): void {
  if (typeof value === 'number' && value in values) return;
  const names = Object.keys(values).filter((key) => Number.isNaN(Number(key)));
  throw badValue(node, property, `one of ${names.join(', ')}`, value);
}

/** Returns the component's node, unless the component is destroyed or on none. */
export function checkAlive(component: Component, member: string): Node {
  const { node } = component;
  if (!node) throw new Error(`${member} needs a node. Make the component with node.addComponent.`);
  if (component.isValid) return node;
  throw new Error(
    `${pathOf(node)}: ${member} was used on a destroyed component. Check isValid first.`,
  );
}

/** For a getter that writes into its argument and returns nothing. */
export function checkOut(component: Component, member: string, out: IVec3Like): void {
  const node = checkAlive(component, member);
  if (typeof out === 'object' && out !== null) return;
  throw badValue(node, `the argument of ${member}`, 'a vector to write into', out);
}

/** Copies a vector, and tells whether that may be news: a script can edit `target` and pass it back. */
export function assignVector(target: Vec3, value: Readonly<IVec3Like>): boolean {
  if (value !== target && Vec3.strictEquals(target, value)) return false;
  Vec3.copy(target, value);
  return true;
}
