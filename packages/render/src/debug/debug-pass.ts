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
import type { Surface } from '../surface';
import type { GlState } from '../sync/gl/gl-state';
import type { ViewMatrices } from '../sync/gl/view-matrices';
import { debugState } from './debug-draw';
import type { LineTarget } from './debug-draw';
import { LineBuffer, LineProgram } from './line-buffer';
import { outlineRectangle } from './outlines';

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
  /** How many sets of lines this frame has. */
  geometries = 0;
  readonly world = new LineBuffer();
  /** The lines in the space of the 2D nodes. */
  private readonly plane = new LineBuffer();
  private readonly flat = new Map<Viewpoint, LineBuffer>();
  private readonly state = debugState();
  private readonly program: LineProgram;
  private planeIsDrawn = false;
  private hadLines = false;

  constructor(
    private readonly surface: Surface,
    private readonly gpu: GlState,
  ) {
    this.program = new LineProgram(gpu);
    this.state.target = this;
  }

  outlineShape(shape: HitShape, color: Readonly<Color>): void {
    this.surface.three?.outlineShape(this.world, shape, color);
  }

  sinkOf(node: Node): LineBuffer {
    if (!uiTransformOf(node)) return this.world;
    const viewpoint = viewpointOf2D(node);
    let buffer = this.flat.get(viewpoint);
    if (!buffer) this.flat.set(viewpoint, (buffer = new LineBuffer()));
    return buffer;
  }

  prepare(): void {
    const sources = lineSources.items;
    if (sources.size > 0) sources.forEach(this.readSource);
    if (this.state.hitAreas) {
      pointerTargets.items.forEach(this.outlineTarget);
      hitShapes.items.forEach(this.outlineIfPickable);
    }
    this.geometries =
      +(this.world.vertexCount > 0) + +(this.plane.vertexCount > 0) + this.flat.size;
  }

  /** @param sees2D Whether the viewpoint shows 2D nodes. */
  draw(viewpoint: Viewpoint, sees3D: boolean, sees2D: boolean, matrices: ViewMatrices): void {
    if (sees3D) this.program.draw(this.world, matrices);
    // The first such viewpoint shows the game's world, and later ones its HUD.
    if (sees2D && !this.planeIsDrawn) this.program.draw(this.plane, matrices);
    this.planeIsDrawn ||= sees2D;
    this.program.draw(this.flat.get(viewpoint), matrices);
  }

  /** Forgets the frame's lines, and frees the buffers that had none. */
  clear(): void {
    const { hadLines } = this;
    this.hadLines = this.world.vertexCount + this.plane.vertexCount + this.flat.size > 0;
    if (!hadLines && !this.hadLines) return;
    this.planeIsDrawn = false;
    this.world.clear(this.gpu.gl);
    this.plane.clear(this.gpu.gl);
    this.flat.forEach(this.clearFlat);
  }

  /** Frees its GPU memory, until it next draws. */
  free(): void {
    for (const buffer of [this.world, this.plane, ...this.flat.values()]) buffer.free(this.gpu.gl);
    this.program.free();
  }

  private readonly readSource = (source: LineSource): void =>
    source.writeLines(source.is2D ? this.plane : this.world);

  private readonly outlineTarget = (node: Node): void => {
    const ui = uiTransformOf(node);
    if (ui && isInteractive(node)) outlineRectangle(this.sinkOf(node), ui, HIT_AREA);
  };

  private readonly outlineIfPickable = (shape: HitShape): void => {
    if (isPickable(shape)) this.outlineShape(shape, HIT_AREA);
  };

  private readonly clearFlat = (buffer: LineBuffer, viewpoint: Viewpoint): void => {
    if (buffer.vertexCount === 0) this.flat.delete(viewpoint);
    buffer.clear(this.gpu.gl);
  };
}
