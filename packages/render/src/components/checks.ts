import { js } from '@copra/core';
import type { Color, Component, Vec2 } from '@copra/core';
import { badValue } from '@copra/core/internal';

// Each returns the value that it was given, or throws an error that names the node and the property.

function refuse(owner: Component, name: string, rule: string, value: unknown): RangeError {
  const className = js.getClassName(owner).replace('cc.', '');
  return badValue(owner.node, `${className}.${name}`, rule, value);
}

export function checkFinite(owner: Component, name: string, value: number): number {
  if (!Number.isFinite(value)) throw refuse(owner, name, 'a finite number', value);
  return value;
}

export function checkRange(
  owner: Component,
  name: string,
  value: number,
  min = 0,
  max = Infinity,
): number {
  if (checkFinite(owner, name, value) >= min && value <= max) return value;
  throw refuse(owner, name, max < Infinity ? `from ${min} to ${max}` : `${min} or more`, value);
}

export function checkMember<T>(owner: Component, name: string, type: object, value: T): T {
  if (typeof value === 'number' && value in type) return value;
  const names = Object.values(type).filter((each) => typeof each === 'string');
  throw refuse(owner, name, `one of ${names.join(', ')}`, value);
}

export function checkColor(owner: Component, name: string, value: Readonly<Color>): Color {
  if (!Number.isFinite(value?.r + value?.g + value?.b + value?.a)) {
    throw refuse(owner, name, 'a Color', value);
  }
  return value as Color;
}

export function checkPoint(owner: Component, name: string, value: Readonly<Vec2>): Vec2 {
  if (!Number.isFinite(value?.x + value?.y)) throw refuse(owner, name, 'a finite Vec2', value);
  return value as Vec2;
}
