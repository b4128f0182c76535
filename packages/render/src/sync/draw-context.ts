import { Lens } from '@copra/core/internal';
import type { WebGLRenderer } from 'three';
import { GeometryCache } from './geometries';
import { JointTexture } from './joint-texture';
import { SceneUniforms } from './scene-uniforms';
import { SurfaceCache } from './surfaces/surface-cache';
import { TextureCache } from './textures';

/** What all that the 3D pass draws shares. It lasts as long as the WebGL context. */
export class DrawContext {
  readonly geometries = new GeometryCache();
  readonly textures = new TextureCache();
  readonly joints: JointTexture;
  readonly scene = new SceneUniforms();
  readonly surfaces: SurfaceCache = new SurfaceCache(this);
  /** The view that is being drawn. */
  lens = new Lens();

  constructor(renderer: WebGLRenderer) {
    this.joints = new JointTexture(renderer);
  }

  /** Frees what nothing draws with any more. */
  sweep(): void {
    this.geometries.sweep();
    this.surfaces.sweep();
    this.textures.sweep();
  }

  dispose(): void {
    this.sweep();
    this.surfaces.dispose();
    this.scene.dispose();
  }
}
