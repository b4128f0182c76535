import { Camera, director, Director } from '@copra/core';
import type { Color, System } from '@copra/core';
import {
  activeCameras,
  isCanvasCamera,
  Lens,
  screenSpace,
  viewMetrics,
} from '@copra/core/internal';
import type { Viewpoint } from '@copra/core/internal';
import { Color as LinearColor } from 'three';
import type { WebGLRenderer } from 'three';
import { DebugPass } from './debug/debug-pass';
import { frameStats, resetFrameStats } from './frame-stats';
import { renderState } from './render-system';
import { Pass2D } from './sync/2d/pass';
import { toLinear } from './sync/colors';
import { freeObject } from './sync/free-object';
import { cameraFor } from './sync/lens-camera';
import { Pass3D } from './sync/pass-3d';
import type { RendererLease } from './webgl';

const COLOR_BIT = 1;
const DEPTH_BIT = 2;

/** Draws the frame: for each camera in turn its 3D, its 2D and its debug lines, then screen space. */
export class FrameRenderer implements System {
  private readonly state = renderState();
  private readonly renderer: WebGLRenderer;
  private readonly pass2D: Pass2D;
  private readonly debugPass: DebugPass;
  /** Null while the WebGL context is lost. */
  private pass3D: Pass3D | null;
  private readonly lens = new Lens();
  private readonly clearColor = new LinearColor();
  private readonly listening = new AbortController();
  private frameStart = 0;

  constructor(
    private readonly lease: RendererLease,
    private readonly background: Readonly<Color>,
  ) {
    const renderer = (this.renderer = this.state.renderer = lease.renderer);
    this.pass3D = new Pass3D(renderer, this.state.scene);
    this.pass2D = new Pass2D(renderer);
    this.debugPass = new DebugPass(renderer);
    this.resize();
    const { signal } = this.listening;
    renderer.domElement.addEventListener('webglcontextlost', () => this.free(), { signal });
    renderer.domElement.addEventListener('webglcontextrestored', () => this.restore(), { signal });
    director.on(Director.EVENT_BEGIN_FRAME, this.beginFrame, this);
  }

  draw(): void {
    const { renderer, pass3D } = this;
    if (!pass3D || renderer.getContext().isContextLost()) return this.debugPass.clear();
    const start = performance.now();
    this.resize();
    renderer.info.reset();
    frameStats.uploadedBytes = 0;
    try {
      pass3D.prepare(this.state.instancing);
      this.pass2D.prepare();
      this.debugPass.prepare();
      this.clear(Camera.ClearFlag.SOLID_COLOR, this.background);
      renderer.setScissorTest(true);
      for (let i = 0; i < activeCameras.length; i++) this.drawView(activeCameras[i], pass3D);
      this.drawView(screenSpace, pass3D);
    } finally {
      renderer.setScissorTest(false);
      this.debugPass.clear();
      pass3D.sweep();
    }
    const { render, memory } = renderer.info;
    frameStats.drawCalls = render.calls;
    frameStats.triangles = render.triangles;
    frameStats.geometries = memory.geometries;
    frameStats.textures = memory.textures;
    frameStats.drawTime = performance.now() - start;
  }

  finish(): void {
    frameStats.frameTime = performance.now() - this.frameStart;
  }

  dispose(): void {
    this.listening.abort();
    director.targetOff(this);
    this.free();
    this.lease.release();
    resetFrameStats();
  }

  private beginFrame(): void {
    this.frameStart = performance.now();
  }

  /** Also undoes the `setSize` and `setPixelRatio` that three.js users call by habit. */
  private resize(): void {
    const { renderer } = this;
    const { width, height } = renderer.domElement;
    const { pixelWidth, pixelHeight } = viewMetrics;
    if (width === pixelWidth && height === pixelHeight && renderer.getPixelRatio() === 1) return;
    renderer.setDrawingBufferSize(pixelWidth, pixelHeight, 1);
  }

  private clear(flags: number, color: Readonly<Color>): void {
    if (flags === Camera.ClearFlag.DONT_CLEAR) return;
    this.renderer.setClearColor(toLinear(color, this.clearColor), color.w);
    this.renderer.clear((flags & COLOR_BIT) !== 0, (flags & DEPTH_BIT) !== 0, true);
  }

  private drawView(viewpoint: Viewpoint, pass3D: Pass3D): void {
    const { renderer } = this;
    const source = viewpoint instanceof Camera ? viewpoint : null;
    if (source && source.rect.width * source.rect.height === 0) return;
    const lens = viewpoint.readLens(this.lens);
    const camera = cameraFor(viewpoint, lens);
    // Edges are rounded, not sizes, so that viewports that touch leave no gap.
    const x = Math.round(lens.x);
    const y = Math.round(lens.y);
    const width = Math.round(lens.x + lens.width) - x;
    const height = Math.round(lens.y + lens.height) - y;
    renderer.setViewport(x, y, width, height);
    renderer.setScissor(x, y, width, height);
    if (source) this.clear(source.clearFlags, source.clearColor);
    const sees3D = source !== null && !isCanvasCamera(source);
    if (sees3D) pass3D.draw(source, lens, camera);
    this.pass2D.draw(viewpoint, camera);
    this.debugPass.draw(viewpoint, sees3D, camera);
  }

  /** Also when the context is lost, so that nothing of the old one is deleted in the new one. */
  private free(): void {
    freeObject(this.state.scene);
    this.pass3D?.dispose();
    this.pass3D = null;
    this.pass2D.free();
    this.debugPass.free();
  }

  private restore(): void {
    this.pass3D ??= new Pass3D(this.renderer, this.state.scene);
  }
}
