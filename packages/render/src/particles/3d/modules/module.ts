import { field, flag } from '@copra/core/internal';

/** A part of a particle system that does nothing until it is enabled. */
export class ParticleModule {
  @field(flag) enable = false;
  /** @internal */
  declare _enable: boolean;
}
