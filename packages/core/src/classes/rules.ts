// What the fields of built-in components accept. A rule checks a value, and gives an inspector its
// type and range. It neither copies nor interpolates.
import type { AbstractConstructor } from '../base/types';
import { Color, Size, Vec2, Vec3 } from '../math';
import { CCBoolean, CCFloat, CCInteger, CCString } from './primitive-types';

export interface Rule {
  /** What `@property` would be given: a class, an enum, a primitive type, or one in an array. */
  readonly type: unknown;
  readonly min?: number;
  readonly max?: number;
  /** The words after "must be" in a message. */
  readonly expected: string;
  /** A second sentence for the message, which says what to do instead. */
  readonly fix?: string;
  accepts(value: unknown): boolean;
  /** Turns an accepted value into the one to store. */
  convert?(value: never): unknown;
  /** What a tolerant game takes for a value that is not accepted. Undefined keeps the old value. */
  repair?(value: unknown): unknown;
}

export interface NumberLimits {
  min?: number;
  max?: number;
  /** A lower limit that is itself not allowed. */
  above?: number;
  whole?: boolean;
  /** Takes the nearest limit for a number beyond it, also in a strict game. */
  clamps?: boolean;
  /** Lets a tolerant game keep a finite number beyond the limits, as Cocos does. */
  keeps?: boolean;
  fix?: string;
}

function describeLimits({ min, max, above, whole, clamps }: NumberLimits): string {
  const kind = whole ? 'a whole number' : 'a finite number';
  if (clamps || (min ?? max ?? above) === undefined) return kind;
  let range = `from ${min} to ${max}`;
  if (above !== undefined)
    range = `above ${above}${max === undefined ? '' : ` and at most ${max}`}`;
  else if (max === undefined) range = whole ? `above ${min! - 1}` : `${min} or more`;
  else if (min === undefined) range = `${max} or less`;
  return whole ? `${kind} ${range}` : range;
}

/** A number that a script wrote as text counts as that number. Anything else gives NaN. */
export function toNumber(value: unknown): number {
  const isNumeric = typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
  return isNumeric ? Number(value) : NaN;
}

/** A finite number. A tolerant game converts text, and clamps to `min` and `max`. */
export function number(limits: NumberLimits = {}): Rule {
  const { min = -Infinity, max = Infinity, above = -Infinity, whole, clamps, keeps } = limits;
  const clamp = (value: number): number => Math.min(max, Math.max(min, value));
  const accepts = (value: unknown): boolean =>
    typeof value === 'number' &&
    (whole ? Number.isInteger(value) : Number.isFinite(value)) &&
    (clamps || (value >= min && value <= max && value > above));
  return {
    type: whole ? CCInteger : CCFloat,
    min: limits.min ?? limits.above,
    max: limits.max,
    expected: describeLimits(limits),
    fix: limits.fix,
    accepts,
    convert: clamps ? clamp : undefined,
    repair(given) {
      const value = whole ? Math.trunc(toNumber(given)) : toNumber(given);
      if (keeps && Number.isFinite(value)) return value;
      return accepts(clamp(value)) ? clamp(value) : undefined;
    },
  };
}

export const finite = /* @__PURE__ */ number();
export const nonNegative = /* @__PURE__ */ number({ min: 0 });
export const positive = /* @__PURE__ */ number({ above: 0 });
export const fraction = /* @__PURE__ */ number({ min: 0, max: 1 });

/** Any value, by whether it is truthy. */
export const flag: Rule = {
  type: CCBoolean,
  expected: 'true or false',
  accepts: () => true,
  convert: Boolean,
};

/** Any value, as text. Null and undefined give the empty text. */
export const text: Rule = {
  type: CCString,
  expected: 'text',
  accepts: () => true,
  convert: (value: unknown) => String(value ?? ''),
};

/** 32 bits, signed or not. */
export const bits: Rule = {
  type: CCInteger,
  expected: 'a 32-bit mask',
  accepts: (value) => typeof value === 'number' && (value === (value | 0) || value === value >>> 0),
};

/** A member of a numeric enum. */
export function oneOf(members: Record<number, string>): Rule {
  const names = Object.values(members).filter((name) => typeof name === 'string');
  return {
    type: members,
    expected: `one of ${names.join(', ')}`,
    accepts: (value) => typeof value === 'number' && value in members,
  };
}

/** An instance of a class, or null. The name is passed because a minifier renames classes. */
export function optional(type: AbstractConstructor, className: string): Rule {
  return {
    type,
    expected: `a ${className} or null`,
    accepts: (value) => value === null || value === undefined || value instanceof type,
    convert: (value: unknown) => value ?? null,
  };
}

/** An array whose items all follow a rule. */
export function listOf(item: Rule): Rule {
  return {
    type: [item.type],
    expected: `a list in which each item is ${item.expected}`,
    accepts: (value) => Array.isArray(value) && value.every((each) => item.accepts(each)),
  };
}

/** A value type, or a plain object with its members, each of which follows a rule. */
export function parts(
  type: object,
  expected: string,
  keys: readonly string[],
  part = finite,
): Rule {
  return {
    type,
    expected,
    fix: part.fix,
    accepts(value) {
      if (typeof value !== 'object' || value === null) return false;
      for (let i = 0; i < keys.length; i++) {
        if (!part.accepts((value as Record<string, unknown>)[keys[i]])) return false;
      }
      return true;
    },
    repair(value) {
      if (typeof value !== 'object' || value === null) return undefined;
      // A Vec2 that is passed for a Vec3 has no z.
      const read = (key: string): unknown => Reflect.get(value, key) ?? (key === 'z' ? 0 : NaN);
      const entries = keys.map((key) => [key, part.repair?.(read(key))]);
      return entries.some(([, each]) => each === undefined)
        ? undefined
        : Object.fromEntries(entries);
    },
  };
}

export const color = /* @__PURE__ */ parts(Color, 'a Color', ['r', 'g', 'b', 'a']);
export const vec2 = /* @__PURE__ */ parts(Vec2, 'a finite Vec2', ['x', 'y']);
export const vec3 = /* @__PURE__ */ parts(Vec3, 'a finite Vec3', ['x', 'y', 'z']);
export const size = /* @__PURE__ */ parts(
  Size,
  'a Size whose sides are finite and 0 or more',
  ['width', 'height'],
  /* @__PURE__ */ number({ min: 0, keeps: true }),
);
