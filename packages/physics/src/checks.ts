// What physics accepts, on top of core's rules.
import { js, Vec3 } from '@copra/core';
import type { Component, IVec3Like, Node } from '@copra/core';
import { bits, brokenRule, number, parts, pathOf, refuse, toNumber } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';

/** The largest magnitude of any quantity, so that its square fits the solver's 32-bit floats. */
export const LIMIT = 1e12;

export function isSane(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= LIMIT;
}

export function isSaneVector(value: Readonly<IVec3Like>): boolean {
  return isSane(value.x) && isSane(value.y) && isSane(value.z);
}

const isVector = (value: unknown): value is IVec3Like =>
  typeof value === 'object' && value !== null && isSaneVector(value as IVec3Like);

function vary(rule: Rule, changes: Partial<Rule>): Rule {
  return { ...rule, ...changes };
}

export const quantity = /* @__PURE__ */ vary(/* @__PURE__ */ number({ min: -LIMIT, max: LIMIT }), {
  expected: 'a finite number within ±1e12',
  min: undefined,
  max: undefined,
});

export const amount = /* @__PURE__ */ vary(/* @__PURE__ */ number({ min: 0, max: LIMIT }), {
  expected: 'from 0 to 1e12',
  max: undefined,
});

const SWITCH_OFF = 'To switch the collider off, set enabled = false.';

/** A radius or a height. A tolerant game drops its sign, as Cocos does. */
export const extent = /* @__PURE__ */ vary(amount, {
  expected: 'above 0',
  fix: SWITCH_OFF,
  accepts: (value) => isSane(value) && value > 0,
  repair: (value) => amount.repair?.(Math.abs(toNumber(value))),
});

export const vector = /* @__PURE__ */ vary(
  /* @__PURE__ */ parts(Vec3, 'a vector of finite numbers within ±1e12', ['x', 'y', 'z'], quantity),
  { accepts: isVector },
);

export const direction = /* @__PURE__ */ vary(vector, {
  expected: 'a finite vector that is longer than 0',
  accepts: (value) => isVector(value) && Vec3.lengthSqr(value) > 0,
  repair(value) {
    const repaired = vector.repair?.(value);
    return direction.accepts(repaired) ? repaired : undefined;
  },
});

export const boxSize = /* @__PURE__ */ vary(
  /* @__PURE__ */ parts(Vec3, 'above 0 on two sides and not negative', ['x', 'y', 'z'], extent),
  {
    accepts: (value) =>
      isVector(value) &&
      Math.min(value.x, value.y, value.z) >= 0 &&
      Math.sign(value.x) + Math.sign(value.y) + Math.sign(value.z) >= 2,
  },
);

export const groupBits = /* @__PURE__ */ vary(bits, {
  fix: 'Write a group as 1 << n, n being 0 to 31.',
  repair: (value) => (Number.isFinite(toNumber(value)) ? toNumber(value) >>> 0 : undefined),
});

/** A rule that also accepts null, which stands for a value that was never set. */
export function orUnset(rule: Rule): Rule {
  return vary(rule, { accepts: (value) => value === null || rule.accepts(value) });
}

/**
 * Checks an argument. A strict game throws for a bad one. A tolerant game warns, and gets a repaired
 * value, or undefined if the call must do nothing.
 */
export function accept<T>(rule: Rule, value: T, node: Node | null, name: string): T | undefined {
  if (rule.accepts(value)) return value;
  refuse(brokenRule(rule, value, node, name));
  return rule.repair?.(value) as T | undefined;
}

/** Whether a component is on a node and not destroyed. If not, the use of `member` is refused. */
export function isUsable(component: Component, member: string): boolean {
  const { node } = component;
  if (node && component.isValid) return true;
  const name = `${js.getClassName(component).replace(/^cc\./, '')}.${member}`;
  const place = node ? `${pathOf(node)}: ` : '';
  const message = component.isValid
    ? `${name} needs a node. Make the component with node.addComponent.`
    : `${place}${name} was used on a destroyed component. Check isValid first.`;
  refuse(new Error(message));
  return false;
}
