import type { Camera, Color, Node } from '@copra/core';
import type { Lens } from '@copra/core/internal';
import { Color as LinearColor, NoColorSpace, Vector4 } from 'three';
import type { Texture, WebGLRenderer } from 'three';
import { outlineShape } from './debug/shape-outlines';
import { frameStats } from './frame-stats';
import { renderState } from './render-system';
import type { Surface, ThreeLayer } from './surface';
import type { GlTexture } from './sync/2d/gl-texture';
import { Conversion } from './sync/2d/sprite-shader';
import { toLinear } from './sync/colors';
import { freeObject } from './sync/free-object';
import { Pass3D } from './sync/pass-3d';
import { handleOf } from './sync/three-textures';
import { resetRendererState } from './three-renderer';
import type { RendererLease } from './three-renderer';

/** Uploads a texture if it is due, and describes it in `out` for the 2D pass. */
export function readThreeTexture(renderer: WebGLRenderer, texture: Texture, out: GlTexture): void {
  const { isRenderTargetTexture, flipY, premultiplyAlpha, colorSpace } = texture;
  renderer.initTexture(texture);
  out.handle = handleOf(renderer, texture) ?? null;
  out.conversion =
    (isRenderTargetTexture || flipY ? Conversion.Flip : 0) |
    (isRenderTargetTexture || premultiplyAlpha ? 0 : Conversion.Premultiply) |
    (isRenderTargetTexture || colorSpace !== NoColorSpace ? Conversion.Encode : 0);
}

/** A canvas that three.js draws on, with the 2D pass between its draw calls. */
export class ThreeSurface implements Surface, ThreeLayer {
  readonly gl: WebGL2RenderingContext;
  readonly three = this;
  readonly outlineShape = outlineShape;
  private readonly state = renderState();
  private readonly renderer: WebGLRenderer;
  /** Null while the WebGL context is lost. */
  private pass: Pass3D | null;
  private readonly clearColor = new LinearColor();
  /** What three has been given in this frame. Its width is -1 if that is unknown. */
  private readonly viewport = new Vector4(0, 0, -1, -1);

  constructor(private readonly lease: RendererLease) {
    const renderer = (this.renderer = this.state.renderer = lease.renderer);
    this.gl = renderer.getContext() as WebGL2RenderingContext;
    this.pass = new Pass3D(renderer, this.state.scene);
  }

  /** Also undoes the `setSize` and `setPixelRatio` that three.js users call by habit. */
  resize(width: number, height: number): void {
    const { renderer } = this;
    const canvas = renderer.domElement;
    if (canvas.width === width && canvas.height === height && renderer.getPixelRatio() === 1)
      return;
    renderer.setDrawingBufferSize(width, height, 1);
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    const { renderer, viewport: old } = this;
    if (old.x === x && old.y === y && old.z === width && old.w === height) return;
    old.set(x, y, width, height);
    renderer.setViewport(x, y, width, height);
    renderer.setScissor(x, y, width, height);
    renderer.setScissorTest(true);
  }

  clear(color: Readonly<Color> | null, depth: boolean): void {
    if (color) this.renderer.setClearColor(toLinear(color, this.clearColor), color.w);
    this.renderer.clear(color !== null, depth, true);
  }

  release(): void {
    this.lease.release();
  }

  prepare(): void {
    const { renderer, state } = this;
    renderer.info.reset();
    (this.pass ??= new Pass3D(renderer, state.scene)).prepare(state.instancing);
  }

  draw(camera: Camera, lens: Lens): void {
    this.pass?.draw(camera, lens);
  }

  drawAmong2D(node: Node, camera: Camera, lens: Lens): void {
    this.pass?.drawNode(node, camera, lens);
  }

  resume(): void {
    resetRendererState(this.renderer);
    this.viewport.z = -1;
  }

  finish(): void {
    this.renderer.setScissorTest(false);
    this.viewport.z = -1;
    this.pass?.sweep();
    const { render, memory } = this.renderer.info;
    frameStats.drawCalls += render.calls;
    frameStats.triangles += render.triangles;
    frameStats.geometries += memory.geometries;
    frameStats.textures += memory.textures;
  }

  readTexture(texture: Texture, out: GlTexture): void {
    readThreeTexture(this.renderer, texture, out);
  }

  free(): void {
    freeObject(this.state.scene);
    this.pass?.dispose();
    this.pass = null;
  }
}
