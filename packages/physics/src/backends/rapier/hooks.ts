import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { nativeBody, nativeShape } from './natives';
import type { NativeBody } from './natives';

/** Rapier's flags for its two filters, of contacts and of intersections. */
export const FILTERS: number = 0b011;
/**
 * A hook that calls no JavaScript. Without any, Rapier reuses a pair's contacts over 5 cm of motion,
 * which makes events late. With one on either side it finds them again, which slows the step.
 */
const FRESH_CONTACTS = 0b100;
/** Rapier has 16 group bits. Ours from this one up share it, and the filters distinguish them. */
const SHARED_BIT = 15;

function fold(bits: number): number {
  return (bits & ((1 << SHARED_BIT) - 1)) | (bits >>> SHARED_BIT ? 1 << SHARED_BIT : 0);
}

/** The body's group and mask, as far as Rapier's own bits can hold them. */
export function groupsFor({ group, mask }: Body): number {
  return ((fold(group) << 16) | fold(mask)) >>> 0;
}

export function hooksFor(shape: Shape): number {
  const { body } = shape;
  const needsFilter = body.group >>> SHARED_BIT || nativeShape(shape).skipped?.length;
  return (nativeBody(body).needsFreshContacts ? FRESH_CONTACTS : 0) | (needsFilter ? FILTERS : 0);
}

function skips(shape: Shape, tile: Shape): boolean {
  const { skipped } = nativeShape(shape);
  // A sleeping body does not renew its list.
  if (!skipped || nativeBody(tile.body).movedAt > nativeBody(shape.body).reviewedAt) return false;
  for (let i = 0; i < skipped.length; i++) if (skipped.at(i) === tile) return true;
  return false;
}

/** What the filters answer. */
export function mayTouch(a: Shape, b: Shape): boolean {
  return a.body.meets(b.body) && !skips(a, b) && !skips(b, a);
}

/** Reused contacts are exact for a body that stands still, so only the others need fresh ones. */
export function setFreshContacts(native: NativeBody, areNeeded: boolean): void {
  native.stillSteps = 0;
  if (native.needsFreshContacts === areNeeded) return;
  native.needsFreshContacts = areNeeded;
  const { shapes } = native.body;
  for (let i = 0; i < shapes.length; i++) {
    nativeShape(shapes[i]).collider?.setActiveHooks(hooksFor(shapes[i]));
  }
}
