import { Mesh } from '@copra/core';
import type { MorphedPart } from '@copra/core/internal';

/** The weights of one renderer, for the parts that its mesh had when they were made. */
export class Morphing {
  readonly parts: MorphedPart[];
  readonly subMeshes: Mesh['subMeshes'];
  private snapshot: Mesh | null = null;

  /** @param mesh It must have shapes. */
  constructor(private readonly mesh: Mesh) {
    this.subMeshes = mesh.subMeshes;
    this.parts = mesh._shapes!.instantiate(this.subMeshes);
  }

  /** Call it after changing a weight of a part. */
  touch(part: MorphedPart): void {
    part.isStale = true;
    this.snapshot = null;
  }

  /** Brings the vertices up to date. @returns The farthest that any of them can have moved. */
  update(): number {
    let reach = 0;
    for (let i = 0; i < this.parts.length; i++) {
      this.parts[i].update();
      reach = Math.max(reach, this.parts[i].reach);
    }
    return reach;
  }

  /** The mesh in its present shape, for rays. */
  toMesh(): Mesh {
    if (this.update() === 0) return this.mesh;
    return (this.snapshot ??= Mesh.fromData(this.parts.map(({ data }) => data)));
  }
}
