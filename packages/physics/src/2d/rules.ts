// What 2D physics accepts. The limit keeps every product that the solver computes finite.
import { Vec2 } from '@copra/core';
import { parts } from '@copra/core/internal';
import { quantity } from '../checks';

export { amount, quantity } from '../checks';

export const vector = /* @__PURE__ */ parts(
  Vec2,
  'a vector of finite numbers within ±1e12',
  ['x', 'y'],
  quantity,
);
