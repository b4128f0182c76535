import { Color } from 'three';
import type { Texture, WebGLRenderer, WebGLRenderTarget } from 'three';
import { outlineShape } from '../debug/shape-outlines';
import type { Surface, ThreeLayer } from '../surface';
import type { GlTexture } from '../sync/2d/gl-texture';
import { resetRendererState } from '../three-renderer';
import { readThreeTexture } from '../three-surface';

/** An app's canvas, on which Copra draws only its 2D nodes and debug lines, over the app's picture. */
export class HudSurface implements Surface, ThreeLayer {
  readonly gl: WebGL2RenderingContext;
  readonly three = this;
  readonly outlineShape = outlineShape;
  private target: WebGLRenderTarget | null = null;
  private isDepthReversed = false;
  private readonly clearColor = new Color();

  constructor(private readonly renderer: WebGLRenderer) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
  }

  prepare(): void {
    this.target = this.renderer.getRenderTarget();
    this.isDepthReversed = this.renderer.state.buffers.depth.getReversed();
    this.renderer.resetState();
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    const { gl } = this;
    gl.enable(gl.SCISSOR_TEST);
    gl.viewport(x, y, width, height);
    gl.scissor(x, y, width, height);
  }

  clear(): void {
    this.gl.clear(this.gl.STENCIL_BUFFER_BIT);
  }

  readTexture(texture: Texture, out: GlTexture): void {
    readThreeTexture(this.renderer, texture, out);
  }

  finish(): void {
    const { renderer } = this;
    resetRendererState(renderer);
    // This also gives the context the app's viewport and scissor again.
    renderer.setRenderTarget(this.target);
    // three.js does not restore these after a reset, and `renderer.clear()` depends on them.
    renderer.setClearColor(renderer.getClearColor(this.clearColor), renderer.getClearAlpha());
    renderer.state.buffers.depth.setReversed(this.isDepthReversed);
    renderer.state.buffers.depth.setClear(1);
  }

  // The app sizes the canvas, draws the 3D, and owns the renderer.
  resize(): void {}
  draw(): void {}
  drawAmong2D(): void {}
  resume(): void {}
  free(): void {}
  release(): void {}
}
