import type { ShaderMaterial } from 'three';
import type { Material } from '../../assets/material';
import type { Pass } from '../../assets/pass';
import type { DrawContext } from '../draw-context';
import { BuiltInSurface } from './built-in-surface';
import type { OwnVertices } from './built-in-surface';

/** Draws vertices of another kind, such as particles, with a Material's colours, picture and states. */
export class ParticleSurface {
  private surface: BuiltInSurface | null = null;
  /** What the surface was made from. A pass replaces these objects when they change. */
  private madeFrom: [Pass, Pass['_state'], Pass['defines']] | null = null;

  constructor(private readonly vertices: OwnVertices) {}

  /** The three.js material for `material`, brought up to date. Call it in each `__place`. */
  update(context: DrawContext, material: Material): ShaderMaterial {
    const pass = material.passes[0];
    const { madeFrom } = this;
    let { surface } = this;
    const isCurrent =
      madeFrom?.[0] === pass && madeFrom[1] === pass._state && madeFrom[2] === pass.defines;
    if (!surface || !isCurrent) {
      this.release();
      const use = {
        material,
        pass,
        instanced: false,
        skinned: false,
        hasColors: true,
        hasTangents: false,
      };
      surface = this.surface = new BuiltInSurface(context, use, this.vertices);
      context.surfaces.keepShader(
        surface,
        `${this.vertices.shader.length} ${JSON.stringify(surface.three.defines)}`,
      );
      this.madeFrom = [pass, pass._state, pass.defines];
    }
    surface.refresh();
    return surface.three;
  }

  /** Call it in `__release`. The next `update` starts again. */
  release(): void {
    this.surface?.dispose();
    this.surface = this.madeFrom = null;
  }
}
