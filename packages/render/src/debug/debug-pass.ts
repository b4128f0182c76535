import { Color } from '@copra/core';
import type { Node } from '@copra/core';
import {
  hitShapes,
  isInteractive,
  lineSources,
  pointerTargets,
  uiTransformOf,
  viewpointOf2D,
} from '@copra/core/internal';
import type { HitShape, LineSource, Viewpoint } from '@copra/core/internal';
import { LineBasicMaterial } from 'three';
import type { Camera, WebGLRenderer } from 'three';
import { debugState } from './debug-draw';
import type { LineTarget } from './debug-draw';
import { LineBuffer } from './line-buffer';
import { outlineRectangle, outlineShape } from './outlines';

const HIT_AREA = /* @__PURE__ */ new Color(0, 229, 255);

/** Whether a pointer that meets the shape reaches a listening 3D node. */
function isPickable({ node: start, countsForOwnNodeOnly }: HitShape): boolean {
  for (let node: Node | null = start; node; node = countsForOwnNodeOnly ? null : node.parent) {
    if (pointerTargets.items.has(node) && !uiTransformOf(node)) return isInteractive(start);
  }
  return false;
}

/** Gathers a frame's debug lines, and draws them over what each viewpoint shows. */
export class DebugPass implements LineTarget {
  private readonly material = new LineBasicMaterial({
    vertexColors: true,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
  });
  readonly world = new LineBuffer(this.material);
  private readonly flat = new Map<Viewpoint, LineBuffer>();
  private readonly state = debugState();
  private worldWasDrawn = false;

  constructor(private readonly renderer: WebGLRenderer) {
    this.state.target = this;
  }

  sinkOf(node: Node): LineBuffer {
    if (!uiTransformOf(node)) return this.world;
    const viewpoint = viewpointOf2D(node);
    let buffer = this.flat.get(viewpoint);
    if (!buffer) this.flat.set(viewpoint, (buffer = new LineBuffer(this.material)));
    return buffer;
  }

  prepare(): void {
    lineSources.items.forEach(this.readSource);
    if (!this.state.hitAreas) return;
    pointerTargets.items.forEach(this.outlineTarget);
    hitShapes.items.forEach(this.outlineIfPickable);
  }

  draw(viewpoint: Viewpoint, sees3D: boolean, camera: Camera): void {
    if (sees3D) this.drawLines(this.world, camera);
    this.drawLines(this.flat.get(viewpoint), camera);
  }

  /** Forgets the frame's lines, and frees the buffers that had none. */
  clear(): void {
    if (this.worldWasDrawn && this.world.vertexCount === 0) this.world.free();
    this.worldWasDrawn = this.world.vertexCount > 0;
    this.world.vertexCount = 0;
    this.flat.forEach(this.clearFlat);
  }

  /** Frees its GPU memory, until it next draws. */
  free(): void {
    this.world.free();
    for (const buffer of this.flat.values()) buffer.free();
    this.material.dispose();
  }

  private drawLines(buffer: LineBuffer | undefined, camera: Camera): void {
    if (!buffer?.vertexCount) return;
    buffer.flush();
    this.renderer.render(buffer.object, camera);
  }

  private readonly readSource = (source: LineSource): void => source.writeLines(this.world);

  private readonly outlineTarget = (node: Node): void => {
    const ui = uiTransformOf(node);
    if (ui && isInteractive(node)) outlineRectangle(this.sinkOf(node), ui, HIT_AREA);
  };

  private readonly outlineIfPickable = (shape: HitShape): void => {
    if (isPickable(shape)) outlineShape(this.world, shape, HIT_AREA);
  };

  private readonly clearFlat = (buffer: LineBuffer, viewpoint: Viewpoint): void => {
    if (buffer.vertexCount === 0) {
      buffer.free();
      this.flat.delete(viewpoint);
    }
    buffer.vertexCount = 0;
  };
}
