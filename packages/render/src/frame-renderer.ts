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

/** Draws the frame: for each camera in turn its 3D, its 2D and its debug lines, then screen space. */
export class FrameRenderer implements System {
  private readonly gpu: GlState;
  private readonly pass2D: Pass2D;
  private readonly debugPass: DebugPass;
  private readonly lens = new Lens();
  private readonly matrices = new WeakMap<Viewpoint, ViewMatrices>();
  private readonly listening = new AbortController();
  /** The camera that is drawing. */
  private camera: Camera | null = null;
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
    if (this.isLost || surface.gl.isContextLost()) return debugPass.clear();
    const start = performance.now();
    const { pixelWidth, pixelHeight } = viewMetrics;
    surface.resize(pixelWidth, pixelHeight);
    frameStats.drawCalls = frameStats.triangles = frameStats.uploadedBytes = 0;
    try {
      surface.three?.prepare();
      pass2D.prepare();
      debugPass.prepare();
      if (activeCameras.length === 0 || !this.clearsAll(activeCameras[0])) {
        surface.setViewport(0, 0, pixelWidth, pixelHeight);
        surface.clear(this.background, true);
      }
      for (let i = 0; i < activeCameras.length; i++) {
        const camera = activeCameras[i];
        if (camera.rect.width * camera.rect.height !== 0) this.drawView(camera);
      }
      if (pass2D.hasItemsFor(screenSpace) || debugPass.geometries > 0) this.drawView(screenSpace);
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

  private clearsAll(camera: Camera): boolean {
    const flags: number = camera.clearFlags;
    if (!(flags & (COLOR_BIT | SKYBOX_BIT) && flags & DEPTH_BIT)) return false;
    const { x, y, width, height } = camera.__readLens(this.lens);
    return (
      x <= 0 &&
      y <= 0 &&
      x + width >= viewMetrics.pixelWidth &&
      y + height >= viewMetrics.pixelHeight
    );
  }

  private drawView(viewpoint: Viewpoint): void {
    const { surface } = this;
    const camera = (this.camera = viewpoint instanceof Camera ? viewpoint : null);
    const sees3D = camera !== null && !isCanvasCamera(camera);
    const lens = viewpoint.__readLens(this.lens);
    this.setViewport();
    if (camera) {
      const flags: number = camera.clearFlags;
      const color = flags & (COLOR_BIT | SKYBOX_BIT) ? camera.clearColor : null;
      if (flags !== 0) surface.clear(color, (flags & DEPTH_BIT) !== 0);
      if (sees3D) surface.three?.draw(camera, lens);
    }
    let matrices = this.matrices.get(viewpoint);
    if (!matrices) this.matrices.set(viewpoint, (matrices = new ViewMatrices()));
    matrices.look(lens);
    this.pass2D.draw(viewpoint, matrices);
    const sees2D = !sees3D || (lens.orthographic && this.pass2D.hasItemsFor(viewpoint));
    this.debugPass.draw(viewpoint, sees3D, sees2D, matrices);
    this.handBack();
  }

  private setViewport(): void {
    const { surface, lens } = this;
    // Edges are rounded, not sizes, so that viewports that touch leave no gap.
    const x = Math.round(lens.x);
    const y = Math.round(lens.y);
    surface.setViewport(
      x,
      y,
      Math.round(lens.x + lens.width) - x,
      Math.round(lens.y + lens.height) - y,
    );
  }

  private drawMeshes(node: Node): void {
    if (!this.camera) return;
    this.handBack();
    this.setViewport();
    this.surface.three?.drawAmong2D(node, this.camera, this.lens);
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
