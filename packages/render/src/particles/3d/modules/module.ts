import { Quat } from '@copra/core';
import { field, flag } from '@copra/core/internal';

/** What the particles of one system share during one step. */
export const step = {
  dt: 0,
  /** The system's time, in seconds. */
  time: 0,
  isInWorld: false,
  /** Turns a direction of the space that the particles are not in into theirs. */
  fromOtherSpace: /* @__PURE__ */ new Quat(),
};

/** A part of a particle system that does nothing until it is enabled. */
export class ParticleModule {
  @field(flag) enable = false;
  /** @internal */
  declare _enable: boolean;
}
