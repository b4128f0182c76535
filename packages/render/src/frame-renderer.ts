import { Camera, director, Director } from '@copra/core';
import type { Color, Node, System } from '@copra/core';
import {
  activeCameras,
  isCanvasCamera,
  Lens,
  screenSpace,
  viewMetrics,
} from '@copra/core/internal';
import type { Viewpoint } from '@copra/core/internal';
import { DebugPass } from './debug/debug-pass';
import { frameStats, resetFrameStats } from './frame-stats';
import type { Surface } from './surface';
import { Pass2D } from './sync/2d/pass';
import { GlState } from './sync/gl/gl-state';
import { ViewMatrices } from './sync/gl/view-matrices';

const COLOR_BIT = 1;
const DEPTH_BIT = 2;
const SKYBOX_BIT = 8;

/** What is worked out from a viewpoint's lens. */
class View {
  readonly lens = new Lens();
  readonly matrices = new ViewMatrices();
  /** The viewport in whole pixels. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  fillsCanvas = false;

  /** Call it after `lens` has changed. */
  followLens(): void {
    const { lens } = this;
    const right = lens.x + lens.width;
    const top = lens.y + lens.height;
    // Edges are rounded, not sizes, so that viewports that touch leave no gap.
    this.x = Math.round(lens.x);
    this.y = Math.round(lens.y);
    this.width = Math.round(right) - this.x;
    this.height = Math.round(top) - this.y;
    this.fillsCanvas =
      Math.max(lens.x, lens.y) <= 0 &&
      right >= viewMetrics.pixelWidth &&
      top >= viewMetrics.pixelHeight;
    this.matrices.look(lens);
  }
}

/** Draws the frame: for each camera in turn its 3D, its 2D and its debug lines, then screen space. */
export class FrameRenderer implements System {
  private readonly gpu: GlState;
  private readonly pass2D: Pass2D;
  private readonly debugPass: DebugPass;
  private readonly views = new WeakMap<Viewpoint, View>();
  private readonly listening = new AbortController();
  /** The camera that is drawing. */
  private camera: Camera | null = null;
  /** Whether all of the canvas has been cleared in this frame. */
  private isCleared = false;
  private isLost = false;
  private frameStart = 0;

  constructor(
    private readonly surface: Surface,
    private readonly background: Readonly<Color>,
  ) {
    this.gpu = new GlState(surface.gl);
    this.pass2D = new Pass2D(this.gpu, surface.three, (node) => this.drawMeshes(node));
    this.debugPass = new DebugPass(surface, this.gpu);
    surface.resize(viewMetrics.pixelWidth, viewMetrics.pixelHeight);
    const { canvas } = surface.gl;
    const { signal } = this.listening;
    canvas.addEventListener('webglcontextlost', (event) => this.lose(event), { signal });
    canvas.addEventListener('webglcontextrestored', () => (this.isLost = false), { signal });
    director.on(Director.EVENT_BEGIN_FRAME, this.beginFrame, this);
  }

  draw(): void {
    const { surface, pass2D, debugPass } = this;
    if (this.isLost) return debugPass.clear();
    const start = performance.now();
    const { pixelWidth, pixelHeight } = viewMetrics;
    surface.resize(pixelWidth, pixelHeight);
    frameStats.drawCalls = frameStats.triangles = frameStats.uploadedBytes = 0;
    try {
      surface.three?.prepare();
      pass2D.prepare();
      debugPass.prepare();
      this.isCleared = false;
      for (let i = 0; i < activeCameras.length; i++) {
        const camera = activeCameras[i];
        const { width, height } = camera.rect;
        if (width !== 0 && height !== 0) this.drawView(camera, camera);
      }
      if (!this.isCleared || debugPass.geometries > 0 || pass2D.hasItemsFor(screenSpace))
        this.drawView(screenSpace, null);
    } catch (error) {
      // The event that announces a lost context comes a little later.
      if (!surface.gl.isContextLost()) throw error;
    } finally {
      this.handBack();
      frameStats.geometries = pass2D.geometries + debugPass.geometries;
      frameStats.textures = pass2D.textures;
      debugPass.clear();
      surface.three?.finish();
    }
    frameStats.drawTime = performance.now() - start;
  }

  finish(): void {
    frameStats.frameTime = performance.now() - this.frameStart;
  }

  dispose(): void {
    this.listening.abort();
    director.targetOff(this);
    this.free();
    this.surface.release();
    resetFrameStats();
  }

  private beginFrame(): void {
    this.frameStart = performance.now();
  }

  private viewOf(viewpoint: Viewpoint): View {
    let view = this.views.get(viewpoint);
    if (!view) this.views.set(viewpoint, (view = new View()));
    const { version } = view.lens;
    if (viewpoint.__readLens(view.lens).version !== version) view.followLens();
    return view;
  }

  private drawView(viewpoint: Viewpoint, camera: Camera | null): void {
    const { surface, pass2D, debugPass } = this;
    const { three } = surface;
    this.camera = camera;
    const { x, y, width, height, fillsCanvas, lens, matrices } = this.viewOf(viewpoint);
    const flags: number = camera ? camera.clearFlags : 0;
    const color = camera && flags & (COLOR_BIT | SKYBOX_BIT) ? camera.clearColor : null;
    const clearsDepth = (flags & DEPTH_BIT) !== 0;
    const clearsCanvas = !this.isCleared && !(color && clearsDepth && fillsCanvas);
    this.isCleared = true;
    if (clearsCanvas) {
      surface.setViewport(0, 0, viewMetrics.pixelWidth, viewMetrics.pixelHeight);
      surface.clear(this.background, true);
    }
    surface.setViewport(x, y, width, height);
    if (color || (flags !== 0 && !clearsCanvas)) surface.clear(color, clearsDepth);
    if (three && camera && !isCanvasCamera(camera)) three.draw(camera, lens);
    pass2D.draw(viewpoint, matrices);
    if (debugPass.geometries > 0) {
      const sees3D = camera !== null && !isCanvasCamera(camera);
      const sees2D = !sees3D || (lens.orthographic && pass2D.hasItemsFor(viewpoint));
      debugPass.draw(viewpoint, sees3D, sees2D, matrices);
    }
    this.handBack();
  }

  private drawMeshes(node: Node): void {
    const { surface, camera } = this;
    if (!camera) return;
    this.handBack();
    const { x, y, width, height, lens } = this.viewOf(camera);
    surface.setViewport(x, y, width, height);
    surface.three?.drawAmong2D(node, camera, lens);
  }

  /** Gives the context back to three.js, if Copra's own draw calls have changed its state. */
  private handBack(): void {
    const { three } = this.surface;
    if (!three || !this.gpu.isCurrent) return;
    this.gpu.isCurrent = false;
    three.resume();
  }

  /** Frees all at once, so that nothing of the old context is deleted in the new one. */
  private lose(event: Event): void {
    // Without this, the browser would not restore the context.
    event.preventDefault();
    this.isLost = true;
    this.free();
  }

  private free(): void {
    this.surface.three?.free();
    this.pass2D.free();
    this.debugPass.free();
    this.gpu.isCurrent = false;
  }
}
