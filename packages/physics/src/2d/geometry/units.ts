import type { IVec2Like } from '@copra/core';
import { PHYSICS_2D_PTM_RATIO } from '../enums';

/** A new point in metres, for one in pixels. */
export function inMetres({ x, y }: Readonly<IVec2Like>): IVec2Like {
  return { x: x / PHYSICS_2D_PTM_RATIO, y: y / PHYSICS_2D_PTM_RATIO };
}
