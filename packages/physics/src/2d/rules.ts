// What 2D physics accepts. The limit keeps every product that the solver computes finite.
import { Vec2 } from '@copra/core';
import { number, parts } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';
import { LIMIT } from '../checks';

function limited(min: number, expected: string): Rule {
  return { ...number({ min, max: LIMIT }), expected };
}

export const quantity = /* @__PURE__ */ limited(-LIMIT, 'a finite number within ±1e12');
export const amount = /* @__PURE__ */ limited(0, 'a number from 0 to 1e12');
export const vector = /* @__PURE__ */ parts(
  Vec2,
  'a vector of finite numbers within ±1e12',
  ['x', 'y'],
  quantity,
);
