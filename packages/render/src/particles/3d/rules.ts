import { optional } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';

/** An instance of a class, never null. */
export function instanceOf(type: new () => object, className: string): Rule {
  return {
    ...optional(type, className),
    expected: `a ${className}`,
    accepts: (value) => value instanceof type,
  };
}

/** Whether positions and directions are those of the world or of the system's node. */
export enum ParticleSpace {
  World = 0,
  Local = 1,
  /** Acts as `Local`. */
  Custom = 2,
}
