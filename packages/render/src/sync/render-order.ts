import type { Pass } from '../assets/pass';

/** The three.js `renderOrder` of a pass. The renderer's priority counts before the pass's. */
export function renderOrderOf(priority: number, pass: Pass): number {
  return priority + (pass.priority - 128 + pass.passIndex / 64) / 256;
}
