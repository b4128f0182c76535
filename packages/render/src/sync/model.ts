import type { Mesh, Node } from '@copra/core';
import { worldData, worldOffset } from '@copra/core/internal';
import type { ChangeQueue, Watch } from '@copra/core/internal';
import type { MeshRenderer } from '../components/mesh-renderer';
import type { Part } from './draws';
import type { JointRange } from './joint-texture';

/** What is drawn for one MeshRenderer. */
export class Model {
  readonly node: Node;
  readonly watch: Watch<Model>;
  parts: Part | null = null;
  /** The sub-meshes that the parts were made from. */
  subMeshes: Mesh['subMeshes'] | null = null;
  joints: JointRange | null = null;
  shown = false;
  mirrored = false;

  constructor(
    readonly renderer: MeshRenderer,
    queue: ChangeQueue<Model>,
  ) {
    this.node = renderer.node;
    this.watch = renderer.__watch = queue.watch(renderer.node, this);
  }
}

export function isMirrored(node: Node): boolean {
  const m = worldData(node);
  const at = worldOffset(node);
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) +
      m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8]) +
      m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6]) <
    0
  );
}
