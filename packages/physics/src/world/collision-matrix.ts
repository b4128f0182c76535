import { isInScript, noteRegistration, perGame } from '@copra/core/internal';
import { PhysicsGroup } from '../enums';

/** For each group bit, the mask of the groups that it meets. */
export interface ICollisionMatrix {
  [group: string]: number;
}

/** Empties every row, except that DEFAULT meets itself. */
export function resetMatrix(matrix: ICollisionMatrix): ICollisionMatrix {
  for (let bit = 0; bit < 32; bit++) matrix[2 ** bit] = 0;
  matrix[PhysicsGroup.DEFAULT] = PhysicsGroup.DEFAULT;
  return matrix;
}

export function createMatrix(): ICollisionMatrix {
  const matrix = resetMatrix({});
  // `1 << 31` is negative, and names the same row as 2 ** 31.
  return Object.defineProperty(matrix, 1 << 31, {
    get: () => matrix[2 ** 31],
    set: (mask: number) => (matrix[2 ** 31] = mask),
  });
}

export const currentMatrix = /* @__PURE__ */ perGame(createMatrix);

/** A matrix for scripts. What a script's module sets while it loads holds in each game of a test file. */
export function matrixForScripts(current: () => ICollisionMatrix): ICollisionMatrix {
  if (!isInScript()) return current();
  return new Proxy(current(), {
    set(matrix, group, mask) {
      noteRegistration(() => Reflect.set(current(), group, mask));
      return Reflect.set(matrix, group, mask);
    },
  });
}

/** What the matrix lets `group` meet. Several bits without a row of their own meet what each does. */
export function maskFor(group: number, matrix = currentMatrix()): number {
  const row = matrix[group >>> 0] ?? matrix[group | 0];
  if (row !== undefined) return row;
  let mask = 0;
  for (let bit = 0; bit < 32; bit++) if (group & (1 << bit)) mask |= matrix[2 ** bit];
  return mask >>> 0;
}
