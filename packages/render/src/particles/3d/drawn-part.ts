import { Mat4 } from '@copra/core';
import type { Node } from '@copra/core';
import { BufferAttribute, Mesh, Sphere } from 'three';
import type { BufferGeometry } from 'three';
import type { Material } from '../../assets/material';
import type { DrawContext } from '../../sync/draw-context';
import { renderOrderOf } from '../../sync/render-order';
import { ParticleSurface } from '../../sync/surfaces/particle-surface';
import { ParticleSpace } from './rules';

interface Shape {
  positions: ArrayLike<number>;
  uvs?: ArrayLike<number>;
  indices: ArrayLike<number>;
}

const QUAD: Shape = {
  positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0],
  uvs: [0, 1, 1, 1, 0, 0, 1, 0],
  indices: [0, 1, 2, 2, 1, 3],
};

const matrix = /* @__PURE__ */ new Mat4();

/** Gives a geometry the triangles of a shape, which by default is a square of side 1. */
export function fillGeometry<T extends BufferGeometry>(
  geometry: T,
  { positions, uvs, indices } = QUAD,
): T {
  geometry.setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(Float32Array.from(uvs), 2));
  return geometry.setIndex(Array.from(indices));
}

/** A three.js mesh with its surface, whose geometry is replaced when it is too small. */
export class DrawnPart {
  readonly mesh = Object.assign(new Mesh(), { frustumCulled: false, matrixAutoUpdate: false });
  private readonly world = new Float32Array(16);
  private readonly surface: ParticleSurface;
  private readonly centre = new Sphere();

  /** @param shader A vertex shader, which gets the matrix `u_world`. */
  constructor(shader: string, uniforms: Record<string, { value: unknown }> = {}) {
    this.surface = new ParticleSurface({
      shader,
      defines: {},
      uniforms: { ...uniforms, u_world: { value: this.world } },
    });
  }

  setGeometry(geometry: BufferGeometry): void {
    this.mesh.geometry.dispose();
    this.mesh.geometry = Object.assign(geometry, { boundingSphere: this.centre });
  }

  place(
    context: DrawContext,
    owner: { node: Node; priority?: number },
    material: Material,
    space: ParticleSpace,
  ): void {
    owner.node.getWorldMatrix(matrix);
    // Transparent things are sorted by this.
    this.centre.center.set(matrix.m12, matrix.m13, matrix.m14);
    Mat4.toArray(this.world, space === ParticleSpace.World ? Mat4.IDENTITY : matrix);
    this.mesh.material = this.surface.update(context, material);
    this.mesh.renderOrder = renderOrderOf(owner.priority ?? 0, material.passes[0]);
  }

  /** Frees its GPU memory, until it is next drawn. */
  release(): void {
    this.mesh.geometry.dispose();
    this.surface.release();
  }
}
